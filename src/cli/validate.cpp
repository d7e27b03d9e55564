// assay validate
#include "judge/validate/validate.hpp"

#include <climits>

#include "cli/judge_options.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "gpu/gpu_backend.hpp"
#include "image/file.hpp"
#include "judge/batch.hpp"
#include "judge/check/suite.hpp"
#include "judge/validate/candidate_files.hpp"
#include "stages/registry.hpp"

namespace assay::cli {
namespace {

ValidateOptions validate_options(const Arguments& arguments, const GpuBackend* gpu) {
  ValidateOptions options{.cpu = cpu_options(arguments),
                          .selection = compare_options(arguments).selection,
                          .allowed_unbounded = arguments.integer("allow-unbounded", 0, INT_MAX).value_or(0),
                          .whole_frame = arguments.has("whole-frame"),
                          .pictures = wants_pictures(arguments),
                          .width_maps = arguments.has("maps")};
  if (gpu != nullptr) options.precision = precision_of(gpu->device());
  const auto read_bits = [&](std::string_view name, int& bits) {
    bits = arguments.integer(name, 1, Precision::most_bits).value_or(bits);
  };
  read_bits("subpixel-bits", options.precision.subpixel_bits);
  read_bits("subtexel-bits", options.precision.subtexel_bits);
  read_bits("mipmap-bits", options.precision.mipmap_bits);
  return options;
}

LoadOptions load_options_with_inputs(const Arguments& arguments, bool flip_y) {
  LoadOptions options = load_options(arguments);
  for (const std::string& text : arguments.all("input")) {
    const NamedPath input(text);
    if (input.name.empty()) fail("--input takes NAME=PATH, not \"{}\"", text);
    Image pixels = read_image(input.path);
    options.inputs[input.name] =
        std::make_shared<Image>(flip_y ? flipped_vertically(pixels) : std::move(pixels));
  }
  return options;
}

Suggestion trace_suggestion(const Arguments& arguments, const Scene& scene, const Validation& validation) {
  Suggestion trace{"trace", trace_words(arguments, scene.path)};
  const auto [x, y] = *validation.example;
  trace.words.insert(trace.words.end(), {"--pixel", fmt::format("{},{}", x, y), "--image",
                                         validation.passes[validation.subject].image});
  return trace;
}

void write_maps(const std::filesystem::path& folder, const Validation& validation) {
  for (std::size_t i = 0; i < validation.passes.size(); ++i) {
    const PassVerdict& pass = validation.passes[i];
    std::string name = fmt::format("{}-{}", i + 1, pass.pass.empty() ? pass.image : pass.pass);
    std::replace_if(name.begin(), name.end(), [](char c) { return c == '/' || c == '\\'; }, '_');
    if (pass.width_map) write_image(folder / (name + ".width.png"), *pass.width_map);
    const std::shared_ptr<const Image>& heat_map = validation.result.comparison->heat_map;
    if (i == validation.subject && !validation.passed() && heat_map)
      write_image(folder / (name + ".heat.png"), *heat_map);
  }
}

void add_assumptions(const ValidateOptions& options, const GpuBackend* gpu, Report& report) {
  const Precision& precision = options.precision;
  report.facts.push_back(
      {"device", gpu != nullptr ? fmt::format("{} ({})", gpu->device().name, name_of(gpu->device().api))
                                : "any desktop GPU"});
  report.facts.push_back({"subpixel_bits", precision.subpixel_bits});
  report.facts.push_back({"subtexel_bits", precision.subtexel_bits});
  report.facts.push_back({"mipmap_bits", precision.mipmap_bits});
}

Exit run_validate(const Arguments& arguments) {
  const std::vector<std::string> texts = arguments.all("candidate");
  const std::vector<NamedPath> sources(texts.begin(), texts.end());
  if (sources.empty() != arguments.has("backend"))
    fail("validate needs either --backend NAME or --candidate PATH");
  if (sources.empty() && arguments.has("flip-y"))
    fail("--flip-y is for --candidate; a backend's rows are the right way up");
  if (!sources.empty() && arguments.has("whole-frame"))
    fail("--whole-frame is for --backend; give one candidate to judge only that");
  const std::vector<SuiteScene> suite = list_suite(arguments.paths());
  const std::unique_ptr<Backend> backend = open_backend(arguments);
  const auto* gpu = dynamic_cast<const GpuBackend*>(backend.get());
  const ValidateOptions options = validate_options(arguments, gpu);
  const LoadOptions load = load_options_with_inputs(arguments, options.selection.flip_y);
  const std::filesystem::path maps = arguments.text("maps").value_or("");
  for (const NamedPath& source : sources) {
    if (!maps.empty()) refuse_overlap("--maps", maps, source.path);
  }

  Report report{.title = "assay validate"};
  std::int64_t outside = 0;
  std::int64_t unbounded = 0;
  const auto validate = [&](const SuiteScene& entry) {
    const Scene scene = load_scene(entry.path, builtin_stages(), load);
    const CandidateFiles files = read_candidates(scene, entry.name, sources, suite.size() == 1);
    Validation validation = sources.empty() ? validate_backend(scene, *backend, options)
                                            : validate_candidates(scene, files.candidates, options);
    outside += validation.outside_pixels;
    unbounded += validation.unbounded_pixels;
    Result& result = validation.result;
    result.name = entry.name;
    if (!files.unused.empty()) {
      result.notes.push_back(
          fmt::format("not judged, being named after no pass or image: {}{}", files.unused[0].string(),
                      files.unused.size() > 1 ? fmt::format(" and {} more", files.unused.size() - 1) : ""));
    }
    // `trace` cannot take --input, and without it would show another frame.
    if (!validation.passed() && validation.example && !arguments.has("input"))
      result.suggestions.push_back(trace_suggestion(arguments, scene, validation));
    if (!maps.empty()) write_maps(maps / entry.name, validation);
    result.comparison->heat_map.reset();
    return std::move(result);
  };
  {
    Progress progress(std::ssize(suite), "scenes");
    for (const SuiteScene& entry : suite) {
      report.results.push_back(guarded_result(entry.name, [&] { return validate(entry); }));
      progress.advance();
    }
  }
  report.facts = {{"outside_pixels", outside}, {"unbounded_pixels", unbounded}};
  add_assumptions(options, gpu, report);
  return publish(report, arguments);
}

}  // namespace

Command validate_command() {
  OptionGroup reports = report_options();
  reports.options.push_back(
      {"maps", "DIR", "Write a map of each pass's envelope width, and a heat map of a failure"});
  return {"validate",
          "Judge a GPU's frame against the range that each pixel may legally take",
          "SCENE...",
          {"assay validate scenes --backend vulkan",
           "assay validate scenes/bloom.toml --candidate screenshot.png --ignore-alpha",
           "assay validate scenes/bloom.toml --input world=before.exr --candidate bloom=after.exr --html "
           "report.html"},
          {{"Validation",
            {{"candidate", "[NAME=]PATH",
              "An engine's image of the output, or of a pass or image; or a folder. May be repeated"},
             {"input", "NAME=PATH", "Put a captured image in place of the scene's; may be repeated"},
             {"allow-unbounded", "N", "A pass may have this many pixels that cannot be bounded (default 0)"},
             {"whole-frame", "", "Judge only the backend's output, with bounds carried through every pass"},
             {"subpixel-bits", "N", "Of vertex positions (default: the device's, or 8)"},
             {"subtexel-bits", "N", "Of filter weights (default: the device's, or 8)"},
             {"mipmap-bits", "N", "Of the mip level (default: the device's, or 6)"}}},
           reports,
           selection_options(),
           scene_options()},
          run_validate};
}

}  // namespace assay::cli
