// A vertex whose position is known only to within a range: where it may land, and clipping it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "image/image.hpp"
#include "number/scalar.hpp"
#include "pipeline/tile_bins.hpp"

namespace assay::envelope {

/// One lane of an Interval.
struct Range {
  float low = 0;
  float high = 0;
};

/// The hull, which keeps a NaN.
inline Range joined(Range a, Range b) {
  if (is_nan(a.low) || is_nan(a.high)) return a;
  return {smaller(a.low, b.low), larger(a.high, b.high)};
}

/// A value and how far from it the true one may be.
struct Loose {
  double value = 0;
  double error = 0;
};

struct Viewport {
  Size size;
  int subpixel_bits = 8;
};

using ClipPoint = std::array<Loose, 4>;

/// x and y are in pixels from the top left.
struct ScreenPoint {
  std::array<Loose, 2> exact;
  /// Spans the sub-pixel positions that it may be snapped to. Most vertices have only one.
  std::array<Loose, 2> snapped;
  Loose depth;
  Loose inverse_w;
  /// The first pixel centres that may lie past it, and the last that may lie before it, within the target.
  PixelBounds pixels{};
};

struct Vertex {
  Vertex(const std::array<Range, 4>& position, const Viewport& viewport);

  ClipPoint clip;
  /// Equal for vertices of equal ranges, which are taken to come out equal on the GPU too.
  std::uint64_t identity = 0;
  bool bounded = false;
  /// Surely between the near and the far plane.
  bool within_depth = false;
  /// Surely in the view volume, so that no GPU clips it away. Only then is `screen` set.
  bool inside = false;
  ScreenPoint screen;
  /// A bit for each clip plane that it is surely outside.
  std::uint8_t outside = 0;
};

/// What may be seen of a triangle.
struct Polygon {
  static constexpr int most_corners = 12;

  std::array<ScreenPoint, most_corners> points;
  int count = 0;
  /// False if it may pass through the eye, and so be anywhere.
  bool bounded = true;

  [[nodiscard]] std::span<const ScreenPoint> corners() const {
    return {points.data(), static_cast<std::size_t>(count)};
  }
};

using Corners = std::array<const Vertex*, 3>;

/// A quick test: the triangle is out of view, or lies between two rows or columns of pixel centres.
bool surely_misses(const Corners& corners);

/// GPUs clip at different places, so a clipped polygon's corners may be snapped in any direction.
void clip_triangle(const Corners& corners, const Viewport& viewport, Polygon& polygon);

}  // namespace assay::envelope
