#include "judge/check/golden.hpp"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::string_view stamp_prefix = "assay:";

}  // namespace

Metadata golden_stamp(Profile profile, float time) {
  const std::string prefix(stamp_prefix);
  return {{prefix + "arithmetic", fmt::to_string(arithmetic_version)},
          {prefix + "profile", std::string(name_of(profile))},
          {prefix + "time", fmt::to_string(time)}};
}

std::vector<std::string> stamp_mismatches(const Metadata& golden, const Metadata& stamp) {
  std::vector<std::string> mismatches;
  for (const auto& [key, value] : stamp) {
    const auto recorded = golden.find(key);
    if (recorded == golden.end() || recorded->second == value) continue;
    mismatches.push_back(fmt::format("the golden was rendered with {0} {1}, but this run has {0} {2}",
                                     key.substr(stamp_prefix.size()), recorded->second, value));
  }
  return mismatches;
}

}  // namespace assay
