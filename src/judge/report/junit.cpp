#include <fmt/core.h>

#include "judge/report/escape.hpp"
#include "judge/report/report.hpp"

namespace assay {

std::string report_junit(const Report& report) {
  const std::string title = escape_markup(report.title);
  std::string cases;
  double seconds = 0;
  for (const Result* result : report.failures_first()) {
    seconds += result->seconds;
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n", title,
                         escape_markup(result->name), result->seconds);
    const std::string text = escape_markup(result_text(*result));
    if (result->status >= Status::updated) {
      cases += fmt::format("      <system-out>{}</system-out>\n", text);
    } else {
      cases += fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n",
                           result->status == Status::error ? "error" : "failure",
                           escape_markup(result->summary), text);
    }
    cases += "    </testcase>\n";
  }
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", title,
                  report.results.size(), report.count(Status::failed), report.count(Status::error), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
      totals, cases);
}

}  // namespace assay
