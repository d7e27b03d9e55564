#include "cli/debug_json.hpp"

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "debug/text/wording.hpp"

namespace assay::cli {
namespace {

Json real_json(double value) {
  return std::isfinite(value) ? Json(value) : Json(debug::float_text(static_cast<float>(value)));
}

template <class Items>
Json json_list(const Items& items, const auto& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json reals_json(std::span<const float> values) { return json_list(values, real_json); }

Json plain_value_json(const debug::Quantity& value) {
  if (value.type == ValueType::boolean) return value.bits != 0;
  if (value.type == ValueType::integer) return static_cast<std::int32_t>(value.bits);
  return real_json(std::bit_cast<float>(value.bits));
}

Json quantity_json(const debug::Quantity& value) {
  Json object = Json::object();
  if (!value.name.empty()) object["name"] = value.name;
  if (value.step != 0) object["step"] = value.step;
  object["value"] = plain_value_json(value);
  object["bits"] = debug::bits_text(value);
  if (value.type != ValueType::real) return object;
  object["fp64"] = real_json(value.shadow);
  object["ulp"] = real_json(value.ulps);
  object["interval"] = std::isnan(value.low) || std::isnan(value.high)
                           ? Json()
                           : reals_json(std::array{value.low, value.high});
  return object;
}

Json named_json(const debug::NamedValue& value) {
  Json object{{"name", value.name}};
  if (!value.place.file.empty()) object.update({{"file", value.place.file}, {"line", value.place.line}});
  object["components"] = json_list(value.components, quantity_json);
  return object;
}

Json step_json(const debug::Step& step) {
  Json object{{"operation", info_of(step.operation).spelling},
              {"file", step.place.file},
              {"line", step.place.line},
              {"operands", json_list(step.operands, quantity_json)},
              {"result", quantity_json(step.result)},
              {"bits_lost", step.bits_lost}};
  if (step.hazard)
    object.update({{"kind", debug::info_of(*step.hazard).name},
                   {"message", debug::hazard_message(*step.hazard, step)}});
  return object;
}

Json tap_json(const debug::Tap& tap) {
  return {{"x", tap.texel.x},
          {"y", tap.texel.y},
          {"border", tap.border},
          {"weight", tap.weight},
          {"color", reals_json(tap.color)}};
}

Json invocation_json(const Scene& scene, const debug::Invocation& invocation, bool operations) {
  const auto fetch_json = [&](const debug::Fetch& fetch) -> Json {
    return {{"image", scene.images[fetch.image].name},
            {"level", fetch.level},
            {"sampler", debug::sampler_text(fetch)},
            {"file", fetch.place.file},
            {"line", fetch.place.line},
            {"coordinates", reals_json(fetch.coordinates)},
            {"texels", json_list(fetch.taps, tap_json)},
            {"result", reals_json(fetch.result)}};
  };
  Json hazards = Json::array();
  for (const debug::Step& step : invocation.steps) {
    if (step.hazard && step.hazard != Hazard::cancellation) hazards.push_back(step_json(step));
  }
  Json object{{"inputs", json_list(invocation.inputs, named_json)},
              {"fetches", json_list(invocation.fetches, fetch_json)},
              {"values", json_list(invocation.values, named_json)},
              {"outputs", json_list(invocation.outputs, named_json)},
              {"hazards", hazards},
              {"worst_step", invocation.worst ? step_json(invocation.steps[*invocation.worst]) : Json()},
              {"cut_short", invocation.cut_short}};
  if (operations) object["operations"] = json_list(invocation.steps, step_json);
  return object;
}

Json stored_json(const debug::StoredPixel& pixel) {
  return {{"color", reals_json(pixel.color)}, {"codes", pixel.codes}};
}

Json fragment_json(const Scene& scene, const debug::FragmentTrace& fragment, bool operations) {
  Json object{{"pass", fragment.pass}, {"draw", fragment.draw}, {"fate", debug::name_of(fragment.fate)}};
  if (const std::optional<CoveringTriangle>& triangle = fragment.triangle) {
    object.update({{"instance", triangle->instance},
                   {"triangle", triangle->triangle},
                   {"vertices", fragment.vertices},
                   {"front_facing", triangle->front_facing},
                   {"corners", triangle->corners},
                   {"weights", reals_json(triangle->weights)}});
  }
  if (fragment.depth)
    object["depth"] = {{"fragment", real_json(fragment.depth->fragment)},
                       {"stored", real_json(fragment.depth->stored)}};
  object["blend"] = {{"color", debug::blend_text(fragment.blend.color)},
                     {"alpha", debug::blend_text(fragment.blend.alpha)}};
  object["before"] = stored_json(fragment.before);
  object["after"] = stored_json(fragment.after);
  if (fragment.invocation) {
    object["source"] = reals_json(fragment.source);
    object.update(invocation_json(scene, *fragment.invocation, operations));
  }
  return object;
}

}  // namespace

Json pixel_json(const Scene& scene, const debug::PixelTrace& trace, std::optional<std::size_t> chosen,
                bool operations) {
  const ImageInfo& image = scene.images[trace.image];
  Json history = Json::array();
  for (std::size_t i = 0; i < trace.fragments.size(); ++i)
    history.push_back(fragment_json(scene, trace.fragments[i], operations && i == chosen));
  return {{"scene", scene.path.string()},
          {"time", scene.time},
          {"image", image.name},
          {"format", name_of(image.format)},
          {"pixel", {trace.pixel.x, trace.pixel.y}},
          {"color", reals_json(trace.traced.color)},
          {"codes", trace.traced.codes},
          {"matches_render", trace.matches_render()},
          {"start", trace.start ? stored_json(*trace.start) : Json()},
          {"fragment", chosen ? Json(*chosen + 1) : Json()},
          {"history", history}};
}

Json vertex_json(const Scene& scene, const debug::VertexTrace& trace, bool operations) {
  Json object{{"scene", scene.path.string()},
              {"time", scene.time},
              {"pass", trace.pass},
              {"draw", trace.draw},
              {"instance", trace.vertex.instance},
              {"vertex", trace.vertex.index}};
  object.update(invocation_json(scene, trace.invocation, operations));
  return object;
}

Json finding_json(const Scene& scene, const debug::Finding& finding, const std::string& command) {
  const debug::HazardInfo& info = debug::info_of(finding.kind);
  const auto* pixel = std::get_if<debug::Pixel>(&finding.example);
  const auto* vertex = std::get_if<debug::Vertex>(&finding.example);
  Json example = pixel != nullptr
                     ? Json{{"image", scene.images[finding.image].name}, {"pixel", {pixel->x, pixel->y}}}
                     : Json{{"instance", vertex->instance}, {"vertex", vertex->index}};
  if (finding.step) {
    example.update({{"operation", info_of(finding.step->operation).spelling},
                    {"operands", json_list(finding.step->operands, plain_value_json)},
                    {"result", plain_value_json(finding.step->result)}});
  }
  Json object{{"kind", info.name},
              {"severity", debug::name_of(info.severity)},
              {"file", finding.place.file},
              {"line", finding.place.line},
              {"message", finding.message},
              {"scene", scene.path.string()},
              {"pass", finding.pass},
              {"time", scene.time},
              {"pixels", pixel != nullptr ? finding.count : 0},
              {"vertices", vertex != nullptr ? finding.count : 0},
              {"example", example},
              {"trace", command}};
  if (finding.accepted) object["reason"] = *finding.accepted;
  return object;
}

}  // namespace assay::cli
