// assay render
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "cli/debug_options.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "image/file.hpp"
#include "scene/player.hpp"

namespace assay::cli {
namespace {

struct RenderedScene {
  std::filesystem::path scene;
  ImageInfo image;
  std::vector<RenderedFile> files;
};

// Small frames wait in memory and are then encoded side by side. A large one keeps every core busy itself.
std::size_t frames_per_batch(const ImageInfo& image, int threads) {
  constexpr std::size_t batch_bytes = 32 << 20;
  const std::size_t workers = worker_count(threads);
  const std::size_t rounds =
      std::min<std::size_t>(batch_bytes / (workers * Image::bytes_for(image.size, image.format)), 8);
  return workers == 1 || rounds == 0 ? 1 : rounds * workers;
}

RenderedScene render_files(const SceneOutput& output, const Arguments& arguments, Backend& backend,
                           Progress& progress) {
  Player player(open_scene(output.scene, arguments), backend);
  const Scene& scene = player.scene();
  const ImageId id = arguments.has("image") ? scene.find_image(*arguments.text("image")) : scene.output;
  const ImageInfo& image = scene.images[id];
  std::vector<RenderedFile> files = files_to_render(output, scene, image.format, arguments);

  const int threads = cpu_options(arguments).threads;
  const std::size_t batch = output.is_stream() ? 1 : frames_per_batch(image, threads);
  for (std::size_t first = 0; first < files.size(); first += batch) {
    const std::size_t count = std::min(batch, files.size() - first);
    std::vector<Image> waiting;
    for (std::size_t k = 0; k + 1 < count; ++k) {
      player.draw(files[first + k].time);
      waiting.push_back(backend.read(id).clone());
    }
    player.draw(files[first + count - 1].time);
    const Image& last = backend.read(id);
    parallel_for(static_cast<int>(count), threads, [&](int k, int /*worker*/) {
      RenderedFile& file = files[first + k];
      file.clamped =
          write_image(file.path, k < std::ssize(waiting) ? waiting[k] : last, {.threads = threads});
      progress.advance();
    });
  }
  return {output.scene, {image.name, image.size, image.format}, std::move(files)};
}

void print_rendered(const std::vector<RenderedScene>& results, bool json) {
  Json outputs = Json::array();
  for (const auto& [scene, image, files] : results) {
    for (const RenderedFile& file : files) {
      outputs.push_back({{"scene", scene.string()},
                         {"path", file.path.string()},
                         {"image", image.name},
                         {"width", image.size.width},
                         {"height", image.size.height},
                         {"format", name_of(image.format)},
                         {"time", file.time},
                         {"clamped", file.clamped}});
    }
    const std::string first = files.front().path.string();
    const std::string range =
        files.front().path == files.back().path ? first : first + " to " + files.back().path.string();
    const std::string names = files.size() == 1 ? first : fmt::format("{}, {} frames", range, files.size());
    if (!json)
      fmt::print(files.front().messages(), "{}: {}x{} {}\n", names, image.size.width, image.size.height,
                 name_of(image.format));
    if (std::ranges::any_of(files, [](const RenderedFile& file) { return file.clamped; })) {
      fmt::print(stderr, "assay: PNG clamped NaN or values outside 0 to 1 in {}; write .exr to keep them\n",
                 names);
    }
  }
  if (json) print_json({{"outputs", outputs}});
}

std::unique_ptr<Backend> open_render_backend(const Arguments& arguments) {
  if (arguments.text("precision").value_or("full") == "full") return open_backend(arguments);
  return std::make_unique<debug::ProbingBackend>(debug_options(arguments));
}

Exit run_render(const Arguments& arguments) {
  const std::vector<SceneOutput> plan =
      plan_outputs(arguments.paths(), arguments.text("output").value_or(""));
  if (arguments.has("watch")) return render_watched(plan, arguments);
  if (arguments.has("pass") || arguments.has("range")) fail("--pass and --range go with --watch");
  const auto scenes = static_cast<int>(plan.size());
  std::vector<RenderedScene> results(scenes);
  {
    Progress progress(std::int64_t{scenes} * sequence_of(arguments).value_or(Sequence{}).count(), "frames");
    // With scenes to spare, each core takes its own.
    const int cores = worker_count(cpu_options(arguments).threads);
    const int side_by_side = !wants_gpu(arguments) && scenes >= 4 * cores ? cores : 1;
    std::vector<std::unique_ptr<Backend>> backends(side_by_side);
    parallel_for(scenes, side_by_side, [&](int s, int worker) {
      if (!backends[worker]) backends[worker] = open_render_backend(arguments);
      results[s] = render_files(plan[s], arguments, *backends[worker], progress);
    });
  }
  print_rendered(results, arguments.json());
  return Exit::pass;
}

}  // namespace

Command render_command() {
  return {"render",
          "Render scenes to PNG or EXR",
          "SCENE...",
          {"assay render scene.toml -o frame.png",
           "assay render scene.toml --frames 0:119 --size 1920x1080 -o 'frames/####.png'",
           "assay render scenes -o out"},
          {{"Output",
            {{"o,output", "PATH", "A .png or .exr file, or a folder"},
             {"image", "NAME", "Write this image instead of the scene's output"},
             {"format", "png|exr", "For files in a folder (default: EXR for a float image, else PNG)"}}},
           watch_options(),
           sequence_options(),
           scene_options()},
          run_render};
}

}  // namespace assay::cli
