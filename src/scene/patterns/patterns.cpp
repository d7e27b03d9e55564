#include "scene/patterns.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "scene/patterns/painter.hpp"
#include "scene/patterns/row_store.hpp"

namespace assay {
namespace {

const std::vector<Pattern>& all_patterns() {
  static const std::vector<Pattern> patterns = {solid_pattern(), checker_pattern(), gradient_pattern(),
                                                noise_pattern(), stars_pattern()};
  return patterns;
}

void forbid_curves(Parameter& parameter) {
  parameter.animated = false;
  for (Parameter& child : parameter.children) forbid_curves(child);
}

}  // namespace

Ramp::Ramp(const Value& colors, std::vector<Color> fallback) {
  if (!colors.given()) colors_ = std::move(fallback);
  for (const Value& color : colors.items()) colors_.push_back(color.color(0));
  if (colors_.empty()) colors.fail("colors needs at least one colour");
  colors_.push_back(colors_.back());
}

Parameter colors_parameter(std::string help) {
  return param::list("colors", std::move(help), param::color("", ""));
}

Parameter cells_parameter() {
  Parameter cells = param::integer("cells", "Across the width, or `[columns, rows]`.")
                        .within(1, limits::image_side)
                        .or_else(8);
  cells.components = 2;
  return cells;
}

Parameter seed_parameter() { return param::integer("seed", "Each gives another picture.").or_else(0); }

Size cells_of(const Value& cells, Size image) {
  const Float2 counts = cells.vec2(0);
  const double rows = cells.type() == Node::Type::list
                          ? counts[1]
                          : std::round(double{counts[0]} * image.height / image.width);
  return {static_cast<int>(counts[0]), static_cast<int>(std::clamp<double>(rows, 1, limits::image_side))};
}

std::vector<Parameter> pattern_parameters() {
  std::vector<Parameter> keys;
  for (const Pattern& pattern : all_patterns())
    forbid_curves(keys.emplace_back(Parameter(pattern.keys).optional()));
  return keys;
}

std::optional<Value> find_pattern(const Value& image) {
  std::optional<Value> found;
  for (const Pattern& pattern : all_patterns()) {
    const Value keys = image[pattern.keys.name];
    if (!keys.given()) continue;
    if (found) keys.fail("an image has one pattern, not both {} and {}", found->key(), keys.key());
    found = keys;
  }
  return found;
}

Image generate_pattern(const Value& pattern, Size size, Format format, int threads) {
  const Painter paint = std::find_if(all_patterns().begin(), all_patterns().end(), [&](const Pattern& p) {
                          return p.keys.name == pattern.key();
                        })->make(pattern, size);
  Image image(size, format);
  std::vector<std::vector<Color>> rows(worker_count(threads), std::vector<Color>(image.stride()));
  const RowStore* const kernel = row_store(available_simd().front());
  parallel_for(size.height, threads, [&](int y, int worker) {
    paint(y, std::span(rows[worker]).first(size.width));
    kernel->store(rows[worker].data(), image, y);
  });
  return image;
}

}  // namespace assay
