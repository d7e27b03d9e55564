#include "debug/text/invocation_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "debug/finding.hpp"
#include "debug/text/wording.hpp"
#include "number/scalar.hpp"

namespace assay::debug {
namespace {

using Row = std::vector<std::string>;

// Of each, in a summary.
constexpr std::size_t summary_fetches = 2;
constexpr std::size_t summary_value_rows = 12;
constexpr std::size_t summary_hazards = 3;

std::string short_place(const SourcePlace& place) {
  return place_text({std::filesystem::path(place.file).filename().string(), place.line});
}

/// Adds the columns that every table of values ends with.
Row with_measures(Row row, const Quantity& value) {
  row.insert(row.end(), {value_text(value), bits_text(value)});
  if (value.type != ValueType::real) return row;
  const std::string legal = std::isnan(value.low) || std::isnan(value.high) ? "unbounded"
                            : value.low == value.high
                                ? "exact"
                                : fmt::format("{:.7g} to {:.7g}", value.low, value.high);
  const std::string ulps =
      value.ulps < 1e5 ? fmt::format("{:.{}f}", value.ulps, value.ulps < 100 && value.ulps > 0 ? 1 : 0)
                       : fmt::format("{:.1e}", value.ulps);
  row.insert(row.end(),
             {std::isnan(value.shadow) ? "nan" : fmt::format("{:.10g}", value.shadow), ulps, legal});
  return row;
}

std::string inputs_text(const Invocation& invocation) {
  constexpr std::size_t width = 110;
  std::string text;
  std::string line = "  inputs";
  for (const NamedValue& input : invocation.inputs) {
    std::vector<float> components;
    components.reserve(input.components.size());
    for (const Quantity& component : input.components) components.push_back(from_bits(component.bits));
    const std::string item = fmt::format("  {} = {}", input.name, tuple_text(components));
    if (line.size() + item.size() > width) text += std::exchange(line, "        ") + '\n';
    line += item;
  }
  return text + line + '\n';
}

bool is_tainted(const Fetch& fetch) {
  return !std::ranges::all_of(fetch.result, [](float x) { return std::isfinite(x); });
}

std::string fetches_text(const Invocation& invocation, std::span<const ImageInfo> images, Detail detail) {
  const std::vector<Fetch>& fetches = invocation.fetches;
  // A fetch that is not finite is the one to see.
  std::vector<std::size_t> order(fetches.size());
  std::iota(order.begin(), order.end(), 0);
  if (detail == Detail::summary && order.size() > summary_fetches) {
    std::ranges::stable_partition(order, [&](std::size_t i) { return is_tainted(fetches[i]); });
    order.resize(summary_fetches);
    std::ranges::sort(order);
  }
  std::string text;
  for (const std::size_t i : order) {
    const Fetch& fetch = fetches[i];
    text +=
        fmt::format("  fetch {}  {}  '{}' at {}, {}{} = {}\n", i + 1, short_place(fetch.place),
                    images[fetch.image].name, tuple_text(fetch.coordinates), sampler_text(fetch),
                    fetch.level > 0 ? fmt::format(", level {}", fetch.level) : "", tuple_text(fetch.result));
    std::vector<Row> rows;
    rows.reserve(fetch.taps.size());
    for (const Tap& tap : fetch.taps) {
      rows.push_back({tap.border ? "border" : fmt::format("texel {},{}", tap.texel.x, tap.texel.y),
                      fmt::format("{:.6g} *", tap.weight),
                      tuple_text(std::span(tap.color).first(fetch.result.size()))});
    }
    text += table_text(rows, "      ");
  }
  if (order.size() < fetches.size())
    text += fmt::format("  and {} (--values)\n",
                        counted(fetches.size() - order.size(), "more fetch", "more fetches"));
  return text;
}

/// Each variable's last value; of those, the ones that are not finite, and then the latest that fit.
std::vector<const NamedValue*> summary_values(const Invocation& invocation) {
  std::vector<const NamedValue*> latest;
  std::set<std::string_view> seen;
  for (const NamedValue& value : std::views::reverse(invocation.values)) {
    if (seen.insert(value.components.front().name).second) latest.push_back(&value);
  }
  // An output is listed anyway, whatever variable held it.
  std::erase_if(latest, [&](const NamedValue* value) {
    const auto same = [](const Quantity& a, const Quantity& b) {
      return a.step == b.step && a.bits == b.bits;
    };
    return std::ranges::equal(value->components, invocation.outputs.front().components, same);
  });
  std::ranges::stable_partition(latest, [](const NamedValue* value) {
    return std::ranges::any_of(value->components, [](const Quantity& x) {
      return x.type == ValueType::real && !std::isfinite(from_bits(x.bits));
    });
  });
  std::size_t rows = 0;
  std::erase_if(latest, [&](const NamedValue* value) {
    return (rows += value->components.size()) > summary_value_rows;
  });
  std::ranges::sort(latest);
  return latest;
}

std::string values_text(const Invocation& invocation, Detail detail) {
  std::vector<const NamedValue*> shown = summary_values(invocation);
  if (detail != Detail::summary) {
    shown.clear();
    for (const NamedValue& value : invocation.values) shown.push_back(&value);
  }
  std::vector<Row> rows{{"name", "line", "value", "bits", "fp64", "ULP", "a GPU may give"}};
  if (const std::size_t hidden = invocation.values.size() - shown.size(); hidden > 0) {
    rows.push_back({fmt::format("({} with --values)", counted(hidden, "other assignment"))});
  }
  for (const NamedValue& output : invocation.outputs) shown.push_back(&output);
  for (const NamedValue* value : shown) {
    std::string place = value->place.file.empty() ? "output" : short_place(value->place);
    for (const Quantity& component : value->components)
      rows.push_back(with_measures({component.name, std::exchange(place, "")}, component));
  }
  return table_text(rows, "  ");
}

std::string operations_text(const Invocation& invocation) {
  std::vector<Row> rows{{"step", "line", "operation", "value", "bits", "fp64", "ULP", "a GPU may give"}};
  for (const Step& step : invocation.steps) {
    std::vector<std::string> operands;
    operands.reserve(step.operands.size());
    for (const Quantity& operand : step.operands) {
      operands.push_back(!operand.name.empty() ? operand.name
                         : operand.step != 0   ? fmt::format("#{}", operand.step)
                                               : value_text(operand));
    }
    const std::string assigned = step.result.name.empty() ? "" : step.result.name + " = ";
    rows.push_back(with_measures({fmt::format("#{}", step.result.step), short_place(step.place),
                                  assigned + expression_text(step.operation, operands)},
                                 step.result));
  }
  return table_text(rows, "  ");
}

std::string verdict_text(const Invocation& invocation, Detail detail) {
  std::string text;
  std::set<std::pair<SourcePlace, Hazard>> seen;
  for (const Step& step : invocation.steps) {
    // Whether cancellation matters shows in the lost bits below.
    if (!step.hazard || step.hazard == Hazard::cancellation || !seen.emplace(step.place, *step.hazard).second)
      continue;
    if (detail == Detail::summary && seen.size() > summary_hazards) break;
    text += fmt::format("{}: {}: {}\n{}", place_text(step.place), name_of(info_of(*step.hazard).severity),
                        hazard_message(*step.hazard, step), quoted_source(step.place));
    if (!step.operands.empty()) text += fmt::format("        {}\n", worked_text(step));
  }
  if (const auto fetch = std::ranges::find_if(invocation.fetches, is_tainted);
      fetch != invocation.fetches.end()) {
    text += fmt::format("Fetch {0} brings in NaN or infinity; --follow {0} shows where that comes from.\n",
                        fetch - invocation.fetches.begin() + 1);
  }
  if (invocation.cut_short)
    text += fmt::format("Only the first {} were recorded.\n", counted(Tape::max_steps, "operation"));
  if (!invocation.worst || invocation.steps[*invocation.worst].bits_lost < 1)
    return text + "No step loses a bit of precision.\n";
  const Step& worst = invocation.steps[*invocation.worst];
  return text +
         fmt::format(
             "{}: step #{} loses the most precision, {:.1f} bits\n{}        {}, where fp64 has {:.10g}\n",
             place_text(worst.place), worst.result.step, worst.bits_lost, quoted_source(worst.place),
             worked_text(worst), worst.result.shadow);
}

}  // namespace

std::string invocation_text(const Invocation& invocation, std::span<const ImageInfo> images, Detail detail) {
  std::string text = inputs_text(invocation) + fetches_text(invocation, images, detail) + '\n';
  if (detail == Detail::operations) text += operations_text(invocation) + '\n';
  return text + values_text(invocation, detail) + '\n' + verdict_text(invocation, detail);
}

}  // namespace assay::debug
