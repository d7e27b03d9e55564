// GLSL's functions over ranges. Each takes Assay's own value and adds the loosest error that Vulkan,
// Direct3D or OpenGL allows. Formulas that use an operand twice are here too, since they would be loose.
#pragma once

#include "number/interval_arithmetic.hpp"

namespace assay {

namespace tolerance {

/// Of Assay's own functions, and of rounding the widened ends.
inline constexpr float own = 4 * ulp;
inline constexpr float sine = 0.0008F;
/// For each radian: range reduction is done in binary32.
inline constexpr float sine_drift = 2 * ulp;
inline constexpr float logarithm = 0x1p-21F;
inline constexpr float arc_relative = 4096 * ulp;
inline constexpr float arc_absolute = 7e-5F;

}  // namespace tolerance

inline Interval sqrt(const Interval& x) {
  return unbounded_where(!(x.low >= 0.0F), widen_positive({sqrt(x.low), sqrt(x.high)}, 6 * ulp));
}

inline Interval inversesqrt(const Interval& x) {
  return unbounded_where(!(x.low >= smallest_normal),
                         widen_positive({inversesqrt(x.high), inversesqrt(x.low)}, 6 * ulp));
}

/// `power` is e or 2 to the x. A denormal one may be flushed.
inline Interval with_exponential_error(const Interval& power, const Interval& x) {
  const Native error = (3.0F + 2.0F * smaller(magnitude(x), 150.0F)) * ulp + tolerance::own;
  const Interval result = widen_positive(power, error);
  return {select(result.low < smallest_normal, Native(0.0F), result.low),
          larger(smallest_normal, result.high)};
}
[[gnu::noinline]] inline Interval exp2(const Interval& x) {
  return with_exponential_error({exp2(x.low), exp2(x.high)}, x);
}
[[gnu::noinline]] inline Interval exp(const Interval& x) {
  return with_exponential_error({exp(x.low), exp(x.high)}, x);
}

inline Interval with_logarithm_error(const Interval& logarithm, const Interval& x) {
  return unbounded_where(!(x.low >= 0.0F),
                         widen(widen_relative(logarithm, 4 * ulp + tolerance::own), tolerance::logarithm));
}
[[gnu::noinline]] inline Interval log2(const Interval& x) {
  return with_logarithm_error({log2(x.low), log2(x.high)}, x);
}
[[gnu::noinline]] inline Interval log(const Interval& x) {
  return with_logarithm_error({log(x.low), log(x.high)}, x);
}

/// Unbounded for a base that may be negative, or zero with an exponent that may not be positive.
[[gnu::noinline]] inline Interval pow(const Interval& x, const Interval& y) {
  const Interval power = exp2(y * log2(max(x, smallest_normal)));
  const Mask<Native> from_zero = x.low < smallest_normal;
  return unbounded_where(
      x.low < 0.0F || (from_zero && !(y.low > 0.0F)),
      {select(from_zero, Native(0.0F), power.low), select(x.high == 0.0F, Native(0.0F), power.high)});
}

inline Native sine_error(const Interval& x) { return tolerance::sine + magnitude(x) * tolerance::sine_drift; }

/// `middle` is the sine or cosine of x's midpoint. Neither is steeper than 1.
inline Interval with_sine_error(Native middle, const Interval& x) {
  const Native error = radius(x) + sine_error(x);
  return unbounded_where(!is_finite(x), confine(widen(Interval::point(middle), error), {-1.0F, 1.0F}));
}
[[gnu::noinline]] inline Interval sin(const Interval& x) { return with_sine_error(sin(midpoint(x)), x); }
[[gnu::noinline]] inline Interval cos(const Interval& x) { return with_sine_error(cos(midpoint(x)), x); }
inline Interval tan(const Interval& x) { return sin(x) / cos(x); }

inline Interval with_arc_error(const Interval& angle) {
  return unbounded_where(!is_finite(angle),
                         widen(widen_relative(angle, tolerance::arc_relative), tolerance::arc_absolute));
}
[[gnu::noinline]] inline Interval asin(const Interval& x) {
  return with_arc_error({asin(x.low), asin(x.high)});
}
[[gnu::noinline]] inline Interval acos(const Interval& x) {
  return with_arc_error({acos(x.high), acos(x.low)});
}
[[gnu::noinline]] inline Interval atan(const Interval& x) {
  return with_arc_error({atan(x.low), atan(x.high)});
}

/// Unbounded at the origin. Across the negative x axis it is any angle.
[[gnu::noinline]] inline Interval atan2(const Interval& y, const Interval& x) {
  const Native clearance = highest(abs(x).low, abs(y).low);
  const Interval angle =
      widen(Interval::point(atan2(midpoint(y), midpoint(x))), (radius(x) + radius(y)) / clearance);
  const Mask<Native> on_cut = x.low < 0.0F && y.low <= 0.0F && y.high >= 0.0F;
  const Interval turn = {-pi, pi};
  return unbounded_where(!(clearance > 0.0F), with_arc_error(pick(on_cut, turn, confine(angle, turn))));
}

inline Interval sinh(const Interval& x) { return (exp(x) - exp(-x)) * 0.5F; }
inline Interval cosh(const Interval& x) { return (exp(x) + exp(-x)) * 0.5F; }
/// It rises, so the ends bound it. Past 88 its formula divides infinities.
[[gnu::noinline]] inline Interval tanh(const Interval& x) {
  const auto at = [](Native end) { return sinh(Interval::point(end)) / cosh(Interval::point(end)); };
  return hull(at(x.low), at(x.high));
}
inline Interval asinh(const Interval& x) {
  const Interval size = log(abs(x) + sqrt(square(x) + 1.0F));
  return select(x < 0.0F, -size, size);
}
inline Interval acosh(const Interval& x) { return log(x + sqrt(square(x) - 1.0F)); }
inline Interval atanh(const Interval& x) { return log((1.0F + x) / (1.0F - x)) * 0.5F; }

/// Unbounded once x is uncertain by a whole period, as in a sine hash.
inline Interval fract(const Interval& x) {
  const Interval whole = floor(x);
  return unbounded_where(!(x.high - x.low < 1.0F), pick(whole.low == whole.high, x - whole, {0.0F, 1.0F}));
}

/// a / (a + b), for an a that is not negative and a positive b. Otherwise it is unbounded.
inline Interval share_of(const Interval& a, const Interval& b) {
  const Interval share = widen_positive({a.low / (a.low + b.high), a.high / (a.high + b.low)}, 8 * ulp);
  const auto in_range = a.low >= 0.0F && b.low > 0x1p-60F && a.high + b.high < 0x1p60F;
  return unbounded_where(!in_range, widen(share, 0x1p-60F));
}

/// Σ value·weight / Σ weight, where term(i) gives a value and its weight. A weight's error matters only as
/// far as its value is from the mean, which `guess` should be near. Unbounded if a weight may be negative.
ASSAY_INLINE Interval weighted_mean(const Interval& guess, int terms, const auto& term) {
  const Native middle = midpoint(guess);
  Native largest = abs(middle);
  Native lightest = 0.0F;
  Interval excess = 0.0F;
  Interval total = 0.0F;
  for (int i = 0; i < terms; ++i) {
    const auto& [value, weight] = term(i);
    const Native below = value.low - middle;
    const Native above = value.high - middle;
    excess = {excess.low + smaller(below * weight.low, below * weight.high),
              excess.high + larger(above * weight.low, above * weight.high)};
    total = {total.low + weight.low, total.high + weight.high};
    lightest = smaller(weight.low, lightest);
    largest = larger(magnitude(value), largest);
  }
  const Interval mean = {middle + smaller(excess.low / total.low, excess.low / total.high),
                         middle + larger(excess.high / total.low, excess.high / total.high)};
  // The GPU's two sums and its quotient round, and so do these.
  const Native error = largest * (static_cast<float>(4 * terms + 12) * ulp) * (total.high / total.low);
  const Mask<Native> holds = lightest >= 0.0F && total.low > 0x1p-60F && total.high * largest < 0x1p100F;
  return unbounded_where(!holds, widen(mean, error + 0x1p-60F));
}

/// What rounding adds to either formula for `mix`.
ASSAY_INLINE Native mix_error(const Interval& a, const Interval& b, const Interval& t) {
  return (magnitude(a) + magnitude(t) * (magnitude(a) + magnitude(b))) * (4 * ulp);
}

/// Holds both a·(1 − t) + b·t and a + (b − a)·t. It is linear in t, so t's ends bound it.
inline Interval mix(const Interval& a, const Interval& b, const Interval& t) {
  const Mask<Native> between = t.low >= 0.0F && t.high <= 1.0F;
  const auto at = [&](Native weight) ASSAY_INLINE_LAMBDA {
    const Interval from = all(between) ? a : pick(weight > 1.0F, {a.high, a.low}, a);
    const Interval to = all(between) ? b : pick(weight < 0.0F, {b.high, b.low}, b);
    return Interval{fma(weight, to.low - from.low, from.low), fma(weight, to.high - from.high, from.high)};
  };
  const Interval first = at(t.low);
  const Interval last = at(t.high);
  const Native most_error = mix_error(a, b, t);
  const Native error = select(magnitude(t) == 0.0F, Native(0.0F), most_error);
  const Interval result = widen({smaller(first.low, last.low), larger(first.high, last.high)}, error);
  // Neither formula can round below zero here, and a later pow or sqrt depends on that.
  const Mask<Native> positive = a.low >= 0.0F && b.low >= 0.0F && between;
  return unbounded_where(!(most_error + (last.high - first.low) < infinity),
                         {select(positive, larger(0.0F, result.low), result.low), result.high});
}

/// The root is inexact anyway, so the squares need no rounding of their own.
template <int N>
inline Interval length(const Vec<Interval, N>& v) {
  Interval sum = 0.0F;
  Native largest = 0.0F;
  ASSAY_UNROLL
  for (int i = 0; i < N; ++i) {
    const Interval size = abs(v[i]);
    sum = {fma(size.low, size.low, sum.low), fma(size.high, size.high, sum.high)};
    largest = larger(size.high, largest);
  }
  const Interval root = widen_positive({sqrt(sum.low), sqrt(sum.high)}, (6 + N * 0.75F) * ulp);
  // Squares may underflow or overflow.
  const Native lost = smaller(largest * 4.0F, 0x1p-62F);
  return {larger(0.0F, smaller(0x1p63F, root.low) - lost), root.high + lost};
}

/// Each component at the corner of the box that favours it, for a box that stays clear of the origin.
template <int N>
[[gnu::noinline]] Vec<Interval, N> directions_of_corners(const Vec<Interval, N>& v) {
  return make_vec<Interval, N>([&](int i) {
    Interval others = 0.0F;
    for (int j = 0; j < N; ++j) others = j == i ? others : others + square(v[j]);
    const auto at = [](Native x, Native rest) { return x / sqrt(fma(x, x, rest)); };
    // It covers the GPU's sum, root and product, and this one's.
    return widen_relative({at(v[i].low, select(v[i].low < 0.0F, others.low, others.high)),
                           at(v[i].high, select(v[i].high < 0.0F, others.high, others.low))},
                          14 * ulp);
  });
}

/// The formula uses each component twice, which matters once the length is in some doubt.
template <int N>
inline Vec<Interval, N> normalize(const Vec<Interval, N>& v) {
  const Interval squared = dot(v, v);
  const Vec<Interval, N> plain = v * inversesqrt(squared);
  const Mask<Native> loose =
      squared.high > squared.low * 1.002F && squared.low > 0x1p-60F && squared.high < 0x1p60F;
  if (!any(loose)) return plain;
  const Vec<Interval, N> tight = directions_of_corners(Vec<Interval, N>(v));
  return make_vec<Interval, N>([&](int i) ASSAY_INLINE_LAMBDA { return pick(loose, tight[i], plain[i]); });
}

[[gnu::noinline]] inline Interval smoothstep(const Interval& from, const Interval& to, const Interval& x) {
  const Interval t = saturate((x - from) / (to - from));
  const auto curve = [](Native end) { return end * end * (3.0F - 2.0F * end); };
  return pick(t.low == 1.0F, t, saturate(widen_positive({curve(t.low), curve(t.high)}, 6 * ulp)));
}

}  // namespace assay
