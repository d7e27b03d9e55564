#include "judge/check/suite.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "scene/scene.hpp"

namespace assay {
namespace {

/// The pieces between the stars must turn up in order.
bool matches_anywhere(std::string_view pattern, std::string_view name) {
  while (!pattern.empty()) {
    const std::string_view piece = pattern.substr(0, pattern.find('*'));
    const auto found =
        std::search(name.begin(), name.end(), piece.begin(), piece.end(),
                    [](char letter, char wanted) { return wanted == '?' || letter == wanted; });
    if (found == name.end() && !piece.empty()) return false;
    name.remove_prefix(found - name.begin() + piece.size());
    pattern.remove_prefix(std::min(piece.size() + 1, pattern.size()));
  }
  return true;
}

}  // namespace

std::vector<SuiteScene> list_suite(std::span<const std::filesystem::path> paths) {
  std::map<std::string, std::filesystem::path> by_name;
  for (const std::filesystem::path& given : paths) {
    for (const std::filesystem::path& path : find_scenes({&given, 1})) {
      std::filesystem::path name = path == given ? path.filename() : path.lexically_relative(given);
      const auto [known, added] = by_name.emplace(name.replace_extension().generic_string(), path);
      if (!added && known->second != path)
        fail("{} and {} would share one golden", known->second.string(), path.string());
    }
  }
  std::vector<SuiteScene> scenes;
  scenes.reserve(by_name.size());
  for (const auto& [name, path] : by_name) scenes.push_back({name, path});
  return scenes;
}

std::vector<SuiteScene> filter_suite(const std::vector<SuiteScene>& scenes,
                                     const std::vector<std::string>& filters) {
  std::vector<bool> taken(scenes.size(), filters.empty());
  for (const std::string& filter : filters) {
    // An unset shell variable must not turn "approve this one" into "approve all".
    if (filter.empty()) fail("--filter is empty");
    const bool whole =
        std::ranges::any_of(scenes, [&](const SuiteScene& scene) { return scene.name == filter; });
    bool matched = false;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      if (whole ? scenes[i].name == filter : matches_anywhere(filter, scenes[i].name))
        taken[i] = matched = true;
    }
    if (!matched)
      fail("--filter '{}' matches none of the {} scenes, which have names such as '{}'", filter,
           scenes.size(), scenes.at(0).name);
  }
  std::vector<SuiteScene> chosen;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (taken[i]) chosen.push_back(scenes[i]);
  }
  return chosen;
}

std::vector<SuiteScene> shard_suite(const std::vector<SuiteScene>& scenes, Shard shard) {
  if (shard.index < 1 || shard.index > shard.count)
    fail("--shard {}/{}: shards run from 1/N to N/N", shard.index, shard.count);
  std::vector<SuiteScene> chosen;
  for (std::size_t i = shard.index - 1; i < scenes.size(); i += shard.count) chosen.push_back(scenes[i]);
  return chosen;
}

}  // namespace assay
