#include "pipeline/envelope/triangle.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace assay::envelope {
namespace {

using Position = std::array<Loose, 2>;
using PositionOf = Position ScreenPoint::*;
/// (x·w, y·w, w), with x and y in pixels. Edges made of these need no clipping.
using Homogeneous = std::array<double, 3>;

/// Twice the area, positive if it runs clockwise in the image.
Loose doubled_area(const Polygon& polygon, PositionOf position) {
  Loose area;
  for (int i = 0; i < polygon.count; ++i) {
    const auto& [x, y] = polygon.points[i].*position;
    const auto& [x_before, y_before] = polygon.points[i == 0 ? polygon.count - 1 : i - 1].*position;
    const auto& [x_after, y_after] = polygon.points[i + 1 == polygon.count ? 0 : i + 1].*position;
    area.value += x.value * (y_after.value - y_before.value);
    area.error += x.error * (std::abs(y_after.value - y_before.value) + y_after.error + y_before.error) +
                  y.error * std::abs(x_after.value - x_before.value);
  }
  return area;
}

/// The largest of each measure over a polygon's corners, in x and y.
struct Extent {
  std::array<double, 2> low, high, exact_error{}, snapped_error{}, snap{};

  explicit Extent(const Polygon& polygon) {
    low.fill(std::numeric_limits<double>::infinity());
    high.fill(-low[0]);
    for (const ScreenPoint& point : polygon.corners()) {
      for (int axis = 0; axis < 2; ++axis) {
        const Loose& snapped = point.snapped[axis];
        low[axis] = std::min(low[axis], snapped.value - snapped.error);
        high[axis] = std::max(high[axis], snapped.value + snapped.error);
        exact_error[axis] = std::max(exact_error[axis], point.exact[axis].error);
        snapped_error[axis] = std::max(snapped_error[axis], snapped.error);
        snap[axis] = std::max(snap[axis], std::abs(snapped.value - point.exact[axis].value) + snapped.error);
      }
    }
  }
};

/// Most triangles of a fine mesh have a pixel or two in their bounds, and cover none.
bool is_small_and_misses(const Triangle& triangle) {
  const auto [left, top, right, bottom] = triangle.bounds;
  if (right - left > 1 || bottom - top > 1) return false;
  bool reached = false;
  for (const double y : {top + 0.5, bottom + 0.5}) {
    for (const double x : {left + 0.5, right + 0.5}) {
      int inside = 0;
      for (const Edge& edge : triangle.edges) inside += edge.plane.at(x, y) >= -edge.tolerance ? 1 : 0;
      reached |= inside == 3;
    }
  }
  return !reached;
}

Homogeneous homogeneous(const Vertex& vertex, Size target) {
  const double w = vertex.clip[3].value;
  return {(w + vertex.clip[0].value) * target.width / 2, (w - vertex.clip[1].value) * target.height / 2, w};
}

Plane line_through(const Homogeneous& a, const Homogeneous& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Plane scaled(const Plane& plane, double factor) {
  return {plane.per_x * factor, plane.per_y * factor, plane.constant * factor};
}

Plane sum_of(const Plane& a, const Plane& b) {
  return {a.per_x + b.per_x, a.per_y + b.per_y, a.constant + b.constant};
}

Plane line_between(const Position& from, const Position& to) {
  return line_through({from[0].value, from[1].value, 1}, {to[0].value, to[1].value, 1});
}

/// `line` joins a to b before snapping. `side` is the sign that it has inside the triangle.
Edge edge_between(const Vertex& a, const Vertex& b, Plane line, double side, const Extent& extent,
                  Facing facing) {
  std::array<double, 2> error = extent.snapped_error;
  if (a.inside && b.inside) {
    const Position& from = a.screen.snapped;
    const Position& to = b.screen.snapped;
    line = line_between(from, to);
    // A triangle that may turn over can reach past an edge by its third vertex's error too.
    for (int axis = 0; axis < 2; ++axis) {
      error[axis] = std::max({from[axis].error, to[axis].error, facing == Facing::either ? error[axis] : 0});
    }
  }
  const double steepness = std::abs(line.per_x) + std::abs(line.per_y);
  Edge edge{scaled(line, steepness > 0 ? side / steepness : side)};
  constexpr double evaluation_error = 2e-6;  // the rasterizer steps across a block in binary32
  edge.tolerance = static_cast<float>(std::abs(edge.plane.per_x) * error[0] +
                                      std::abs(edge.plane.per_y) * error[1] + evaluation_error);
  if (facing != Facing::either) {
    const std::uint64_t key =
        std::min(a.identity, b.identity) + std::rotl(std::max(a.identity, b.identity), 17);
    edge.key = (a.identity < b.identity) == (side > 0) ? key : -key;
  }
  return edge;
}

/// The value whose weights times `at_vertices` sum to it. `at_corner` reads it from a corner of the polygon.
ScreenValue screen_value(const Triangle& triangle, const std::array<double, 3>& at_vertices,
                         const Polygon& polygon, Loose ScreenPoint::* at_corner) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  double error = 0;
  for (const ScreenPoint& point : polygon.corners()) {
    low = std::min(low, (point.*at_corner).value);
    high = std::max(high, (point.*at_corner).value);
    error = std::max(error, (point.*at_corner).error);
  }
  error += 0x1p-21 * std::max(high, -low) + 0x1p-24;  // interpolating in binary32, and a 24-bit depth buffer
  const double extra = error + triangle.overshoot.value_or(0) * (high - low);
  ScreenValue value{.limits = {static_cast<float>(low - extra), static_cast<float>(high + extra)}};
  if (triangle.overshoot) {
    value.plane.constant = (low + high) / 2;
    value.error = static_cast<float>((high - low) / 2 + extra);
    return value;
  }
  for (int i = 0; i < 3; ++i) value.plane = sum_of(value.plane, scaled(triangle.weights[i], at_vertices[i]));
  value.error = static_cast<float>(error + std::abs(value.plane.per_x) * triangle.shift[0] +
                                   std::abs(value.plane.per_y) * triangle.shift[1]);
  return value;
}

void set_up_shift(const Polygon& polygon, const Extent& extent, Size target, Triangle& triangle) {
  const Loose area = doubled_area(polygon, &ScreenPoint::exact);
  const double snap = std::max(extent.snap[0], extent.snap[1]);
  const double error = std::max(extent.exact_error[0], extent.exact_error[1]);
  triangle.overshoot.reset();
  if (std::abs(area.value) <= 2 * area.error) {
    // How far snapping may take a pixel outside it, over a height that is anything up to the error.
    const double ratio = std::max(snap / error - 1, 0.0);
    triangle.overshoot = ratio > 1 ? Triangle::wild_overshoot : static_cast<float>(ratio);
    return;
  }
  // A covered pixel may be outside the unsnapped triangle, where the vertices' errors have leverage.
  const double longest = extent.high[0] - extent.low[0] + extent.high[1] - extent.low[1];
  const double leverage = 1 + 2 * std::max(snap - error, 0.0) * longest / (std::abs(area.value) - area.error);
  triangle.unsnapped_share = 0;
  for (int axis = 0; axis < 2; ++axis) {
    const double drift = double{plane_drift} * (axis == 0 ? target.width : target.height);
    const double unsnapped = extent.exact_error[axis] * leverage + drift;
    const double shift = std::max(extent.snap[axis] + drift, unsnapped);
    triangle.shift[axis] = static_cast<float>(shift);
    triangle.unsnapped_share = std::max(triangle.unsnapped_share, static_cast<float>(unsnapped / shift));
  }
}

/// `snapped` must have an area.
Placement placement_at(const Corners& corners, const std::array<Position, 3>& snapped, Placement::Kind kind) {
  Placement placement{.kind = kind};
  for (int i = 0; i < 3; ++i) {
    const Plane line = line_between(snapped[(i + 1) % 3], snapped[(i + 2) % 3]);
    const Plane weight = scaled(line, 1 / line.at(snapped[i][0].value, snapped[i][1].value));
    for (int axis = 0; axis < 2; ++axis) {
      const Loose& exact = corners[i]->screen.exact[axis];
      Displacement& along = placement.axes[axis];
      along.snap = sum_of(along.snap, scaled(weight, snapped[i][axis].value - exact.value));
      along.snapped_errors[i] = static_cast<float>(snapped[i][axis].error);
      along.unsnapped_errors[i] = static_cast<float>(exact.error);
    }
  }
  return placement;
}

/// Empty if there are too many.
std::vector<Placement> each_placement(const Corners& corners, const std::array<Position, 3>& snapped,
                                      double step) {
  std::vector<std::array<Position, 3>> choices = {snapped};
  for (int coordinate = 0; coordinate < 6; ++coordinate) {
    const auto [middle, error] = snapped[coordinate / 2][coordinate % 2];
    if (error == 0) continue;
    if (2 * error > step || 2 * choices.size() >= Triangle::most_alternatives) return {};
    for (std::array<Position, 3> choice : std::exchange(choices, {})) {
      for (const double end : {middle - error, middle + error}) {
        choice[coordinate / 2][coordinate % 2] = {end, 0};
        choices.push_back(choice);
      }
    }
  }
  std::vector<Placement> placements = {placement_at(corners, snapped, Placement::Kind::unsnapped)};
  for (const std::array<Position, 3>& choice : choices)
    placements.push_back(placement_at(corners, choice, Placement::Kind::snapped));
  return placements;
}

bool is_sliver(const Triangle& triangle) {
  constexpr double least_height = 1.0 / 8;  // in pixels
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
    const Plane& weight = triangle.weights[i];
    return (std::abs(weight.per_x) + std::abs(weight.per_y)) * triangle.w[i] > 1 / least_height;
  });
}

void set_up_placements(const Corners& corners, int subpixel_bits, Triangle& triangle) {
  triangle.placement.reset();
  triangle.alternatives.clear();
  triangle.w_error = 0;
  if (triangle.facing == Facing::either || !std::ranges::all_of(corners, &Vertex::inside)) return;
  const std::array snapped = {corners[0]->screen.snapped, corners[1]->screen.snapped,
                              corners[2]->screen.snapped};
  triangle.placement = placement_at(corners, snapped, Placement::Kind::either);
  if (!triangle.overshoot && is_sliver(triangle))
    triangle.alternatives = each_placement(corners, snapped, 1.0 / (1 << subpixel_bits));
  for (const Vertex* corner : corners) {
    const Loose& inverse_w = corner->screen.inverse_w;
    triangle.w_error = std::max(triangle.w_error, static_cast<float>(inverse_w.error / inverse_w.value));
  }
}

}  // namespace

bool set_up_triangle(const Corners& corners, const Polygon& polygon, const Viewport& viewport, Cull cull,
                     Triangle& triangle) {
  const Size target = viewport.size;
  if (polygon.count < 3) return false;
  triangle.bounds = polygon.points[0].pixels;
  for (const ScreenPoint& point : polygon.corners()) triangle.bounds.include(point.pixels);
  if (triangle.bounds.left > triangle.bounds.right || triangle.bounds.top > triangle.bounds.bottom)
    return false;
  const auto& [a, b, c] = corners;
  if (a->identity == b->identity || b->identity == c->identity || c->identity == a->identity) return false;

  const Loose area = doubled_area(polygon, &ScreenPoint::snapped);
  if (area.value == 0 && area.error == 0) return false;
  triangle.facing = std::abs(area.value) <= area.error ? Facing::either
                    : area.value < 0                   ? Facing::front
                                                       : Facing::back;
  if (cull != Cull::none && triangle.facing == (cull == Cull::front ? Facing::front : Facing::back))
    return false;

  const Extent extent(polygon);
  const std::array<Homogeneous, 3> points = {homogeneous(*a, target), homogeneous(*b, target),
                                             homogeneous(*c, target)};
  const Plane first = line_through(points[1], points[2]);
  const double volume =
      first.per_x * points[0][0] + first.per_y * points[0][1] + first.constant * points[0][2];
  triangle.leaves_depth_range = false;
  for (int i = 0; i < 3; ++i) {
    const int from = (i + 1) % 3;
    const int to = (i + 2) % 3;
    const Plane line = line_through(points[from], points[to]);
    triangle.edges[i] =
        edge_between(*corners[from], *corners[to], line, area.value < 0 ? -1 : 1, extent, triangle.facing);
    triangle.weights[i] = scaled(line, 1 / volume);
    triangle.w[i] = static_cast<float>(points[i][2]);
    triangle.leaves_depth_range = triangle.leaves_depth_range || !corners[i]->within_depth;
  }
  if (is_small_and_misses(triangle)) return false;
  set_up_shift(polygon, extent, target, triangle);
  set_up_placements(corners, viewport.subpixel_bits, triangle);
  triangle.depth = screen_value(triangle, {a->clip[2].value, b->clip[2].value, c->clip[2].value}, polygon,
                                &ScreenPoint::depth);
  triangle.inverse_w = screen_value(triangle, {1, 1, 1}, polygon, &ScreenPoint::inverse_w);
  return true;
}

}  // namespace assay::envelope
