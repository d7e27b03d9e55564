// The nearest valid name to a mistyped one.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "scene/parameter.hpp"

namespace assay {
namespace {

// Levenshtein's.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view wrong, const std::vector<std::string>& names) {
  constexpr std::size_t longest_compared = 64;
  if (names.empty()) return "; there are none";
  const auto compared = [](std::string_view name) {
    return lower_case(std::string(name.substr(0, longest_compared)));
  };
  const std::string typed = compared(wrong);
  const auto distance = [&](std::string_view name) { return edit_distance(typed, compared(name)); };
  const std::string& nearest = *std::min_element(
      names.begin(), names.end(), [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  if (distance(nearest) <= std::max(typed.size(), nearest.size()) / 2)
    return "; did you mean \"" + nearest + "\"?";
  std::string all = "; expected one of: ";
  for (const std::string& name : names) all += (&name == names.data() ? "" : ", ") + name;
  return all;
}

}  // namespace assay
