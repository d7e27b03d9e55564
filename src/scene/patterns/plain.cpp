// The patterns with no randomness: solid, checker and gradient.
#include <cmath>

#include "scene/patterns/painter.hpp"

namespace assay {
namespace {

Painter paint_solid(const Value& keys, Size /*size*/) {
  return [color = keys.color(0)](int /*y*/, std::span<Color> row) { std::ranges::fill(row, color); };
}

Painter paint_checker(const Value& keys, Size size) {
  const Size cells = cells_of(keys["cells"], size);
  const Ramp colors(keys["colors"], {{0.2F, 0.2F, 0.2F, 1}, {0.8F, 0.8F, 0.8F, 1}});
  return [=](int y, std::span<Color> row) {
    // A pixel belongs to the cell that holds its centre.
    const int cell_row = (2 * y + 1) * cells.height / (2 * size.height);
    const auto start = [&](int column) {
      return row.begin() + (2 * column * size.width + cells.width - 1) / (2 * cells.width);
    };
    for (int column = 0; column < cells.width; ++column) {
      std::fill(start(column), start(column + 1), colors.cycle(cell_row + column));
    }
  };
}

Painter paint_gradient(const Value& keys, Size size) {
  const bool radial = keys["radial"].flag();
  const Float2 from = keys["from"].given() ? keys["from"].vec2(0) : Float2{0.5F, radial ? 0.5F : 0};
  const Float2 to = keys["to"].vec2(0);
  // Circles are round in pixels. A linear gradient works in texture space, where corners stay corners.
  const float aspect = radial ? static_cast<float>(size.width) / size.height : 1;
  const Float2 axis = {(to[0] - from[0]) * aspect, to[1] - from[1]};
  const float squared_length = axis[0] * axis[0] + axis[1] * axis[1];
  if (squared_length == 0) keys["to"].fail("a gradient's from and to must differ");
  const Ramp ramp(keys["colors"], {{0, 0, 0, 1}, {1, 1, 1, 1}});
  return [=](int y, std::span<Color> row) {
    const float dy = (y + 0.5F) / size.height - from[1];
    for (int x = 0; x < size.width; ++x) {
      const float dx = ((x + 0.5F) / size.width - from[0]) * aspect;
      row[x] = ramp.at(radial ? std::sqrt((dx * dx + dy * dy) / squared_length)
                              : (dx * axis[0] + dy * axis[1]) / squared_length);
    }
  };
}

}  // namespace

Pattern solid_pattern() { return {param::color("solid", "A pattern of one colour."), paint_solid}; }

Pattern checker_pattern() {
  return {param::table("checker", "A pattern of squares.",
                       {cells_parameter(),
                        colors_parameter("Taken in turn from the top left. The default is two greys.")}),
          paint_checker};
}

Pattern gradient_pattern() {
  return {
      param::table(
          "gradient", "A pattern that runs through its colours between two points of texture space.",
          {param::vec2("from",
                       "Where it starts: by default the middle of the top, or the centre if it is radial.")
               .optional(),
           param::vec2("to", "Where it ends.").or_else({0.5, 1}),
           param::flag("radial", "Circles about `from`."),
           colors_parameter("Evenly spaced. The default is black to white.")}),
      paint_gradient};
}

}  // namespace assay
