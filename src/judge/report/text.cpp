// The words of a report. The JUnit and HTML forms use them too.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/report/escape.hpp"
#include "judge/report/report.hpp"

namespace assay {
namespace {

std::string color_text(const Color& color, const Steps& steps) {
  if (!steps.whole_codes) return fmt::format("({})", fmt::join(color, ", "));
  return fmt::format("({}, {}, {}, {})", steps.in_unit(color[0]), steps.in_unit(color[1]),
                     steps.in_unit(color[2]), steps.in_unit(color[3]));
}

void add_comparison(const Comparison& comparison, std::vector<Detail>& details) {
  for (const Cause& cause : comparison.diagnosis) details.push_back({"likely cause", cause.text});
  if (const auto& worst = comparison.worst) {
    details.push_back({"worst pixel", fmt::format("{},{}: reference {}, candidate {}", worst->x, worst->y,
                                                  color_text(worst->reference, comparison.steps),
                                                  color_text(worst->candidate, comparison.steps))});
    if (const auto& box = comparison.failing_region; box && comparison.failing_pixels > 1) {
      details.push_back(
          {"all within", fmt::format("{}x{} pixels at {},{}", box->width, box->height, box->x, box->y)});
    }
    if (comparison.rmse > 0) {
      details.push_back({"error", fmt::format("RMSE {}, PSNR {:.2f} dB",
                                              comparison.steps.describe(comparison.rmse), comparison.psnr)});
    }
  }
  if (const auto& flip = comparison.flip)
    details.push_back({"FLIP", fmt::format("mean {:.6f}, peak {:.6f}", flip->mean, flip->peak)});
  details.push_back({"tolerance", comparison.rules});
}

void add_facts_and_notes(const std::vector<Fact>& facts, const std::vector<std::string>& notes,
                         std::vector<Detail>& details) {
  for (const Fact& fact : facts) {
    Detail detail = {fact.key,
                     std::visit([](const auto& value) { return fmt::to_string(value); }, fact.value)};
    std::ranges::replace(detail.label, '_', ' ');
    details.push_back(std::move(detail));
  }
  for (const std::string& note : notes) details.push_back({"note", note});
}

std::string lines_of(const std::vector<Detail>& details) {
  std::size_t width = 12;
  for (const Detail& detail : details) width = std::max(width, detail.label.size());
  std::string text;
  for (const Detail& detail : details)
    text += fmt::format("  {:<{}}  {}\n", detail.label, width, detail.text);
  return text;
}

}  // namespace

std::vector<Detail> details_of(const Result& result) {
  std::vector<Detail> details;
  if (result.comparison) add_comparison(*result.comparison, details);
  add_facts_and_notes(result.facts, result.notes, details);
  for (const Suggestion& suggestion : result.suggestions)
    details.push_back({suggestion.purpose, suggestion.command()});
  return details;
}

std::vector<Detail> details_of(const Report& report) {
  std::vector<Detail> details;
  add_facts_and_notes(report.facts, report.notes, details);
  return details;
}

std::string result_text(const Result& result) {
  return printable(result.summary + '\n' + lines_of(details_of(result)));
}

std::string report_text(const Report& report) {
  constexpr std::array labels = {"ERROR", "FAIL", "UPDATED", "PASS"};
  const bool single = report.results.size() == 1;
  std::string text;
  std::set<std::string> rules;
  // What needs attention goes last, where a log ends.
  std::vector<const Result*> order = report.failures_first();
  std::ranges::stable_sort(order, [](const Result* a, const Result* b) { return a->status > b->status; });
  for (const Result* result : order) {
    const bool brief = !single && result->status >= Status::updated && result->notes.empty();
    text += fmt::format("{} {}: {}", labels[static_cast<std::size_t>(result->status)], result->name,
                        brief ? result->summary + '\n' : result_text(*result));
    if (brief && result->comparison) rules.insert(result->comparison->rules);
  }
  if (!single) text += report.tally() + '\n';
  std::vector<Detail> closing = single ? std::vector<Detail>{} : details_of(report);
  if (single) add_facts_and_notes({}, report.notes, closing);
  for (const std::string& rule : rules) closing.insert(closing.begin(), {"tolerance", rule});
  return printable(text + lines_of(closing));
}

}  // namespace assay
