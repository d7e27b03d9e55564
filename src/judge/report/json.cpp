#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "judge/report/report.hpp"

namespace assay {
namespace {

using ReportJson = nlohmann::ordered_json;

/// JSON has no infinity, and null would pass a script's test for a small error.
double finite_error(double error) { return std::min(error, std::numeric_limits<double>::max()); }

ReportJson color_json(const Color& color, const Steps& steps) {
  ReportJson values = ReportJson::array();
  for (const float value : color) {
    if (steps.whole_codes) {
      values.push_back(static_cast<int>(steps.in_unit(value)));
    } else if (std::isfinite(value)) {
      values.push_back(value);
    } else {
      values.push_back(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    }
  }
  return values;
}

void add_causes(const Result& result, ReportJson& causes) {
  if (!result.comparison) return;
  for (const Cause& cause : result.comparison->diagnosis) {
    const ReportJson entry = {{"kind", cause.kind}, {"text", cause.text}};
    if (!std::ranges::contains(causes, entry)) causes.push_back(entry);
  }
}

void add_facts(const std::vector<Fact>& facts, ReportJson& object) {
  for (const Fact& fact : facts) std::visit([&](const auto& value) { object[fact.key] = value; }, fact.value);
}

void add_figures(const Comparison& comparison, ReportJson& object) {
  object["tolerance"] = comparison.rules;
  object["reference_size"] = {comparison.reference_size.width, comparison.reference_size.height};
  object["candidate_size"] = {comparison.candidate_size.width, comparison.candidate_size.height};
  object["judged_pixels"] = comparison.judged_pixels;
  object["differing_pixels"] = comparison.differing_pixels;
  object["failing_pixels"] = comparison.failing_pixels;
  object["non_finite_pixels"] = comparison.non_finite_pixels;
  object["error_unit"] = comparison.steps.unit();
  object["max_error"] = finite_error(comparison.max_error);
  object["rmse"] = finite_error(comparison.rmse);
  object["psnr"] = comparison.psnr;
  if (const auto& flip = comparison.flip) {
    object["flip_mean"] = flip->mean;
    object["flip_max"] = flip->peak;
  }
  if (const auto& worst = comparison.worst) {
    object["worst_pixel"] = {{"x", worst->x},
                             {"y", worst->y},
                             {"reference", color_json(worst->reference, comparison.steps)},
                             {"candidate", color_json(worst->candidate, comparison.steps)}};
  }
  if (const auto& box = comparison.failing_region)
    object["failing_region"] = {box->x, box->y, box->width, box->height};
}

ReportJson result_json(const Result& result) {
  ReportJson object = {
      {"name", result.name}, {"status", name_of(result.status)}, {"summary", result.summary}};
  if (result.comparison) add_figures(*result.comparison, object);
  add_causes(result, object["diagnosis"] = ReportJson::array());
  add_facts(result.facts, object);
  for (const std::vector<Fact>& pass : result.passes) add_facts(pass, object["passes"].emplace_back());
  object["notes"] = result.notes;
  for (const Suggestion& suggestion : result.suggestions)
    object["commands"][suggestion.purpose] = suggestion.command();
  return object;
}

}  // namespace

nlohmann::ordered_json report_json(const Report& report) {
  ReportJson object = {{"passed", report.count(Status::passed)},
                       {"failed", report.count(Status::failed) + report.count(Status::error)},
                       {"errors", report.count(Status::error)},
                       {"updated", report.count(Status::updated)}};
  ReportJson results = ReportJson::array();
  ReportJson causes = ReportJson::array();
  for (const Result* result : report.failures_first()) {
    results.push_back(result_json(*result));
    add_causes(*result, causes);
  }
  if (results.size() == 1) object.update(results[0]);
  add_facts(report.facts, object);
  object["diagnosis"] = std::move(causes);
  if (!object.contains("notes")) object["notes"] = ReportJson::array();
  for (const std::string& note : report.notes) object["notes"].push_back(note);
  object["results"] = std::move(results);
  return object;
}

}  // namespace assay
