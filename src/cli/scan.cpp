// assay scan
#include "debug/scan.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/debug_json.hpp"
#include "cli/debug_options.hpp"
#include "cli/progress.hpp"
#include "debug/text/trace_text.hpp"
#include "judge/report/report.hpp"

namespace assay::cli {
namespace {

std::string trace_command_for(const Scene& scene, const debug::Finding& finding, const Arguments& arguments) {
  Suggestion trace{"trace", trace_words(arguments, scene.path)};
  if (arguments.has("frames")) trace.words.insert(trace.words.end(), {"--time", fmt::to_string(scene.time)});
  std::ranges::copy(debug::trace_options_for(scene, finding), std::back_inserter(trace.words));
  return trace.command();
}

/// Moves the scene's time to that frame.
std::optional<int> go_to_first_bad_frame(Scene& scene, const Sequence& sequence,
                                         const debug::DebugOptions& options) {
  std::vector<float> times;
  for (int frame = sequence.first; frame <= sequence.last; ++frame) times.push_back(sequence.time_of(frame));
  Progress progress(sequence.count(), "frames");
  const std::optional<std::size_t> bad =
      debug::first_bad_frame(scene, times, options, [&] { progress.advance(); });
  scene.time = times[bad.value_or(0)];
  return bad ? std::optional(sequence.first + static_cast<int>(*bad)) : std::nullopt;
}

Exit run_scan(const Arguments& arguments) {
  const debug::DebugOptions options = debug_options(arguments);
  const std::optional<Sequence> sequence = sequence_of(arguments);
  Json result{{"passed", true}, {"findings", Json::array()}, {"accepted", Json::array()}};
  if (sequence) result["first_bad_frame"] = nullptr;
  for (const std::filesystem::path& path : find_scenes(arguments.paths())) {
    Scene scene = open_scene(path, arguments);
    const std::optional<int> frame =
        sequence ? go_to_first_bad_frame(scene, *sequence, options) : std::nullopt;
    const std::vector<debug::Finding> findings = debug::scan(scene, options);
    for (const debug::Finding& finding : findings) {
      const std::string command = trace_command_for(scene, finding, arguments);
      Json item = finding_json(scene, finding, command);
      if (frame) item["frame"] = *frame;
      result[finding.accepted ? "accepted" : "findings"].push_back(std::move(item));
      if (finding.fails()) result["passed"] = false;
      if (!arguments.json()) fmt::print("{}\n", debug::finding_text(finding, command));
    }
    if (frame && (result["first_bad_frame"].is_null() || *frame < result["first_bad_frame"]))
      result["first_bad_frame"] = *frame;
    if (arguments.json()) continue;
    fmt::print("{}: {}{}\n", path.string(), debug::findings_summary(findings),
               frame ? fmt::format(", first in frame {} (time {})", *frame, scene.time) : "");
  }
  if (arguments.json()) print_json(result);
  return result["passed"].get<bool>() ? Exit::pass : Exit::finding;
}

}  // namespace

Command scan_command() {
  return {
      "scan",
      "Find NaN, undefined operations and other numerical hazards in a frame",
      "SCENE...",
      {"assay scan scene.toml", "assay scan scene.toml --frames 0:600", "assay scan scenes --precision half"},
      {{"Arithmetic", {precision_option()}}, sequence_options(), scene_options()},
      run_scan};
}

}  // namespace assay::cli
