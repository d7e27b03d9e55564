#include "debug/text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "number/scalar.hpp"

namespace assay::debug {

std::string float_text(float value) { return std::isnan(value) ? "nan" : fmt::format("{}", value); }

std::string value_text(const Quantity& value) {
  if (value.type == ValueType::boolean) return value.bits != 0 ? "true" : "false";
  if (value.type == ValueType::integer) return std::to_string(static_cast<std::int32_t>(value.bits));
  return float_text(from_bits(value.bits));
}

std::string bits_text(const Quantity& value) {
  const bool nan = value.type == ValueType::real && std::isnan(from_bits(value.bits));
  return fmt::format("0x{:08x}", nan ? to_bits(canonical_nan) : value.bits);
}

std::string tuple_text(std::span<const float> values) {
  std::vector<std::string> parts;
  for (const float value : values) parts.push_back(std::isnan(value) ? "nan" : fmt::format("{:.6g}", value));
  return parts.size() == 1 ? parts[0] : fmt::format("({})", fmt::join(parts, ", "));
}

std::string expression_text(Operation operation, const std::vector<std::string>& operands) {
  const OperationInfo& info = info_of(operation);
  if (info.arity == 0) return std::string(info.spelling);
  if (!info.is_symbol()) return fmt::format("{}({})", info.spelling, fmt::join(operands, ", "));
  if (info.arity == 1) return fmt::format("{}({})", info.spelling, operands[0]);
  const std::string right = operands[1].starts_with('-') ? "(" + operands[1] + ")" : operands[1];
  return fmt::format("{} {} {}", operands[0], info.spelling, right);
}

std::string worked_text(const Step& step) {
  std::vector<std::string> operands;
  operands.reserve(step.operands.size());
  for (const Quantity& operand : step.operands) operands.push_back(value_text(operand));
  return expression_text(step.operation, operands) + " = " + value_text(step.result);
}

std::string place_text(const SourcePlace& place) {
  return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

std::string quoted_source(const SourcePlace& place) {
  constexpr std::size_t longest = 160;
  // A built-in stage's file is not installed, and one of that name may be of another version.
  std::error_code ignored;
  if (place.line == 0 || place.file.ends_with(".hpp") ||
      !std::filesystem::is_regular_file(place.file, ignored))
    return "";
  std::ifstream file(place.file);
  std::string line;
  for (int number = 0; number < place.line; ++number) {
    if (!std::getline(file, line)) return "";
  }
  if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  line.erase(0, line.find_first_not_of(' '));
  line.erase(line.find_last_not_of(' ') + 1);
  return line.size() > longest ? "" : fmt::format("{:5} | {}\n", place.line, line);
}

std::string_view name_of(Fate fate) {
  constexpr std::array<std::string_view, 3> names = {"written", "failed_depth_test", "discarded"};
  return names[static_cast<std::size_t>(fate)];
}

std::string sampler_text(const Fetch& fetch) {
  constexpr std::array<std::string_view, 4> wraps = {"clamp", "repeat", "mirror", "border"};
  if (!fetch.filtered) return "one texel";
  return fmt::format("{}, {}", fetch.sampler.filter == Filter::linear ? "linear" : "nearest",
                     wraps[static_cast<std::size_t>(fetch.sampler.wrap)]);
}

std::string blend_text(const BlendEquation& equation) {
  constexpr std::array<std::string_view, 10> factors = {" * 0",        "",
                                                        " * source",   " * (1 - source)",
                                                        " * source.a", " * (1 - source.a)",
                                                        " * target",   " * (1 - target)",
                                                        " * target.a", " * (1 - target.a)"};
  if (equation == BlendEquation{}) return "source";
  const std::string source = fmt::format("source{}", factors[static_cast<std::size_t>(equation.source)]);
  const std::string target = fmt::format("target{}", factors[static_cast<std::size_t>(equation.target)]);
  switch (equation.operation) {
    case BlendOperation::add: return source + " + " + target;
    case BlendOperation::subtract: return source + " - " + target;
    case BlendOperation::reverse_subtract: return target + " - " + source;
    case BlendOperation::min: return "min(source, target)";
    default: return "max(source, target)";
  }
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return count == 1 || !many.empty() ? fmt::format("{} {}", digits, count == 1 ? one : many)
                                     : fmt::format("{} {}s", digits, one);
}

std::string table_text(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    if (row.size() == 1) continue;
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row.size() == 1 || widths[i] > 0)
        line += fmt::format("{:{}}  ", row[i], row.size() == 1 ? 1 : widths[i]);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace assay::debug
