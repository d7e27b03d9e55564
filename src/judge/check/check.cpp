#include "judge/check/check.hpp"

#include <fmt/format.h>

#include <future>

#include "base/parallel.hpp"
#include "judge/check/golden.hpp"
#include "scene/player.hpp"

namespace assay {
namespace {

using Goldens = std::map<std::string, std::filesystem::path>;

/// A scene past this many output pixels could hold up the run alone, so it waits until it can have more
/// cores.
constexpr std::int64_t large_scene_pixels = 3'000'000;

Goldens list_goldens(const std::filesystem::path& references) {
  return std::filesystem::exists(references) ? list_images(references) : Goldens{};
}

class SceneCheck {
 public:
  SceneCheck(const SuiteScene& entry, const Scene& scene, const Goldens& goldens, const CheckOptions& options,
             int threads)
      : entry_(entry),
        scene_(scene),
        options_(options),
        threads_(threads),
        file_name_(entry.name + std::string(lossless_extension(scene.images[scene.output].format))),
        has_golden_(goldens.contains(file_name_)),
        golden_path_(has_golden_ ? goldens.at(file_name_) : options.references / file_name_),
        stamp_(golden_stamp(options.cpu.profile, scene.time)) {}

  Result run() {
    if (options_.update) scene_.refuse_to_replace_input(golden_path_);
    if (!options_.failures.empty()) scene_.refuse_to_replace_input(options_.failures / file_name_);
    if (!options_.keep.heat_maps.empty())
      scene_.refuse_to_replace_input(options_.keep.heat_map_of(entry_.name));

    // Decoding a PNG cannot use several cores, so it runs beside the render.
    std::future<ImageFile> golden =
        std::async(threads_ == 1 || !has_golden_ ? std::launch::deferred : std::launch::async,
                   read_image_file, golden_path_, threads_);
    CpuOptions cpu = options_.cpu;
    cpu.threads = threads_;
    const std::unique_ptr<Backend> own_backend = options_.gpu != nullptr ? nullptr : make_cpu_backend(cpu);
    Player player(scene_, own_backend ? *own_backend : *options_.gpu);
    const Image& render = player.render(scene_.time);

    Result result = judge(render, golden);
    if (options_.update && (result.status == Status::failed || stamp_differs_)) {
      approve(render, result);
    } else if (result.status == Status::failed) {
      explain_failure(render, result);
    }
    return result;
  }

 private:
  Result judge(const Image& render, std::future<ImageFile>& pending) {
    if (!has_golden_)
      return without_golden(render, fmt::format("there is no golden {}", golden_path_.string()));
    ImageFile golden;
    try {
      golden = pending.get();
    } catch (const Error& error) {
      return without_golden(render, error.what());
    }
    CompareOptions compare = options_.compare;
    compare.threads = threads_;
    Result result = kept_result(entry_.name, golden.image, render, compare, options_.keep);
    result.notes = stamp_mismatches(golden.metadata, stamp_);
    stamp_differs_ = !result.notes.empty();
    return result;
  }

  [[nodiscard]] Result without_golden(const Image& render, std::string why) const {
    Result result = {entry_.name, Status::failed, std::move(why)};
    if (options_.keep.pictures) result.pictures.emplace_back("Candidate", render);
    return result;
  }

  void save(const Image& render, const std::filesystem::path& path) const {
    const bool flip = options_.compare.selection.flip_y;
    const Image flipped = flip ? flipped_vertically(render) : Image();
    write_image(path, flip ? flipped : render, {stamp_, threads_});
  }

  void approve(const Image& render, Result& result) const {
    save(render, golden_path_);
    result.status = Status::updated;
    result.summary = fmt::format("wrote {}{}", golden_path_.string(),
                                 has_golden_ ? "; " + result.summary : ", which is new");
  }

  void explain_failure(const Image& render, Result& result) const {
    if (!options_.failures.empty()) {
      save(render, options_.failures / file_name_);
      result.facts.push_back({"render", (options_.failures / file_name_).string()});
    }
    const auto suggest = [&](const char* purpose, std::vector<std::string> words,
                             const std::vector<std::string>& more) {
      if (words.empty()) return;
      words.insert(words.end(), more.begin(), more.end());
      result.suggestions.push_back({purpose, std::move(words)});
    };
    suggest("inspect", options_.check_command, {"--filter", entry_.name, "--html", "report.html"});
    if (options_.trace_command && result.comparison && result.comparison->worst) {
      const WorstPixel& worst = *result.comparison->worst;
      const int y = options_.compare.selection.flip_y ? render.height() - 1 - worst.y : worst.y;
      suggest("trace", options_.trace_command(entry_.path), {"--pixel", fmt::format("{},{}", worst.x, y)});
    }
    suggest("approve", options_.check_command, {"--filter", entry_.name, "--update"});
  }

  const SuiteScene& entry_;
  const Scene& scene_;
  const CheckOptions& options_;
  int threads_;
  std::string file_name_;
  bool has_golden_;
  std::filesystem::path golden_path_;
  Metadata stamp_;
  bool stamp_differs_ = false;
};

}  // namespace

Report check_scenes(const std::vector<SuiteScene>& scenes, const CheckOptions& options) {
  refuse_overlap("--failures", options.failures, options.references);
  refuse_overlap("--heatmap", options.keep.heat_maps, options.references);
  const Goldens goldens = list_goldens(options.references);
  const int count = static_cast<int>(scenes.size());
  Report report = {"assay check", std::vector<Result>(count)};
  std::vector<char> put_off(count);
  const auto check = [&](int i, int threads, bool may_put_off) {
    report.results[i] = guarded_result(scenes[i].name, [&] {
      LoadOptions load = options.load;
      load.threads = threads;
      const Scene scene = load_scene(scenes[i].path, options.stages, load);
      const Size size = scene.images[scene.output].size;
      put_off[i] =
          static_cast<char>(may_put_off && std::int64_t{size.width} * size.height > large_scene_pixels);
      return put_off[i] != 0 ? Result{} : SceneCheck(scenes[i], scene, goldens, options, threads).run();
    });
    if (put_off[i] == 0) options.on_progress();
  };

  if (options.gpu != nullptr) {
    for (int i = 0; i < count; ++i) check(i, options.cpu.threads, false);
    return report;
  }
  const bool crowded = count > 1 && worker_count(options.cpu.threads) > 1;
  share_cores(count, options.cpu.threads, [&](int i, int threads) { check(i, threads, crowded); });
  std::vector<int> large;
  for (int i = 0; i < count; ++i) {
    if (put_off[i] != 0) large.push_back(i);
  }
  share_cores(static_cast<int>(large.size()), options.cpu.threads,
              [&](int i, int threads) { check(large[i], threads, false); });
  return report;
}

std::optional<std::string> unused_goldens_note(const std::vector<SuiteScene>& scenes,
                                               const std::filesystem::path& references) {
  Goldens unused = list_goldens(references);
  for (const SuiteScene& scene : scenes) {
    for (const char* extension : {".png", ".exr"}) unused.erase(scene.name + extension);
  }
  if (unused.empty()) return std::nullopt;
  constexpr std::size_t most_named = 10;
  std::vector<std::string> names;
  for (const auto& [name, path] : unused) names.push_back(names.size() < most_named ? name : "...");
  names.resize(std::min(names.size(), most_named + 1));
  return fmt::format("no scene has these goldens in {}: {}", references.string(), fmt::join(names, ", "));
}

}  // namespace assay
