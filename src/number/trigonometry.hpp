// Circular functions and their inverses, with the same bits on every CPU. Errors are the worst that
// tests/number finds against MPFR.
#pragma once

#include "number/extended.hpp"

namespace assay {
namespace detail {

inline constexpr float half_pi_high = 1.57079637F;
inline constexpr float half_pi_middle = -4.37113883e-08F;
inline constexpr float half_pi_low = -1.71509942e-15F;

/// x = quadrant·π/2 + r, with |r| about π/4 at most.
template <Exact F>
struct ReducedAngle {
  F turns;
  F coarse;  // x - turns·half_pi_high, which is exact
  F r;
  Word<F> quadrant;

  ASSAY_INLINE explicit ReducedAngle(F x)
      : turns(round_even(x * 0.636619772F)), coarse(fma(turns, F(-half_pi_high), x)) {
    // Far outside the domain the angle is lost, but the result must stay bounded and repeatable.
    r = smaller(F(1.0F),
                larger(F(-1.0F), fma(turns, F(-half_pi_low), fma(turns, F(-half_pi_middle), coarse))));
    quadrant = round_to_int(smaller(larger(turns, F(-0x1p30F)), F(0x1p30F)));
  }

  /// (sin r - r) / r and cos r - 1, over r².
  [[nodiscard]] ASSAY_INLINE F sine_series() const {
    return polynomial(r * r, -0.166666538F, 0.00833210163F, -0.000195067973F);
  }
  [[nodiscard]] ASSAY_INLINE F cosine_series() const {
    return polynomial(r * r, -0.5F, 0.0416666456F, -0.00138873013F, 2.44306648e-05F);
  }

  /// The sine of the angle, advanced by some quarter turns.
  [[nodiscard]] ASSAY_INLINE F sine(std::uint32_t advance) const {
    const Word<F> q = quadrant + advance;
    const F z = r * r;
    const F value = select((q & 1U) == 0U, fma(sine_series(), z * r, r), fma(cosine_series(), z, F(1.0F)));
    return from_bits(to_bits(value) ^ ((q & 2U) << 30));
  }
};

/// asin x for 0 ≤ x ≤ ½, or else acos x / 2.
template <Exact F>
ASSAY_INLINE Extended<F> reduced_asin(F x) {
  const Mask<F> large = x > 0.5F;
  const F z = select(large, fma(x, F(-0.5F), F(0.5F)), x * x);
  const auto t = Extended<F>::choose(large, Extended<F>{z}.root(), {x});
  const F series = polynomial(z, 0.166667536F, 0.0749525204F, 0.0454760417F, 0.0241520926F, 0.0422117971F);
  return {t.high, fma(t.high * z, series, t.low)};
}

/// quarters·π/2 + sign·angle, where the first term is zero or the larger.
template <Exact F>
ASSAY_INLINE F from_quarter_turns(F quarters, F sign, const Extended<F>& angle) {
  const auto total = Extended<F>::ordered_sum(quarters * half_pi_high, sign * angle.high);
  return total.high + fma(sign, angle.low, fma(quarters, F(half_pi_middle), total.low));
}

}  // namespace detail

/// Worst error 1.46 ULP for |x| ≤ 100,000. The angle is lost beyond 10^7.
template <Exact F>
ASSAY_INLINE F sin(F x) {
  return detail::ReducedAngle<F>(x).sine(0);
}

/// Worst error 1.49 ULP for |x| ≤ 100,000. The angle is lost beyond 10^7.
template <Exact F>
ASSAY_INLINE F cos(F x) {
  return detail::ReducedAngle<F>(x).sine(1);
}

/// Worst error 1.56 ULP for |x| ≤ 100,000.
template <Exact F>
F tan(F x) {
  using Pair = detail::Extended<F>;
  const detail::ReducedAngle<F> angle(x);
  const F r = angle.r;
  const Pair exact =
      Pair{angle.coarse} + Pair{-angle.turns} * Pair{detail::half_pi_middle, detail::half_pi_low};
  const F r_low = (exact.high - r) + exact.low;
  const F cosine_rest = r * r * angle.cosine_series();
  const Pair sine = Pair::ordered_sum(r, fma(r * r * r, angle.sine_series(), fma(r_low, cosine_rest, r_low)));
  const Pair cosine = Pair::ordered_sum(1.0F, fma(-r_low, r, cosine_rest));
  const Mask<F> even = (angle.quadrant & 1U) == 0U;
  return (Pair::choose(even, sine, -cosine) / Pair::choose(even, cosine, sine)).rounded();
}

/// Worst error 0.69 ULP; NaN outside [-1, 1].
template <Exact F>
F asin(F x) {
  const Mask<F> large = abs(x) > 0.5F;
  const F angle = detail::from_quarter_turns(select(large, F(1.0F), F(0.0F)),
                                             select(large, F(-2.0F), F(1.0F)), detail::reduced_asin(abs(x)));
  return detail::with_sign_of(angle, x);
}

/// Worst error 0.65 ULP; NaN outside [-1, 1].
template <Exact F>
F acos(F x) {
  const Mask<F> large = abs(x) > 0.5F;
  const F sign = detail::with_sign_of(F(1.0F), x);
  return detail::from_quarter_turns(select(large, 1.0F - sign, F(1.0F)), select(large, sign + sign, -sign),
                                    detail::reduced_asin(abs(x)));
}

/// GLSL's atan(y, x). Worst error 1.09 ULP, unless both are below 2^-100. Zeros and infinities are as in C.
template <Exact F>
F atan2(F y, Like<F> x) {
  const Mask<F> steep = abs(y) > abs(x);
  const F shorter = select(steep, abs(x), abs(y));
  const F longer = select(steep, abs(y), abs(x));
  const F t = select(shorter == longer, select(longer == 0.0F, F(0.0F), F(1.0F)), shorter / longer);
  const F t_low =
      select(longer < infinity && longer > 0.0F && t > 0x1p-12F, fma(-t, longer, shorter) / longer, F(0.0F));
  const F z = t * t;
  const F series = detail::polynomial(z, -0.333331525F, 0.199937686F, -0.142110243F, 0.106658928F,
                                      -0.0755199343F, 0.0432094261F, -0.0163665209F, 0.00292035984F);
  const detail::Extended<F> angle{t, fma(t * z, series, t_low * fma(z, F(-0.5F), F(1.0F)))};
  const F side = detail::with_sign_of(F(1.0F), x);
  return detail::with_sign_of(
      detail::from_quarter_turns(select(steep, F(1.0F), 1.0F - side), select(steep, -side, side), angle), y);
}

/// Worst error 1.12 ULP, for every x.
template <Exact F>
F atan(F x) {
  return atan2(x, 1.0F);
}

}  // namespace assay
