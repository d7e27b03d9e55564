#include "cli/judge_options.hpp"

#include <fmt/core.h>

#include <climits>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "cli/scene_options.hpp"
#include "image/file.hpp"
#include "judge/report/escape.hpp"

namespace assay::cli {
namespace {

void check_report_path(std::string_view option, const std::string& path) {
  if (has_image_extension(path) || lowercase_extension(path) == ".toml") {
    fail("--{} {} names an image or a scene, which a report must not replace", option, path);
  }
}

}  // namespace

OptionGroup selection_options() {
  return {"What is judged",
          {{"ignore-alpha", "", "Judge red, green and blue only"},
           {"flip-y", "", "The candidate's rows run from the bottom up, as from glReadPixels"},
           {"mask", "PATH", "Ignore the pixels where this image is black or transparent"},
           {"region", "X,Y,W,H", "Judge only this rectangle, counted from the top left"}}};
}

OptionGroup tolerance_options() {
  return {"Tolerance (default: exact)",
          {{"max-codes", "N", "A channel of an 8-bit or 16-bit image may be this many codes off"},
           {"max-abs", "X", "A channel may be this far off, where white is 1"},
           {"max-ulp", "N", "A channel of a float image may be this many ULP off"},
           {"max-pixels", "N", "This many pixels may be further off"},
           {"max-percent", "P", "This percentage of the pixels may be further off"},
           {"max-flip-mean", "X", "The limit for the mean FLIP error, from 0 to 1"},
           {"max-flip-peak", "X", "The limit for any one pixel's FLIP error"},
           {"metric", "flip", "Report NVIDIA's LDR FLIP too; this alone loosens nothing"},
           {"ppd", "N", "Pixels per degree of the viewer's sight, for FLIP (default 67)"}}};
}

OptionGroup report_options() {
  return {"Reports",
          {{"html", "PATH", "Write one page with the pictures", check_report_path},
           {"junit", "PATH", "Write JUnit XML", check_report_path},
           {"json-file", "PATH", "Write what --json prints", check_report_path}}};
}

CompareOptions compare_options(const Arguments& arguments) {
  CompareOptions options;
  Selection& selection = options.selection;
  selection.ignore_alpha = arguments.has("ignore-alpha");
  selection.flip_y = arguments.has("flip-y");
  if (const std::optional<std::string> mask = arguments.text("mask"))
    selection.mask = std::make_shared<Image>(read_image(*mask));
  if (const std::vector<int> box = arguments.integers("region", "X,Y,W,H"); !box.empty()) {
    selection.region = {box[0], box[1], box[2], box[3]};
  }
  options.tolerance = {.codes = arguments.number("max-codes", 0, 65535),
                       .absolute = arguments.number("max-abs", 0, 1e38),
                       .ulp = arguments.integer("max-ulp", 0, INT_MAX),
                       .pixels = arguments.integer("max-pixels", 0, INT_MAX),
                       .percent = arguments.number("max-percent", 0, 100),
                       .flip_mean = arguments.number("max-flip-mean", 0, 1),
                       .flip_peak = arguments.number("max-flip-peak", 0, 1)};
  options.flip = arguments.choice("metric", {"flip"}).has_value();
  options.pixels_per_degree = arguments.number("ppd", 10, 1000).value_or(options.pixels_per_degree);
  options.heat_map = wants_pictures(arguments);
  options.threads = thread_option(arguments);
  return options;
}

Exit publish(const Report& report, const Arguments& arguments) {
  if (const std::optional<std::string> path = arguments.text("html")) write_file(*path, report_html(report));
  if (const std::optional<std::string> path = arguments.text("junit"))
    write_file(*path, report_junit(report));
  if (const std::optional<std::string> path = arguments.text("json-file"))
    write_file(*path, json_text(report_json(report)));
  fmt::print("{}", arguments.json() ? json_text(report_json(report)) : report_text(report));
  if (report.count(Status::error) == 0) return report.count(Status::failed) > 0 ? Exit::finding : Exit::pass;
  // As for any command that could not run, standard error has the reason.
  std::fflush(stdout);
  fmt::print(stderr, "assay: {}\n", printable(report.failures_first().front()->summary));
  return Exit::error;
}

}  // namespace assay::cli
