// The options of every command that renders a scene.
#pragma once

#include "cli/command.hpp"
#include "cpu/cpu_backend.hpp"
#include "scene/scene.hpp"

namespace assay::cli {

/// --size --time --set --max-memory --threads --simd --profile --backend --device
OptionGroup scene_options();

/// 0 means every core.
int thread_option(const Arguments& arguments);
LoadOptions load_options(const Arguments& arguments);
CpuOptions cpu_options(const Arguments& arguments);
/// With the built-in stages.
Scene open_scene(const std::filesystem::path& path, const Arguments& arguments);
/// Whether --backend names a GPU.
bool wants_gpu(const Arguments& arguments);
std::unique_ptr<Backend> open_backend(const Arguments& arguments);

/// The start of a `trace` command that draws the scene as this run does.
std::vector<std::string> trace_words(const Arguments& arguments, const std::filesystem::path& scene);

/// --frames --fps
OptionGroup sequence_options();

struct Sequence {
  int first = 0;
  int last = 0;  // inclusive
  double fps = 60;

  [[nodiscard]] int count() const { return last - first + 1; }
  [[nodiscard]] float time_of(int frame) const { return static_cast<float>(frame / fps); }
};

/// Empty without --frames.
std::optional<Sequence> sequence_of(const Arguments& arguments);

}  // namespace assay::cli
