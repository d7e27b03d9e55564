// FLIP's spatial filters. Each is a sum of separable ones, so a kernel is one row of weights.
#pragma once

#include <vector>

namespace assay {

/// An odd number of weights.
using FlipKernel = std::vector<float>;

struct FlipFilters {
  explicit FlipFilters(double pixels_per_degree);

  /// Of the widest kernel.
  int radius;
  /// The eye's contrast sensitivity in each opponent channel. Blue-yellow is the sum of two filters.
  FlipKernel achromatic;
  FlipKernel red_green;
  FlipKernel blue_yellow_wide;
  FlipKernel blue_yellow_narrow;
  /// A Gaussian and its first and second derivatives, which find edges and points.
  FlipKernel smooth;
  FlipKernel edge;
  FlipKernel point;
};

/// A tile of one channel, with `margin` more pixels on each side.
struct FlipPlane {
  FlipPlane(int tile_width, int tile_height, int tile_margin);

  float* row(int y) { return values.data() + (y + margin) * (width + 2 * margin) + margin; }
  [[nodiscard]] const float* row(int y) const {
    return values.data() + (y + margin) * (width + 2 * margin) + margin;
  }
  /// The result has no margin.
  [[nodiscard]] FlipPlane filtered(const FlipKernel& along_x, const FlipKernel& along_y) const;

  int width;
  int height;
  int margin;
  std::vector<float> values;
};

}  // namespace assay
