// What the patterns share. Each paints whole rows, in plain loops that the compiler can vectorise.
#pragma once

#include <functional>
#include <span>

#include "scene/value.hpp"

namespace assay {

/// Fills one row. Several threads call it at once.
using Painter = std::function<void(int y, std::span<Color> row)>;

struct Pattern {
  Parameter keys;
  Painter (*make)(const Value& keys, Size size);
};

Pattern solid_pattern();
Pattern checker_pattern();
Pattern gradient_pattern();
Pattern noise_pattern();
Pattern stars_pattern();

/// Evenly spaced colours from 0 to 1.
class Ramp {
 public:
  /// `colors` is a colors_parameter; `fallback` stands in if it is left out.
  Ramp(const Value& colors, std::vector<Color> fallback);

  [[nodiscard]] Color at(float t) const {
    const float place = (t > 0 ? std::min(t, 1.0F) : 0) * static_cast<float>(colors_.size() - 2);
    const auto index = static_cast<int>(place);
    const float weight = place - static_cast<float>(index);
    Color color;
    for (int c = 0; c < 4; ++c)
      color[c] = colors_[index][c] + (colors_[index + 1][c] - colors_[index][c]) * weight;
    return color;
  }
  /// The colours in turn, over and over.
  [[nodiscard]] const Color& cycle(std::size_t index) const { return colors_[index % (colors_.size() - 1)]; }

 private:
  std::vector<Color> colors_;  // with the last repeated, so that t = 1 has a next one
};

Parameter colors_parameter(std::string help);
Parameter cells_parameter();
Parameter seed_parameter();
/// Columns and rows. One number gives the columns, and cells as square as can be.
Size cells_of(const Value& cells, Size image);

}  // namespace assay
