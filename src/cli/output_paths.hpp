// What `-o` means for several scenes, or for a sequence.
#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <vector>

#include "cli/command.hpp"
#include "scene/scene.hpp"

namespace assay::cli {

struct SceneOutput {
  std::filesystem::path scene;
  std::filesystem::path path;
  /// `path` is inside the folder that -o names, and has no extension yet.
  bool in_folder = false;

  /// A device or a pipe, such as /dev/stdout. It takes a sequence's frames one after another.
  [[nodiscard]] bool is_stream() const {
    return !in_folder && (!path.has_extension() || std::filesystem::is_other(path));
  }
};

/// A scene under a folder keeps its path there. Throws if two scenes would write one file.
std::vector<SceneOutput> plan_outputs(std::span<const std::filesystem::path> operands,
                                      const std::filesystem::path& output);

struct RenderedFile {
  std::filesystem::path path;
  float time = 0;
  bool clamped = false;

  /// Where to say what was written. A path with no extension is a device, perhaps standard output itself.
  [[nodiscard]] std::FILE* messages() const { return path.has_extension() ? stdout : stderr; }
};

/// One for each frame that the options ask for. Throws if one is an image that the scene reads.
std::vector<RenderedFile> files_to_render(const SceneOutput& output, const Scene& scene, Format format,
                                          const Arguments& arguments);

}  // namespace assay::cli
