// assay render --watch
#include "debug/watch.hpp"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/debug_options.hpp"
#include "debug/pixels/watch_picture.hpp"
#include "debug/text/wording.hpp"
#include "debug/trace.hpp"
#include "image/file.hpp"

namespace assay::cli {
namespace {

std::optional<debug::ValueRange> range_option(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("range");
  if (!text) return std::nullopt;
  debug::ValueRange range{NAN, NAN};
  const char* end = text->data() + text->size();
  const char* at = std::from_chars(text->data(), end, range.low).ptr;
  if (at != end && *at == ':') at = std::from_chars(at + 1, end, range.high).ptr;
  if (at != end || !(range.low < range.high) || std::isinf(range.low) || std::isinf(range.high)) {
    fail("--range takes LOW:HIGH, such as -1:1, not \"{}\"", *text);
  }
  return range;
}

Json write_watched(const Scene& scene, const RenderedFile& file, const Arguments& arguments) {
  const std::filesystem::path& path = file.path;
  const debug::DebugOptions options = debug_options(arguments);
  const bool exact = container_of(path) == Container::exr;
  const std::optional<debug::ValueRange> wanted = range_option(arguments);
  const std::string pass = arguments.has("pass") ? debug::find_pass(scene, *arguments.text("pass")).name : "";
  const debug::WatchedValue watched = debug::watch(scene, *arguments.text("watch"), pass, options);
  const debug::WatchSummary summary = debug::summarise(watched);
  const debug::ValueRange scale = wanted.value_or(summary.range);
  write_image(path, exact ? debug::plain_values(watched) : debug::false_colors(watched, scale),
              {.threads = options.cpu.threads});
  if (!arguments.json()) {
    fmt::print(file.messages(), "{}: '{}' of pass '{}' runs from {} to {} over {}{}\n", path.string(),
               watched.name, watched.pass, summary.range.low, summary.range.high,
               debug::counted(summary.assigned_pixels, "pixel"),
               summary.non_finite_pixels == 0
                   ? ""
                   : ", and is NaN or infinite at " + debug::counted(summary.non_finite_pixels, "pixel"));
  }
  return {{"scene", scene.path.string()},
          {"path", path.string()},
          {"time", scene.time},
          {"watch", watched.name},
          {"pass", watched.pass},
          {"components", watched.components},
          {"min", summary.range.low},
          {"max", summary.range.high},
          {"scale", {scale.low, scale.high}},
          {"assigned_pixels", summary.assigned_pixels},
          {"non_finite_pixels", summary.non_finite_pixels}};
}

}  // namespace

OptionGroup watch_options() {
  return {"Debugging",
          {precision_option(),
           {"watch", "NAME", "Write a shader's named value: as it is to EXR, in false colours to PNG"},
           {"pass", "NAME", "The pass to watch (default: the last that has the value)"},
           {"range", "LOW:HIGH", "The ends of the false colours (default: the value's own)"}}};
}

Exit render_watched(std::span<const SceneOutput> plan, const Arguments& arguments) {
  if (arguments.has("image"))
    fail("--watch writes a value instead of an image; choose it with --pass, not --image");
  Json outputs = Json::array();
  for (const SceneOutput& output : plan) {
    Scene scene = open_scene(output.scene, arguments);
    for (const RenderedFile& file : files_to_render(output, scene, Format::rgba8, arguments)) {
      scene.time = file.time;
      outputs.push_back(write_watched(scene, file, arguments));
    }
  }
  if (arguments.json()) print_json({{"outputs", outputs}});
  return Exit::pass;
}

}  // namespace assay::cli
