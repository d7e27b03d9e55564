// What the transcendental functions share: polynomials, and arithmetic with twice the precision.
// Their coefficients are minimax fits, rounded to binary32 one at a time.
#pragma once

#include "number/scalar.hpp"

namespace assay::detail {

/// c0 + c1·x + c2·x² + ...
template <Exact F>
ASSAY_INLINE F polynomial(F x, float c0, auto... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, higher...), x, F(c0));
  }
}

/// `magnitude`, which is not negative, with the sign bit of `x`.
template <Exact F>
ASSAY_INLINE F with_sign_of(F magnitude, F x) {
  return from_bits(to_bits(magnitude) ^ (to_bits(x) & 0x80000000U));
}

/// The unevaluated sum of a value and a much smaller one.
template <Exact F>
struct Extended {
  F high;
  F low = 0.0F;

  [[nodiscard]] ASSAY_INLINE F rounded() const { return high + low; }

  ASSAY_INLINE static Extended sum(F a, F b) {
    const F total = a + b;
    const F b_part = total - a;
    return {total, (a - (total - b_part)) + (b - b_part)};
  }
  /// Cheaper, for |a| ≥ |b| or a = 0.
  ASSAY_INLINE static Extended ordered_sum(F a, F b) {
    const F total = a + b;
    return {total, (a - total) + b};
  }

  ASSAY_INLINE friend Extended operator-(const Extended& a) { return {-a.high, -a.low}; }
  ASSAY_INLINE friend Extended operator+(const Extended& a, const Extended& b) {
    const Extended total = sum(a.high, b.high);
    return ordered_sum(total.high, total.low + (a.low + b.low));
  }
  ASSAY_INLINE friend Extended operator*(const Extended& a, const Extended& b) {
    const F product = a.high * b.high;
    return {product, fma(a.high, b.low, fma(a.low, b.high, fma(a.high, b.high, -product)))};
  }
  ASSAY_INLINE friend Extended operator/(const Extended& a, const Extended& b) {
    const F quotient = a.high / b.high;
    return {quotient, (fma(-quotient, b.high, a.high) + fma(-quotient, b.low, a.low)) / b.high};
  }
  [[nodiscard]] ASSAY_INLINE Extended root() const {
    const F first = sqrt(high);
    return {first, select(first == 0.0F, F(0.0F), (fma(-first, first, high) + low) / (first + first))};
  }
  ASSAY_INLINE static Extended choose(const Mask<F>& mask, const Extended& yes, const Extended& no) {
    return {select(mask, yes.high, no.high), select(mask, yes.low, no.low)};
  }
};

}  // namespace assay::detail
