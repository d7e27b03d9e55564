// assay trace
#include <climits>
#include <nlohmann/json.hpp>

#include "cli/debug_json.hpp"
#include "cli/debug_options.hpp"
#include "debug/text/trace_text.hpp"
#include "debug/text/wording.hpp"

namespace assay::cli {
namespace {

debug::Detail detail_option(const Arguments& arguments) {
  return arguments.has("all")      ? debug::Detail::operations
         : arguments.has("values") ? debug::Detail::values
                                   : debug::Detail::summary;
}

void print_vertex_trace(const Scene& scene, const std::string& pass, const debug::TraceOptions& options,
                        const Arguments& arguments) {
  for (const char* option : {"image", "fragment", "follow"}) {
    if (arguments.has(option)) fail("--{} goes with --pixel, not --vertex", option);
  }
  const debug::Vertex vertex{
      static_cast<std::uint32_t>(arguments.integer("instance", 0, INT_MAX).value_or(0)),
      static_cast<std::uint32_t>(*arguments.integer("vertex", 0, INT_MAX))};
  const debug::VertexTrace trace = debug::trace_vertex(scene, pass, vertex, options);
  if (arguments.json()) return print_json(vertex_json(scene, trace, arguments.has("all")));
  fmt::print("{}", debug::vertex_text(scene, trace, detail_option(arguments)));
}

/// A number from 1 that the last trace printed, as an index.
std::size_t listed_item(std::string_view option, int number, std::size_t count, const std::string& items) {
  if (static_cast<std::size_t>(number) > count)
    fail("--{} {}: there {} {}", option, number, count == 1 ? "is" : "are", items);
  return number - 1;
}

Exit print_pixel_trace(const Scene& scene, const std::string& pass, const debug::TraceOptions& options,
                       const Arguments& arguments) {
  if (arguments.has("instance"))
    fail("--instance goes with --vertex; choose among a pixel's fragments with --fragment");
  const std::vector<int> place = arguments.integers("pixel", "X,Y");
  const debug::Pixel pixel{place[0], place[1]};
  const ImageId image = arguments.has("image") ? scene.find_image(*arguments.text("image"))
                        : pass.empty()         ? scene.output
                                               : debug::find_pass(scene, pass).target;
  debug::PixelTrace trace = std::move(debug::trace_pixels(scene, image, {&pixel, 1}, options).front());
  std::optional<std::size_t> chosen = trace.most_telling(pass);
  if (const std::optional<int> number = arguments.integer("fragment", 1, INT_MAX)) {
    chosen = listed_item("fragment", *number, trace.fragments.size(),
                         debug::counted(trace.fragments.size(), "fragment"));
  }

  Json followed = Json::array();
  std::string text;
  for (const std::string& hop : arguments.all("follow")) {
    const int number = *Arguments{.options = {{"follow", {hop}}}}.integer("follow", 1, INT_MAX);
    if (!chosen || !trace.fragments[*chosen].invocation)
      fail("--follow {}: no shader ran at that pixel of '{}'", number, scene.images[trace.image].name);
    const debug::FragmentTrace& fragment = trace.fragments[*chosen];
    const std::vector<debug::Fetch>& fetches = fragment.invocation->fetches;
    const debug::Fetch& fetch = fetches[listed_item("follow", number, fetches.size(),
                                                    debug::counted(fetches.size(), "fetch", "fetches"))];
    text += fmt::format("Pixel {},{} of '{}' comes from pass '{}', whose fetch {} reads\n", trace.pixel.x,
                        trace.pixel.y, scene.images[trace.image].name, fragment.pass, number);
    followed.push_back({{"image", scene.images[trace.image].name},
                        {"pixel", {trace.pixel.x, trace.pixel.y}},
                        {"pass", fragment.pass},
                        {"fetch", number}});
    trace = debug::follow_fetch(scene, fragment, fetch, options.debug);
    chosen = trace.most_telling();
  }

  if (arguments.json()) {
    Json object = pixel_json(scene, trace, chosen, arguments.has("all"));
    if (!followed.empty()) object["followed"] = followed;
    print_json(object);
  } else {
    fmt::print("{}{}", text, debug::pixel_text(scene, trace, chosen, detail_option(arguments)));
    if (!chosen && !pass.empty() && followed.empty())
      fmt::print("Pass '{}' shades no fragment here.\n", pass);
  }
  return trace.matches_render() ? Exit::pass : Exit::finding;
}

Exit run_trace(const Arguments& arguments) {
  if (arguments.has("pixel") == arguments.has("vertex")) fail("trace needs either --pixel X,Y or --vertex N");
  const debug::TraceOptions options{debug_options(arguments), arguments.integer("draw", 1, INT_MAX)};
  const Scene scene = open_scene(arguments.paths().front(), arguments);
  const std::string pass = arguments.has("pass") ? debug::find_pass(scene, *arguments.text("pass")).name : "";
  if (arguments.has("pixel")) return print_pixel_trace(scene, pass, options, arguments);
  print_vertex_trace(scene, pass, options, arguments);
  return Exit::pass;
}

}  // namespace

Command trace_command() {
  return {
      "trace",
      "Show why a pixel has its colour: its history and its arithmetic",
      "SCENE",
      {"assay trace scene.toml --pixel 640,360", "assay trace scene.toml --pixel 640,360 --follow 1 --all",
       "assay trace scene.toml --pass ground --vertex 120"},
      {{"What to trace",
        {{"pixel", "X,Y", "A pixel, counted from 0,0 at the top left"},
         {"image", "NAME", "The pixel's image (default: the pass's target, or the scene's output)"},
         {"pass", "NAME", "Show the arithmetic of this pass (default: the last)"},
         {"fragment", "N", "Show the arithmetic of this row of the history"},
         {"follow", "N", "Go on to the texel that fetch N reads; may be repeated"},
         {"draw", "N", "Stop the frame after this draw"},
         {"vertex", "N", "A vertex instead of a pixel"},
         {"instance", "N", "The vertex's instance (default 0)"},
         precision_option()}},
       {"How much to show",
        {{"values", "", "Every fragment, fetch and assignment"}, {"all", "", "Those, and every operation"}}},
       scene_options()},
      run_trace};
}

}  // namespace assay::cli
