// Smooth noise from an integer hash, on which every CPU and GPU agrees.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

/// The noise repeats after this many cells, so a scrolling offset can wrap without a jump.
inline constexpr float noise_period = 256;

/// smoothstep(0, 1, t) for t in [0, 1], without the division.
template <class F>
ASSAY_INLINE F ease(const F& t) {
  return t * t * (3.0F - 2.0F * t);
}

/// The second half of a row is the first one negated, so the mean of each row is exactly zero.
template <class W>
ASSAY_INLINE W lattice_bits(const W& x, const W& y) {
  return hash((x & 127U) + (y & 255U) * 128U + 1U) ^ (((x >> 7) & 1U) * 0xffffffffU);
}

/// Two independent values in [-1, 1], with a mean of zero.
template <class F>
Vec2<F> value_noise(const Vec2<F>& p) {
  const Vec2<F> cell{floor(p.x), floor(p.y)};
  const Vec2<F> weight{ease(p.x - cell.x), ease(p.y - cell.y)};
  const std::array<Word<F>, 4> bits =
      at_cell_corners(to_int(cell.x), to_int(cell.y),
                      [](const auto& x, const auto& y) ASSAY_INLINE_LAMBDA { return lattice_bits(x, y); });
  const auto values = [&](int corner) ASSAY_INLINE_LAMBDA {
    return Vec2<F>{from_int(bits[corner] & 0xffffU), from_int(bits[corner] >> 16)};
  };
  const Vec2<F> upper = mix(values(0), values(1), weight.x);
  const Vec2<F> lower = mix(values(2), values(3), weight.x);
  return (mix(upper, lower, weight.y) - 32767.5F) * 0x1p-15F;
}

}  // namespace assay
