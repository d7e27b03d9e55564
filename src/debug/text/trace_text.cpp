#include "debug/text/trace_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "debug/text/wording.hpp"

namespace assay::debug {
namespace {

/// Codes for a format of integers, and values for one of floats.
std::string stored_text(const StoredPixel& pixel, Format format) {
  const std::size_t channels = info_of(format).channels;
  if (is_float(format)) return tuple_text(std::span(pixel.color).first(channels));
  return fmt::format("{}", fmt::join(std::span(pixel.codes).first(channels), " "));
}

std::string primitive_text(const FragmentTrace& fragment) {
  if (!fragment.triangle) return "whole target";
  return fmt::format("instance {}, triangle {}", fragment.triangle->instance, fragment.triangle->triangle);
}

std::string depth_text(const DepthTest& test) {
  return fmt::format("depth {} {} {}", float_text(test.fragment),
                     test.fragment < test.stored ? "<" : ">=", float_text(test.stored));
}

std::string history_text(const PixelTrace& trace, const ImageInfo& image, std::optional<std::size_t> chosen,
                         Detail detail) {
  constexpr std::size_t summary_fragments = 6;
  const std::size_t count = trace.fragments.size();
  const std::size_t first =
      detail == Detail::summary && count > summary_fragments ? count - summary_fragments : 0;
  std::vector<std::vector<std::string>> rows{
      {" ", "pass", "draw", "covered by", "shader's colour", "stored"}};
  if (trace.start)
    rows.push_back(
        {"", image.content ? "(constant)" : "(clear)", "", "", "", stored_text(*trace.start, image.format)});
  const std::size_t hidden = first - (chosen && *chosen < first ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    if (i == first && hidden > 0)
      rows.push_back({fmt::format("     ({} with --values)", counted(hidden, "other fragment"))});
    if (i < first && i != chosen) continue;
    const FragmentTrace& fragment = trace.fragments[i];
    const std::string outcome = fragment.fate == Fate::written     ? stored_text(fragment.after, image.format)
                                : fragment.fate == Fate::discarded ? "discarded"
                                                                   : "hidden: " + depth_text(*fragment.depth);
    rows.push_back(
        {fmt::format("{} {}", i == chosen ? '>' : ' ', i + 1), fragment.pass, std::to_string(fragment.draw),
         primitive_text(fragment),
         fragment.invocation && fragment.fate != Fate::discarded ? tuple_text(fragment.source) : "",
         outcome});
  }
  return table_text(rows, "  ");
}

std::string fragment_text(const Scene& scene, const PixelTrace& trace, std::size_t index, Detail detail) {
  const FragmentTrace& fragment = trace.fragments[index];
  std::string text = fmt::format("Fragment {}, of pass '{}'\n", index + 1, fragment.pass);
  if (const std::optional<CoveringTriangle>& triangle = fragment.triangle) {
    text += fmt::format("  triangle  vertices {}, {} facing{}\n", fmt::join(fragment.vertices, " "),
                        triangle->front_facing ? "front" : "back",
                        fragment.depth ? ", " + depth_text(*fragment.depth) : "");
    text += "  centre  ";
    for (int i = 0; i < 3; ++i)
      text += fmt::format("{}{:.4f} * {}", i == 0 ? "  " : " + ", triangle->weights[i],
                          tuple_text(triangle->corners[i]));
    text += '\n';
  }
  if (fragment.fate == Fate::written && !fragment.blend.replaces()) {
    text += fmt::format("  blend  rgb = {}; alpha = {}\n", blend_text(fragment.blend.color),
                        blend_text(fragment.blend.alpha));
    text += fmt::format("         target {} becomes {}\n", tuple_text(fragment.before.color),
                        tuple_text(fragment.after.color));
  }
  return fragment.invocation ? text + invocation_text(*fragment.invocation, scene.images, detail)
                             : text + "  It failed the depth test, so it was not shaded.\n";
}

}  // namespace

std::string pixel_text(const Scene& scene, const PixelTrace& trace, std::optional<std::size_t> chosen,
                       Detail detail) {
  const ImageInfo& image = scene.images[trace.image];
  std::string text = fmt::format(
      "Pixel {},{} of '{}' ({}x{} {}) at time {} is {}{}\n", trace.pixel.x, trace.pixel.y, image.name,
      image.size.width, image.size.height, name_of(image.format), scene.time, tuple_text(trace.traced.color),
      trace.matches_render() ? "" : ", but the render has " + tuple_text(trace.rendered.color));
  text += history_text(trace, image, chosen, detail);
  return chosen ? text + '\n' + fragment_text(scene, trace, *chosen, detail) : text;
}

std::string vertex_text(const Scene& scene, const VertexTrace& trace, Detail detail) {
  return fmt::format("Vertex {} of instance {}, in pass '{}' (draw {}) at time {}\n", trace.vertex.index,
                     trace.vertex.instance, trace.pass, trace.draw, scene.time) +
         invocation_text(trace.invocation, scene.images, detail);
}

std::vector<std::string> trace_options_for(const Scene& scene, const Finding& finding) {
  std::vector<std::string> words;
  if (const Pixel* pixel = std::get_if<Pixel>(&finding.example)) {
    if (finding.image != scene.output) words = {"--image", scene.images[finding.image].name};
    words.insert(words.end(), {"--pixel", fmt::format("{},{}", pixel->x, pixel->y)});
  } else {
    const Vertex vertex = std::get<Vertex>(finding.example);
    words = {"--vertex", std::to_string(vertex.index), "--instance", std::to_string(vertex.instance)};
  }
  if (finding.kind == Hazard::nan_input) return words;
  words.insert(words.end(), {"--pass", finding.pass});
  // A later draw of the same pass may take the example's place.
  const ScenePass& pass = find_pass(scene, finding.pass);
  if (pass.rate || pass.feeds_back || finding.image != pass.target ||
      std::holds_alternative<Vertex>(finding.example)) {
    words.insert(words.end(), {"--draw", std::to_string(finding.draw)});
  }
  return words;
}

std::string finding_text(const Finding& finding, std::string_view command) {
  const HazardInfo& info = info_of(finding.kind);
  if (finding.accepted) {
    return fmt::format("{}: accepted: {} [{}]\n", place_text(finding.place),
                       finding.accepted->empty() ? finding.message : *finding.accepted, info.name);
  }
  const Pixel* pixel = std::get_if<Pixel>(&finding.example);
  const std::string example = pixel != nullptr
                                  ? fmt::format("{},{}", pixel->x, pixel->y)
                                  : fmt::format("vertex {}", std::get<Vertex>(finding.example).index);
  return fmt::format(
      "{}: {}: {} [{}]\n{}  {} in pass '{}', first at {}{}\n  {}\n", place_text(finding.place),
      name_of(info.severity), finding.message, info.name,
      finding.place.file.ends_with(".toml") ? "" : quoted_source(finding.place),
      pixel != nullptr ? counted(finding.count, "pixel") : counted(finding.count, "vertex", "vertices"),
      finding.pass, example, finding.step ? ": " + worked_text(*finding.step) : "", command);
}

std::string findings_summary(std::span<const Finding> findings) {
  std::vector<std::string> parts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::ranges::count_if(findings, [&](const Finding& one) {
      return !one.accepted && info_of(one.kind).severity == severity;
    });
    if (count > 0) parts.push_back(counted(count, name_of(severity)));
  }
  if (parts.empty()) parts.emplace_back("clean");
  const auto accepted =
      std::ranges::count_if(findings, [](const Finding& one) { return one.accepted.has_value(); });
  if (accepted > 0) parts.push_back(fmt::format("{} accepted", accepted));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace assay::debug
