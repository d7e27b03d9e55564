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
template <class F>
ASSAY_INLINE Vec2<F> lattice_values(const Word<F>& x, const Word<F>& y) {
  const Word<F> bits = hash((x & 127U) + (y & 255U) * 128U + 1U) ^ (((x >> 7) & 1U) * 0xffffffffU);
  return {from_int(bits & 0xffffU), from_int(bits >> 16)};
}

/// Two independent values in [-1, 1], with a mean of zero.
template <class F>
Vec2<F> value_noise(const Vec2<F>& p) {
  const Vec2<F> cell{floor(p.x), floor(p.y)};
  const Vec2<F> weight{ease(p.x - cell.x), ease(p.y - cell.y)};
  const Word<F> x = to_int(cell.x);
  const Word<F> y = to_int(cell.y);
  const Vec2<F> upper = mix(lattice_values<F>(x, y), lattice_values<F>(x + 1U, y), weight.x);
  const Vec2<F> lower = mix(lattice_values<F>(x, y + 1U), lattice_values<F>(x + 1U, y + 1U), weight.x);
  return (mix(upper, lower, weight.y) - 32767.5F) * 0x1p-15F;
}

}  // namespace assay
