// assay init
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "cli/command.hpp"
#include "cpu/cpu_backend.hpp"
#include "judge/check/golden.hpp"
#include "judge/report/report.hpp"
#include "scene/player.hpp"
#include "scene/reference.hpp"
#include "stages/registry.hpp"

namespace assay {

std::string_view starter_file(std::string_view path);

namespace cli {
namespace {

Exit run_init(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.operands[0];
  const std::filesystem::path scenes = folder / "scenes";
  const std::filesystem::path references = folder / "reference_images";
  const std::filesystem::path scene = scenes / "first.toml";
  const std::filesystem::path shader = scenes / "vignette.frag";
  const std::filesystem::path schema = scenes / "scene.schema.json";
  const std::filesystem::path golden = references / "first.png";
  const std::vector<std::string> files = {scene.string(), shader.string(), schema.string(), golden.string()};
  for (const std::string& file : files) {
    if (std::filesystem::exists(std::filesystem::symlink_status(file)))
      fail("{} exists already, so nothing was written", file);
  }

  write_file(scene, starter_file("starter/first.toml"));
  write_file(shader, starter_file("starter/vignette.frag"));
  write_file(schema, json_schema(builtin_stages()));
  const std::unique_ptr<Backend> backend = make_cpu_backend({});
  Player player(load_scene(scene, builtin_stages()), *backend);
  const float time = player.scene().time;
  write_image(golden, player.render(time), {.metadata = golden_stamp(Profile::ideal, time)});

  if (arguments.json()) {
    print_json({{"files", files}});
    return Exit::pass;
  }
  for (const std::string& file : files) fmt::print("wrote {}\n", file);
  const std::vector<Suggestion> next = {
      {"Render it", {arguments.program, "render", scene.string(), "-o", "frame.png"}},
      {"Check it against its golden",
       {arguments.program, "check", scenes.string(), "--references", references.string()}},
      {"Validate a GPU with it", {arguments.program, "validate", scene.string(), "--backend", "vulkan"}}};
  for (const Suggestion& step : next) fmt::print("\n{}:\n  {}\n", step.purpose, step.command());
  return Exit::pass;
}

}  // namespace

Command init_command() {
  return {"init", "Start a project: a scene, a shader and their golden",
          "DIR",  {"assay init render_tests"},
          {},     run_init};
}

}  // namespace cli
}  // namespace assay
