// assay check
#include "judge/check/check.hpp"

#include "cli/judge_options.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "stages/registry.hpp"

namespace assay::cli {
namespace {

void add_suggested_commands(const Arguments& arguments, CheckOptions& options) {
  options.check_command = {arguments.program, "check"};
  options.check_command.insert(options.check_command.end(), arguments.operands.begin(),
                               arguments.operands.end());
  arguments.repeat({"references", "DIR"}, options.check_command);
  for (const OptionGroup& group : {scene_options(), tolerance_options(), selection_options()}) {
    for (const Option& option : group.options) arguments.repeat(option, options.check_command);
  }
  if (wants_gpu(arguments)) return;
  options.trace_command = [&](const std::filesystem::path& scene) { return trace_words(arguments, scene); };
}

Exit run_check(const Arguments& arguments) {
  CheckOptions options = {.references = arguments.text("references").value_or(""),
                          .update = arguments.has("update"),
                          .failures = arguments.text("failures").value_or(""),
                          .keep = {wants_pictures(arguments), arguments.text("heatmap").value_or("")},
                          .compare = compare_options(arguments),
                          .stages = builtin_stages(),
                          .load = load_options(arguments),
                          .cpu = cpu_options(arguments)};
  if (options.references.empty()) fail("check needs --references DIR, the folder of goldens");
  if (options.update && wants_gpu(arguments))
    fail("goldens come from the CPU, so --update takes no --backend");
  add_suggested_commands(arguments, options);

  const std::vector<SuiteScene> suite = list_suite(arguments.paths());
  const std::vector<int> shard = arguments.integers("shard", "I/N");
  const std::vector<SuiteScene> scenes = shard_suite(filter_suite(suite, arguments.all("filter")),
                                                     shard.empty() ? Shard{} : Shard{shard[0], shard[1]});
  const std::unique_ptr<Backend> backend = open_backend(arguments);
  if (wants_gpu(arguments)) options.gpu = backend.get();

  Report report;
  {
    Progress progress(std::ssize(scenes), "scenes");
    options.on_progress = [&] { progress.advance(); };
    report = check_scenes(scenes, options);
  }
  if (scenes.empty()) report.notes.emplace_back("this shard is empty: there are more shards than scenes");
  if (!arguments.has("filter") && std::filesystem::is_directory(arguments.operands[0])) {
    if (const std::optional<std::string> note = unused_goldens_note(suite, options.references))
      report.notes.push_back(*note);
  }
  return publish(report, arguments);
}

}  // namespace

Command check_command() {
  OptionGroup reports = report_options();
  reports.options.push_back({"heatmap", "DIR", "Write a heat map of each failure"});
  reports.options.push_back({"failures", "DIR", "Write each render that fails"});
  return {
      "check",
      "Render scenes and compare them with their goldens",
      "SCENES...",
      {"assay check scenes --references reference_images",
       "assay check scenes --references reference_images --filter beams --update",
       "assay check scenes --references reference_images --shard 2/4 --junit results.xml --html report.html"},
      {{"Goldens",
        {{"references", "DIR", "The folder of goldens"},
         {"update", "", "Approve: write the goldens that are missing or fail"},
         {"filter", "PATTERN", "A scene's name, or a part of names with * and ?; may be repeated"},
         {"shard", "I/N", "Take every Nth scene, starting with the Ith (from 1)"}}},
       reports,
       tolerance_options(),
       selection_options(),
       scene_options()},
      run_check};
}

}  // namespace assay::cli
