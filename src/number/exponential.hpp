// exp, log and pow, with the same bits on every CPU. Errors are the worst that tests/number finds
// against MPFR.
#pragma once

#include "number/extended.hpp"

namespace assay {
namespace detail {

inline constexpr float ln2_high = 0.693147182F;
inline constexpr float ln2_low = -1.90465421e-09F;

/// x·2^n for a whole n within ±252. Two steps, so that only the second can round.
template <Exact F>
ASSAY_INLINE F scale_by_power_of_two(F x, F n) {
  const Word<F> biased = round_to_int(n) + 254U;
  const Word<F> half = biased >> 1;
  return x * from_bits(half << 23) * from_bits((biased - half) << 23);
}

/// 2^f for |f| ≤ ½.
template <Exact F>
ASSAY_INLINE F exp2_of_fraction(F f) {
  return polynomial(f, 1.0F, 0.693147182F, 0.240226477F, 0.0555035956F, 0.00961849932F, 0.00133909704F,
                    0.000153293106F);
}

/// e^x = 2^n·(1 + excess), for |x| ≤ 170.
template <Exact F>
struct ReducedExp {
  F n;
  Extended<F> excess;

  ASSAY_INLINE explicit ReducedExp(F x) : n(round_even(x * 1.44269502F)) {
    const F r = fma(n, F(-ln2_high), x);
    const F r_low = n * -ln2_low;
    const F rest =
        r * r * polynomial(r, 0.49999997F, 0.16666542F, 0.0416674279F, 0.00836687349F, 0.00138721941F);
    excess = {r, rest + fma(r_low, r, r_low)};
  }
};

/// log2 of a positive finite x, to about 29 bits. `low` may reach 1% of `high`.
template <Exact F>
ASSAY_INLINE Extended<F> extended_log2(F x) {
  Word<F> bits = to_bits(x);
  if (const Mask<F> denormal = x < 0x1p-126F; any(denormal)) {
    bits = select(denormal, to_bits(x * 0x1p24F) - (24U << 23), bits);
  }
  // x = 2^exponent·(1 + f), with 1 + f between √½ and √2.
  const Word<F> exponent_bits = (bits - 0x3f3504f3U) & 0xff800000U;
  const F exponent = from_int(exponent_bits) * 0x1p-23F;
  const F f = from_bits(bits - exponent_bits) - 1.0F;
  // ln(1 + f) = 2·atanh(s), for s = f / (2 + f).
  const F inverse = 1.0F / (f + 2.0F);
  const F s = f * inverse;
  const F s_low = fma(-s, f, fma(s, F(-2.0F), f)) * inverse;
  const F z = s * s;
  constexpr float scale = 2.88539004F;  // 2 / ln 2
  const F first = s * scale;
  const F small = fma(s_low, fma(z, F(scale), F(scale)), fma(s, F(scale), -first));
  const F rest =
      fma(s, polynomial(z, 3.85192607e-08F, 0.961796701F, 0.577078879F, 0.411921769F, 0.336612225F), small);
  const auto total = Extended<F>::ordered_sum(exponent, first);
  return {total.high, total.low + rest};
}

template <Exact F>
ASSAY_INLINE F log2_to_log(const Extended<F>& x) {
  return fma(x.high, F(ln2_high), fma(x.low, F(ln2_high), x.high * ln2_low));
}

/// `result`, unless x is zero, negative, infinite or NaN.
template <Exact F>
ASSAY_INLINE F with_log_limits(F x, F result) {
  return select(x > 0.0F, select(x == infinity, x, result),
                select(x == 0.0F, F(-infinity), F(canonical_nan)));
}

}  // namespace detail

/// Worst error 0.83 ULP, for every x.
template <Exact F>
ASSAY_INLINE F exp2(F x) {
  x = smaller(F(160.0F), larger(F(-160.0F), x));
  const F n = round_even(x);
  return detail::scale_by_power_of_two(detail::exp2_of_fraction(x - n), n);
}

/// Worst error 1.00 ULP, for every x.
template <Exact F>
ASSAY_INLINE F exp(F x) {
  const detail::ReducedExp<F> reduced(smaller(F(110.0F), larger(F(-110.0F), x)));
  return detail::scale_by_power_of_two(1.0F + reduced.excess.rounded(), reduced.n);
}

/// Worst error 0.52 ULP, for every x.
template <Exact F>
ASSAY_INLINE F log2(F x) {
  return detail::with_log_limits(x, detail::extended_log2(x).rounded());
}

/// Worst error 0.52 ULP, for every x.
template <Exact F>
ASSAY_INLINE F log(F x) {
  return detail::with_log_limits(x, detail::log2_to_log(detail::extended_log2(x)));
}

/// Worst error 0.94 ULP where |y| ≤ 32, and 1.04 ULP for x within 0.7 to 1.3 and results within 2^±24.
/// Its limits are those of exp2(y·log2 x), as on GPUs: a negative x, 0^0 and 1^∞ give NaN.
template <Exact F>
ASSAY_INLINE F pow(F x, Like<F> y) {
  const detail::Extended<F> logarithm = detail::extended_log2(x);
  const F high = y * logarithm.high;
  const F low = fma(y, logarithm.low, fma(y, logarithm.high, -high));
  const F n = round_even(high + low);
  const F result = detail::scale_by_power_of_two(detail::exp2_of_fraction((high - n) + low), n);
  const Mask<F> ordinary = x > 0.0F && x < infinity && abs(high) < 200.0F;
  if (all(ordinary)) return result;
  const F limit = y * detail::with_log_limits(x, logarithm.high);
  return select(ordinary, result,
                select(limit > 0.0F, F(infinity), select(limit < 0.0F, F(0.0F), F(canonical_nan))));
}

}  // namespace assay
