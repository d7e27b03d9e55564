// Triangles on the sub-pixel grid, one in each lane.
#pragma once

#include <utility>

#include "pipeline/draw_job.hpp"
#include "pipeline/tile_bins.hpp"
#include "pipeline/viewport.hpp"

namespace assay {

/// Twice the area, rounded once; positive if a, b, c run clockwise in the image.
template <Exact F>
ASSAY_INLINE F doubled_area(const GridPoint<F>& a, const GridPoint<F>& b, const GridPoint<F>& c) {
  const GridPoint<F> u{b.x - a.x, b.y - a.y};
  const GridPoint<F> v{c.x - a.x, c.y - a.y};
  // It takes 48 bits. Words give the low 32 exactly and floats the high 24 nearly, so the 8 in both mend
  // those.
  const Word<F> low = u.x * v.y - v.x * u.y;
  const Word<F> guess =
      round_to_int((from_int(u.x) * from_int(v.y) - from_int(v.x) * from_int(u.y)) * 0x1p-24F);
  const Word<F> high = guess + (((low >> 24) - guess + 128U) & 255U) - 128U;
  return from_int(high) * 0x1p24F + from_int(low & 0xffffffU);
}

template <Exact F>
struct Triangles {
  static constexpr std::uint32_t front_facing_bit = 1U << 31;

  /// From the vertex that flat varyings come from. Clockwise, once `orient` has run.
  std::array<GridPoint<F>, 3> corners;
  /// The corners' vertices in the chunk, in the low 16 bits. Above those, the first has the triangle's number
  /// before clipping, and front_facing_bit.
  std::array<Word<F>, 3> vertices;

  [[nodiscard]] ASSAY_INLINE std::uint16_t vertex(std::size_t lane, int corner) const {
    return static_cast<std::uint16_t>(lane_of<std::uint32_t>(vertices[corner], lane));
  }
  [[nodiscard]] std::uint32_t number(std::size_t lane) const {
    return (lane_of<std::uint32_t>(vertices[0], lane) & ~front_facing_bit) >> 16;
  }
  [[nodiscard]] ASSAY_INLINE bool front_facing(std::size_t lane) const {
    return (lane_of<std::uint32_t>(vertices[0], lane) & front_facing_bit) != 0;
  }

  /// Turns them clockwise, and gives those that have an area and are not culled.
  ASSAY_INLINE Mask<F> orient(Cull cull) {
    const F area = doubled_area(corners[0], corners[1], corners[2]);
    const Mask<F> front = area < 0.0F;
    const auto exchange = [&](Word<F>& a, Word<F>& b) ASSAY_INLINE_LAMBDA {
      b = select(front, std::exchange(a, select(front, b, a)), b);
    };
    exchange(corners[1].x, corners[2].x);
    exchange(corners[1].y, corners[2].y);
    exchange(vertices[1], vertices[2]);
    vertices[0] = select(front, vertices[0] | front_facing_bit, vertices[0]);
    return cull == Cull::back ? front : cull == Cull::front ? area > 0.0F : area != 0.0F;
  }

  /// Of the pixel centres within `rect` that they may cover. Where there are none, they are back to front.
  [[nodiscard]] ASSAY_INLINE Bounds<F> bounds(const Rect& rect) const {
    const auto along = [&](Word<F> GridPoint<F>::* axis, int first, int end) ASSAY_INLINE_LAMBDA {
      const Vec3<F> at =
          make_vec<F, 3>([&](int i) ASSAY_INLINE_LAMBDA { return from_int(corners[i].*axis); });
      const F low = ceil(smaller(smaller(at.x, at.y), at.z) * (1.0F / subpixels) - 0.5F);
      const F high = floor(larger(larger(at.x, at.y), at.z) * (1.0F / subpixels) - 0.5F);
      return Vec2<F>{larger(low, F(static_cast<float>(first))),
                     smaller(high, F(static_cast<float>(end - 1)))};
    };
    const Vec2<F> columns = along(&GridPoint<F>::x, rect.left, rect.right);
    const Vec2<F> rows = along(&GridPoint<F>::y, rect.top, rect.bottom);
    return {columns.x, rows.x, columns.y, rows.y};
  }
};

}  // namespace assay
