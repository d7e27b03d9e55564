// What `-o` means for several scenes, or for a sequence.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace assay::cli {

struct SceneOutput {
  std::filesystem::path scene;
  std::filesystem::path path;
  /// `path` is inside the folder that -o names, and has no extension yet.
  bool in_folder = false;
};

/// A scene under a folder keeps its path there. Throws if two scenes would write one file.
std::vector<SceneOutput> plan_outputs(std::span<const std::filesystem::path> operands,
                                      const std::filesystem::path& output);

/// Puts the number in place of `####` or `%04d` in the file's name, or else before its extension.
std::filesystem::path numbered(const std::filesystem::path& path, int frame);

}  // namespace assay::cli
