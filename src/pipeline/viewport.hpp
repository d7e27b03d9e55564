// Clip space to the sub-pixel grid.
#pragma once

#include "image/image.hpp"
#include "number/vec.hpp"
#include "pipeline/nvidia/viewport_unit.hpp"

namespace assay {

inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

/// Triangles are clipped this many pixels from the target's centre. Edges then span less than 2^23
/// sub-pixels, so that an edge function changes by less than 2^30 across a tile.
inline constexpr float guard_band_pixels = 16'000;

/// Signed, in sub-pixels from the top left.
template <Exact F>
struct GridPoint {
  Word<F> x;
  Word<F> y;
};

template <Exact F>
struct ScreenPosition {
  GridPoint<F> point;
  F depth;
  F inverse_w;
};

struct Viewport {
  Vec2<float> half_size;
  Vec2<float> guard_band;  // as a multiple of w
  Profile profile;

  Viewport(Size size, Profile arithmetic)
      : half_size{static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2},
        guard_band{guard_band_pixels / half_size.x, guard_band_pixels / half_size.y},
        profile(arithmetic) {}

  static constexpr int plane_count = 6;

  /// Negative outside a clipping plane: near, far, then the guard band.
  template <class T>
  [[nodiscard]] ASSAY_INLINE T distance_inside(int plane, const Vec4<T>& p) const {
    switch (plane) {
      case 0: return p.z;
      case 1: return p.w - p.z;
      case 2: return p.w * guard_band.x + p.x;
      case 3: return p.w * guard_band.x - p.x;
      case 4: return p.w * guard_band.y + p.y;
      default: return p.w * guard_band.y - p.y;
    }
  }

  /// A bit for each plane that the position is not inside, and one more unless w is positive and finite.
  template <Exact F>
  [[nodiscard]] ASSAY_INLINE Word<F> outcode(const Vec4<F>& p) const {
    Word<F> code = select(p.w >= 0x1p-126F && p.w < infinity, Word<F>(0U), Word<F>(1U << plane_count));
    ASSAY_UNROLL
    for (int plane = 0; plane < plane_count; ++plane) {
      code = code | select(distance_inside(plane, p) >= 0.0F, Word<F>(0U), Word<F>(1U << plane));
    }
    return code;
  }

  /// Meaningful for a position that is inside every plane.
  template <Exact F>
  [[nodiscard]] ASSAY_INLINE ScreenPosition<F> project(const Vec4<F>& p) const {
    const F inverse_w = 1.0F / p.w;
    const auto snapped = [&](F clip, float scale, float centre) ASSAY_INLINE_LAMBDA {
      const F pixels = profile == Profile::nvidia ? nvidia::to_screen(clip, inverse_w, scale, centre)
                                                  : clip / p.w * scale + centre;
      return round_to_int(pixels * static_cast<float>(subpixels));
    };
    return {{snapped(p.x, half_size.x, half_size.x), snapped(p.y, -half_size.y, half_size.y)},
            p.z * inverse_w,
            inverse_w};
  }
};

}  // namespace assay
