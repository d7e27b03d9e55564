// What `-o` means for several scenes, or for a sequence.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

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

/// Puts the number in place of `####` or `%04d` in the file's name, or else before its extension.
std::filesystem::path numbered(const std::filesystem::path& path, int frame);

/// Throws if the file is one that the scene reads, as `wall.png` beside `wall.toml` may well be.
void refuse_to_replace_input(const std::filesystem::path& output, const Scene& scene);

}  // namespace assay::cli
