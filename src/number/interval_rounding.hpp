// Sums and products rounded down or up, as IEEE 754 defines them. AVX-512 has an instruction for each.
// Elsewhere they are made from rounding to nearest, with the same bits.
#pragma once

#include "number/native.hpp"

namespace assay::rounding {

#if defined(ASSAY_HWY_TARGET) && HWY_TARGET == HWY_AVX3

inline constexpr bool in_hardware = true;

inline constexpr int downward = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC;
inline constexpr int upward = _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC;
using Raw = decltype(Native::raw);

/// Rounding down would make x - x a negative zero, which a bit cast can see.
ASSAY_INLINE Native sum_down(Native a, Native b) {
  return Native(Raw{_mm512_add_round_ps(a.raw.raw, b.raw.raw, downward)}) + 0.0F;
}
ASSAY_INLINE Native sum_up(Native a, Native b) {
  return Raw{_mm512_add_round_ps(a.raw.raw, b.raw.raw, upward)};
}
ASSAY_INLINE Native product_down(Native a, Native b) {
  return Raw{_mm512_mul_round_ps(a.raw.raw, b.raw.raw, downward)};
}
ASSAY_INLINE Native product_up(Native a, Native b) {
  return Raw{_mm512_mul_round_ps(a.raw.raw, b.raw.raw, upward)};
}

#else

inline constexpr bool in_hardware = false;

/// The next float down, or up, where the mask holds. There x is not +0.
ASSAY_INLINE Native previous_where(Mask<Native> mask, Native x) {
  return from_bits(to_bits(x) + opposite_sign_where(mask, to_bits(x)));
}
ASSAY_INLINE Native next_where(Mask<Native> mask, Native x) {
  return from_bits(to_bits(x) - opposite_sign_where(mask, to_bits(x)));
}
/// From -0, which is what an error too small for a float leaves, to minus infinity.
ASSAY_INLINE Mask<Native> is_negative(Native error) { return signed_less(to_bits(error), 0xff800001U); }

// Taking the larger operand off the sum is exact, so one of the two tests sees any rounding.
ASSAY_INLINE Native sum_down(Native a, Native b) {
  const Native sum = a + b;
  return previous_where(sum - a > b || sum - b > a, sum) + 0.0F;
}
ASSAY_INLINE Native sum_up(Native a, Native b) {
  const Native sum = a + b;
  return next_where(sum - a < b || sum - b < a, sum);
}
ASSAY_INLINE Native product_down(Native a, Native b) {
  const Native product = a * b;
  return previous_where(is_negative(fma(a, b, -product)), product);
}
ASSAY_INLINE Native product_up(Native a, Native b) {
  const Native product = a * b;
  const Word<Native> not_zero = to_bits(product) | 1U;
  return from_bits(to_bits(product) - opposite_sign_where(is_negative(fma(-a, b, product)), not_zero));
}

#endif

}  // namespace assay::rounding
