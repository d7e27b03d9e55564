// Hardware that works in fixed point, done exactly in binary32. The units in this folder are fitted to
// measurements of NVIDIA GPUs; docs/gpus.md says how well each agrees.
#pragma once

#include "number/scalar.hpp"

namespace assay::nvidia {

/// floor(a·b + c) of the unrounded sum, where c is 0 or ½ and the result is below 2^23 in magnitude.
template <Exact F>
ASSAY_INLINE F floor_of_product(F a, float b, float c) {
  const F guess = floor(fma(a, F(b), F(c)));
  return select(fma(a, F(b), c - guess) < 0.0F, guess - 1.0F, guess);
}

/// The greatest power of two that is at most |x|. Denormals give 0, and NaN gives infinity.
template <Exact F>
ASSAY_INLINE F binade(F x) {
  return from_bits(to_bits(x) & 0x7f800000U);
}

/// 1 / power, for a power of two from 2^-126 to 2^126.
template <Exact F>
ASSAY_INLINE F inverse_of_power(F power) {
  return from_bits(Word<F>(0x7f000000U) - to_bits(power));
}

inline constexpr float least_normal_half = 0x1p-14F;

enum class Rounding : std::uint8_t { toward_zero, nearest_even, nearest_away };

/// To the precision of binary16, denormals included. The range is not limited.
template <Rounding rounding, Exact F>
ASSAY_INLINE F to_half_precision(F x) {
  const F scale = smaller(larger(binade(x), F(least_normal_half)), F(0x1p100F)) * 0x1p-10F;
  const F steps = x * inverse_of_power(scale);
  if constexpr (rounding == Rounding::nearest_even) return round_even(steps) * scale;
  if constexpr (rounding == Rounding::nearest_away) return (trunc(steps + steps) - trunc(steps)) * scale;
  return trunc(steps) * scale;
}

}  // namespace assay::nvidia
