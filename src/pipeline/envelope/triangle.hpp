// Sets up a triangle of loose vertices: which pixels it surely or maybe covers, and how far off its
// interpolated values may be. Moving the vertices changes a value no more than moving the pixel as far does.
#pragma once

#include <optional>
#include <vector>

#include "frame/state.hpp"
#include "pipeline/envelope/vertex.hpp"
#include "pipeline/tile_bins.hpp"

namespace assay::envelope {

/// Some GPUs step their plane equations from the corner of the target, and drift by this share of its size.
inline constexpr float plane_drift = 0x1p-22F;

/// A linear function of the position in pixels.
struct Plane {
  double per_x = 0;
  double per_y = 0;
  double constant = 0;

  [[nodiscard]] double at(double x, double y) const { return per_x * x + per_y * y + constant; }
};

/// A pixel is surely inside where `plane` is above `tolerance`, and surely outside below minus that.
/// No tie-breaking rule is assumed.
struct Edge {
  Plane plane;
  float tolerance = 0;
  /// The triangle across the edge has minus this key. 0 has no partner.
  std::uint64_t key = 0;
};

/// Depth, or 1 / w.
struct ScreenValue {
  Plane plane;
  float error = 0;
  /// Over the triangle itself.
  Range limits;
};

/// How far a GPU may have moved a triangle's points along one axis, in pixels.
struct Displacement {
  /// What snapping did to the point that is now at a position.
  Plane snap;
  /// Of each vertex, either way: from where `snap` takes it, and if it is not snapped.
  std::array<float, 3> snapped_errors{};
  std::array<float, 3> unsnapped_errors{};
};

/// Where a GPU may have put the vertices that it interpolates from.
struct Placement {
  enum class Kind : std::uint8_t { snapped, unsnapped, either };

  Kind kind = Kind::either;
  std::array<Displacement, 2> axes;
};

enum class Facing : std::uint8_t { front, back, either };

struct Triangle {
  /// For one seen edge on, that only snapping gives an area. Mesa extrapolates its values without limit.
  static constexpr float wild_overshoot = 0x1p16F;

  static constexpr std::size_t most_alternatives = 17;

  PixelBounds bounds{};
  /// Its numbers in the chunk.
  std::array<std::uint16_t, 3> vertices{};
  std::array<Edge, 3> edges;
  Facing facing = Facing::either;
  /// Parts of it may lie beyond the near or the far plane.
  bool leaves_depth_range = false;

  /// A vertex's barycentric weight is its plane times its w in screen space, and its plane over the sum
  /// of the three with perspective.
  std::array<Plane, 3> weights;
  std::array<float, 3> w{};
  /// In x and y, how far a pixel must move to stand for the vertices' errors and snapping.
  std::array<float, 2> shift{};
  /// Some GPUs interpolate from unsnapped vertices. That takes only this share of the shift, but may
  /// leave the range of the vertices' values.
  float unsnapped_share = 1;
  /// Far tighter than `shift`. Unknown if it may be clipped or turn over.
  std::optional<Placement> placement;
  /// For a sliver, whose values change much with one sub-pixel: each placement apart, to be shaded in turn.
  std::vector<Placement> alternatives;
  /// The most that a vertex's w may be off, relative to it.
  float w_error = 0;
  /// Set if it is too thin for gradients to mean anything. A value is then anywhere in the vertices' range,
  /// extended at each end by this share of it.
  std::optional<float> overshoot;
  ScreenValue depth;
  ScreenValue inverse_w;
};

/// `polygon` is the bounded result of clip_triangle. False if it surely covers nothing.
bool set_up_triangle(const Corners& corners, const Polygon& polygon, const Viewport& viewport, Cull cull,
                     Triangle& triangle);

}  // namespace assay::envelope
