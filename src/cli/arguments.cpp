#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.hpp"
#include "cli/command.hpp"
#include "scene/parameter.hpp"

namespace assay::cli {

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  return has(name) ? std::optional(all(name).back()) : std::nullopt;
}

std::optional<double> Arguments::number(std::string_view name, double low, double high) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const char* end = value->data() + value->size();
  double x = 0;
  const std::from_chars_result read = std::from_chars(value->data(), end, x);
  if (read.ec != std::errc() || read.ptr != end || !std::isfinite(x)) {
    fail("--{} takes a number{}, not \"{}\"", name, *read.ptr == ',' ? " with a decimal point" : "", *value);
  }
  if (x < low || x > high) fail("--{} must be from {} to {}, not {}", name, low, high, *value);
  return x;
}

std::optional<int> Arguments::integer(std::string_view name, int low, int high) const {
  const std::optional<double> x = number(name, low, high);
  if (!x) return std::nullopt;
  if (*x != std::floor(*x)) fail("--{} takes a whole number, not {}", name, *x);
  return static_cast<int>(*x);
}

std::vector<int> Arguments::integers(std::string_view name, std::string_view form) const {
  std::vector<int> result;
  const std::optional<std::string> value = text(name);
  if (!value) return result;
  const char* at = value->data();
  const char* end = at + value->size();
  bool matches = true;
  for (const char part : form) {
    if (!matches) break;
    if (part >= 'A' && part <= 'Z') {
      const std::from_chars_result read = std::from_chars(at, end, result.emplace_back());
      matches = read.ec == std::errc();
      at = read.ptr;
    } else {
      matches = at != end && (*at == part || (part == 'x' && *at == 'X'));
      if (matches) at = std::find_if(at + 1, end, [](char c) { return c != ' '; });
    }
  }
  if (!matches || at != end) fail("--{} takes {} in whole numbers, not \"{}\"", name, form, *value);
  return result;
}

std::optional<std::size_t> Arguments::choice(std::string_view name,
                                             const std::vector<std::string>& choices) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const auto found = std::ranges::find(choices, *value);
  if (found == choices.end()) fail("unknown --{} \"{}\"{}", name, *value, suggestion(*value, choices));
  return found - choices.begin();
}

void Arguments::repeat(const Option& option, std::vector<std::string>& words) const {
  for (const std::string& value : all(option.name)) {
    words.push_back("--" + option.name);
    if (!option.value.empty()) words.push_back(value);
  }
}

}  // namespace assay::cli
