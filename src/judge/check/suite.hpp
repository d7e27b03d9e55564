// Which scenes a run of `assay check` covers, and what they are called.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace assay {

struct SuiteScene {
  /// Its path below the folder that was given, without the extension; its golden has the same.
  std::string name;
  std::filesystem::path path;
};

/// Sorted by name. Throws if two scenes would share a golden.
std::vector<SuiteScene> list_suite(std::span<const std::filesystem::path> paths);

/// A filter that is a scene's whole name takes that scene alone. Any other matches anywhere in a name, with
/// `*` for any text and `?` for any character. No filters take all. Throws if one matches nothing.
std::vector<SuiteScene> filter_suite(const std::vector<SuiteScene>& scenes,
                                     const std::vector<std::string>& filters);

struct Shard {
  int index = 1;  // from 1
  int count = 1;
};

/// Deals the scenes out in turn. Throws unless the index is within 1 to the count.
std::vector<SuiteScene> shard_suite(const std::vector<SuiteScene>& scenes, Shard shard);

}  // namespace assay
