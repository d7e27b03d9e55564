#include "pipeline/envelope/vertex.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "pipeline/envelope/precision.hpp"

namespace assay::envelope {
namespace {

constexpr double float_step = 0x1p-23;
constexpr int clip_planes = 6;

/// Positive inside: left, right, bottom, top, far, near.
Loose plane_distance(const ClipPoint& point, int plane) {
  const Loose& along = point[plane / 2];
  if (plane == 5) return along;
  const bool is_lower = plane == 0 || plane == 2;
  return {point[3].value + (is_lower ? along.value : -along.value), point[3].error + along.error};
}

/// Negative if the point is surely outside.
double room(const ClipPoint& point, int plane) {
  const Loose distance = plane_distance(point, plane);
  return distance.value + distance.error;
}

/// std::floor is a call on CPUs without SSE4. Anything this far out is past every target.
double whole_below(double x) {
  const auto whole = static_cast<double>(static_cast<std::int64_t>(std::min(std::max(-0x1p60, x), 0x1p60)));
  return whole - static_cast<double>(whole > x);
}
double whole_above(double x) { return -whole_below(-x); }

/// Needs a w that is surely positive. The division and the viewport transform are in binary32.
ScreenPoint project(const ClipPoint& point, const Viewport& viewport, bool is_clipped) {
  const double inverse_w = 1 / point[3].value;
  const double most_inverse_w = 1 / (point[3].value - point[3].error);
  const auto divide = [&](const Loose& part) {
    const double ratio = part.value * inverse_w;
    return Loose{ratio, (part.error + std::abs(ratio) * point[3].error) * most_inverse_w +
                            3 * float_step * std::abs(ratio)};
  };
  ScreenPoint screen{.depth = divide(point[2]), .inverse_w = divide({1, 0})};
  const double steps = 1 << viewport.subpixel_bits;
  const double step = 1 / steps;
  for (int axis = 0; axis < 2; ++axis) {
    const double size = axis == 0 ? viewport.size.width : viewport.size.height;
    const double half = size / 2;
    const Loose ratio = divide(point[axis]);
    const Loose exact = {half + half * (axis == 0 ? ratio.value : -ratio.value),
                         half * (ratio.error + float_step)};
    const double first = whole_above((exact.value - exact.error) * steps - rounding_reach);
    const double last = whole_below((exact.value + exact.error) * steps + rounding_reach);
    screen.exact[axis] = exact;
    screen.snapped[axis] = is_clipped ? Loose{exact.value, exact.error + rounding_reach * step}
                                      : Loose{(first + last) * step / 2, (last - first) * step / 2};
    const auto [middle, error] = screen.snapped[axis];
    (axis == 0 ? screen.pixels.left : screen.pixels.top) =
        static_cast<std::int16_t>(std::clamp(whole_above(middle - error - 0.5), 0.0, size));
    (axis == 0 ? screen.pixels.right : screen.pixels.bottom) =
        static_cast<std::int16_t>(std::clamp(whole_below(middle + error - 0.5), -1.0, size - 1));
  }
  return screen;
}

ClipPoint point_between(const ClipPoint& a, const ClipPoint& b, double t) {
  ClipPoint point;
  for (int i = 0; i < 4; ++i) {
    const double rounding = float_step * (std::abs(a[i].value) + std::abs(b[i].value));
    point[i] = {std::lerp(a[i].value, b[i].value, t), std::lerp(a[i].error, b[i].error, t) + rounding};
  }
  return point;
}

}  // namespace

Vertex::Vertex(const std::array<Range, 4>& position, const Viewport& viewport) : bounded(true) {
  for (int i = 0; i < 4; ++i) {
    const double low = position[i].low;
    const double high = position[i].high;
    clip[i] = {(low + high) / 2, (high - low) / 2};
    bounded = bounded && std::isfinite(clip[i].error);
    // Adding zero makes -0 and 0 the same.
    const Range ends = {position[i].low + 0.0F, position[i].high + 0.0F};
    identity = (std::rotl(identity, 29) ^ std::bit_cast<std::uint64_t>(ends)) * 0x9e3779b97f4a7c15U;
  }
  const auto is_within = [&](int plane) {
    return plane_distance(clip, plane).value >= plane_distance(clip, plane).error;
  };
  // A sky box sets z to w itself.
  const bool on_far_plane = clip[2].value == clip[3].value && clip[2].error == clip[3].error;
  within_depth = bounded && clip[3].value > clip[3].error && (is_within(4) || on_far_plane) && is_within(5);
  inside = within_depth && is_within(0) && is_within(1) && is_within(2) && is_within(3);
  if (inside) screen = project(clip, viewport, false);
  for (int plane = 0; plane < clip_planes && !inside; ++plane)
    outside |= (room(clip, plane) < 0 ? 1 : 0) << plane;
}

bool surely_misses(const Corners& corners) {
  const auto& [a, b, c] = corners;
  if (!(a->inside && b->inside && c->inside))
    return (a->outside & b->outside & c->outside) != 0 && a->bounded && b->bounded && c->bounded;
  PixelBounds pixels = a->screen.pixels;
  pixels.include(b->screen.pixels);
  pixels.include(c->screen.pixels);
  return pixels.left > pixels.right || pixels.top > pixels.bottom;
}

void clip_triangle(const Corners& corners, const Viewport& viewport, Polygon& polygon) {
  polygon.count = 0;
  polygon.bounded = std::ranges::all_of(corners, [](const Vertex* vertex) { return vertex->bounded; });
  if (!polygon.bounded) return;
  if (std::ranges::all_of(corners, [](const Vertex* vertex) { return vertex->inside; })) {
    for (const Vertex* vertex : corners) polygon.points[polygon.count++] = vertex->screen;
    return;
  }

  std::array<ClipPoint, Polygon::most_corners> points = {corners[0]->clip, corners[1]->clip,
                                                         corners[2]->clip};
  int count = 3;
  for (int plane = 0; plane < clip_planes && count > 0; ++plane) {
    // Whatever may be inside is kept.
    const auto is_kept = [&](const ClipPoint& point) { return room(point, plane) >= 0; };
    if (std::all_of(points.begin(), points.begin() + count, is_kept)) continue;
    const auto before = points;
    const int count_before = std::exchange(count, 0);
    for (int i = 0; i < count_before && count + 2 <= Polygon::most_corners; ++i) {
      const ClipPoint& a = before[i];
      const ClipPoint& b = before[(i + 1) % count_before];
      if (is_kept(a)) points[count++] = a;
      if (is_kept(a) != is_kept(b))
        points[count++] = point_between(a, b, room(a, plane) / (room(a, plane) - room(b, plane)));
    }
  }
  for (const ClipPoint& point : std::span(points).first(count)) {
    // Shaders get rid of a triangle by putting all of it at the origin.
    if (point[3].value == 0 && point[3].error == 0) continue;
    polygon.bounded = polygon.bounded && point[3].value > point[3].error;
    if (polygon.bounded) polygon.points[polygon.count++] = project(point, viewport, true);
  }
}

}  // namespace assay::envelope
