// Plants each bug on the first Vulkan device, and validates every scene that uses the bug's shader.
// OUT gets results.json, the device's honest frames, and each frame that a bug changed. study.py reads them.
//   plant_bugs BUGS.toml OUT SCENE...
#include <toml++/toml.h>

#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/file.hpp"
#include "bench/planted_bugs/planted_backend.hpp"
#include "image/file.hpp"
#include "judge/validate/recording.hpp"
#include "judge/validate/validate.hpp"
#include "scene/player.hpp"
#include "stages/registry.hpp"

namespace assay {
namespace {

using Json = nlohmann::ordered_json;

std::vector<Bug> read_bugs(const std::filesystem::path& path) {
  std::vector<Bug> bugs;
  const toml::table file = toml::parse_file(path.string());
  for (const toml::node& node : *file.at("bug").as_array()) {
    const toml::node_view entry(node);
    Bug& bug = bugs.emplace_back(
        Bug{entry["name"].value_or(""), entry["shader"].value_or(""), {}, entry["state"].value_or("")});
    for (std::size_t i = 0; entry["edit"][i]; ++i) bug.edit.emplace_back(entry["edit"][i].value_or(""));
  }
  return bugs;
}

/// The output as the 8-bit PNG that the other tools will see.
Image saved_output(const Scene& scene, Backend& backend) {
  return decode_image(encode_image(backend.read(scene.output), Container::png).bytes).image;
}

struct Subject {
  Scene scene;
  std::vector<Call> calls;
  Image honest;

  [[nodiscard]] std::string name() const { return scene.path.stem().string(); }
  [[nodiscard]] bool is_affected_by(const Bug& bug) const {
    return std::ranges::any_of(calls, [&](const Call& call) {
      return std::ranges::any_of(call.draws, [&](const Draw& draw) { return bug.affects(draw); });
    });
  }
};

void run_study(const std::filesystem::path& bug_file, const std::filesystem::path& out,
               std::span<const std::filesystem::path> paths) {
  const std::unique_ptr<GpuBackend> gpu = make_gpu_backend({});
  const ValidateOptions options{.precision = precision_of(gpu->device())};
  Json results = {{"device", gpu->device().name}};
  std::vector<Subject> subjects;
  for (const std::filesystem::path& path : find_scenes(paths)) {
    const Scene scene = load_scene(path, builtin_stages());
    if (!validate_backend(scene, *gpu, options).passed()) fail("{} fails without any bug", path.string());
    const Subject& subject =
        subjects.emplace_back(Subject{scene, record_frame(scene), saved_output(scene, *gpu)});
    write_image(out / "honest" / (subject.name() + ".png"), subject.honest);
  }
  for (const Bug& bug : read_bugs(bug_file)) {
    const std::string folder = std::to_string(results["bugs"].size());
    Json& runs = results["bugs"].emplace_back(Json{{"name", bug.name}, {"runs", Json::array()}})["runs"];
    PlantedBackend planted(*gpu, bug);
    for (const Subject& subject : subjects) {
      if (!subject.is_affected_by(bug)) continue;
      const Validation validation = validate_backend(subject.scene, planted, options);
      const Image frame = saved_output(subject.scene, planted);
      const Comparison change = compare_images(subject.honest, frame);
      const std::string image = (change.passed ? "honest" : folder) + "/" + subject.name() + ".png";
      if (!change.passed) write_image(out / image, frame);
      runs.push_back(
          {{"scene", subject.name()},
           {"image", image},
           {"outside_pixels", validation.outside_pixels},
           {"moved_codes", change.max_error * (frame.format() == Format::rgba16 ? 1 / 257.0 : 1)}});
    }
  }
  write_file(out / "results.json", results.dump(1));
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) try {
  if (argc < 4) assay::fail("usage: plant_bugs BUGS.toml OUT SCENE...");
  assay::run_study(argv[1], argv[2], std::vector<std::filesystem::path>(argv + 3, argv + argc));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "plant_bugs: %s\n", error.what());
  return 2;
}
