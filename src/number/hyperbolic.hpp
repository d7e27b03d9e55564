// Hyperbolic functions and their inverses, with the same bits on every CPU. Errors are the worst that
// tests/number finds against MPFR, over every x.
#pragma once

#include "number/exponential.hpp"

namespace assay {
namespace detail {

/// e^x - 1, for 0 ≤ x ≤ 40.
template <Exact F>
Extended<F> extended_expm1(F x) {
  const ReducedExp<F> reduced(x);
  const F scale = scale_by_power_of_two(F(1.0F), reduced.n);
  return Extended<F>::sum(scale, -1.0F) +
         Extended<F>{reduced.excess.high * scale, reduced.excess.low * scale};
}

/// ln(1 + x), for a finite x ≥ 0.
template <Exact F>
F log1p_of_extended(Extended<F> x) {
  const Extended<F> total = Extended<F>{1.0F} + x;
  const Extended<F> logarithm = extended_log2(total.high);
  const F result =
      log2_to_log<F>({logarithm.high, fma(total.low / total.high, F(1.44269502F), logarithm.low)});
  return select(x.high < 0x1p-13F, x.high + fma(x.high * x.high, F(-0.5F), x.low), result);
}

/// `near` up to x = 10; beyond it e^x / 2, which overflows later than e^x.
template <Exact F>
F or_half_exp(F x, F near) {
  const ReducedExp<F> reduced(smaller(F(110.0F), x));
  return select(x > 10.0F, scale_by_power_of_two(1.0F + reduced.excess.rounded(), reduced.n - 1.0F), near);
}

/// `near` up to x = 2^14; beyond it ln 2x.
template <Exact F>
F or_log_of_double(F x, F near) {
  return select(x > 0x1p14F, with_log_limits(x, log2_to_log(extended_log2(x) + Extended<F>{1.0F})), near);
}

}  // namespace detail

/// Worst error 1.00 ULP.
template <Exact F>
F sinh(F x) {
  const auto e = detail::extended_expm1(smaller(F(10.0F), abs(x)));
  const F near = (e + e / (e + detail::Extended<F>{1.0F})).high * 0.5F;
  return detail::with_sign_of(detail::or_half_exp(abs(x), near), x);
}

/// Worst error 1.00 ULP.
template <Exact F>
F cosh(F x) {
  const detail::Extended<F> one{1.0F};
  const auto e = detail::extended_expm1(smaller(F(10.0F), abs(x))) + one;
  return detail::or_half_exp(abs(x), (e + one / e).high * 0.5F);
}

/// Worst error 0.90 ULP.
template <Exact F>
F tanh(F x) {
  const auto e = detail::extended_expm1(2.0F * smaller(F(10.0F), abs(x)));
  return detail::with_sign_of((e / (e + detail::Extended<F>{2.0F})).rounded(), x);
}

/// Worst error 0.52 ULP.
template <Exact F>
F asinh(F x) {
  const detail::Extended<F> one{1.0F};
  const detail::Extended<F> a{abs(x)};
  const F near = detail::log1p_of_extended(a + a * a / (one + (one + a * a).root()));
  return detail::with_sign_of(detail::or_log_of_double(abs(x), near), x);
}

/// Worst error 0.51 ULP; NaN below 1.
template <Exact F>
F acosh(F x) {
  const auto below = detail::Extended<F>::sum(x, -1.0F);
  const F near = detail::log1p_of_extended(below + (below * detail::Extended<F>::sum(x, 1.0F)).root());
  return select(x >= 1.0F, detail::or_log_of_double(x, near), F(canonical_nan));
}

/// Worst error 0.52 ULP; NaN outside [-1, 1].
template <Exact F>
F atanh(F x) {
  const F a = abs(x);
  const F inside =
      0.5F * detail::log1p_of_extended(detail::Extended<F>{a + a} / detail::Extended<F>::sum(1.0F, -a));
  return detail::with_sign_of(select(a < 1.0F, inside, select(a == 1.0F, F(infinity), F(canonical_nan))), x);
}

}  // namespace assay
