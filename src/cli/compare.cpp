// assay compare
#include "cli/judge_options.hpp"
#include "judge/compare_files.hpp"

namespace assay::cli {
namespace {

Exit run_compare(const Arguments& arguments) {
  const Keep keep = {wants_pictures(arguments), arguments.text("heatmap").value_or("")};
  return publish(
      compare_paths(arguments.operands[0], arguments.operands[1], compare_options(arguments), keep),
      arguments);
}

}  // namespace

Command compare_command() {
  OptionGroup reports = report_options();
  reports.options.push_back(
      {"heatmap", "PATH", "Write a heat map; for folders, one for each failure in this folder"});
  return {"compare",
          "Compare two images, or two folders of them",
          "REFERENCE CANDIDATE",
          {"assay compare golden.png screenshot.png",
           "assay compare golden.png screenshot.png --max-codes 1 --ignore-alpha --heatmap where.png",
           "assay compare goldens captures --html report.html"},
          {tolerance_options(),
           selection_options(),
           reports,
           {"Work", {{"threads", "N", "Threads to use (default: every core)"}}}},
          run_compare};
}

}  // namespace assay::cli
