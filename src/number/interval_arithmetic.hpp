// Ranges of floats and their arithmetic. An inexact sum or product may round to either neighbour, which
// also covers a fused multiply-add. Exact results stay points, so counters and pixel coordinates do too.
#pragma once

#include <concepts>

#include "number/interval_rounding.hpp"

namespace assay {

/// True, false, or either. `sure` implies `maybe`.
struct IntervalMask {
  Mask<Native> sure, maybe;

  IntervalMask() = default;
  ASSAY_INLINE IntervalMask(Mask<Native> is_sure, Mask<Native> is_possible)
      : sure(is_sure), maybe(is_possible) {}
  ASSAY_INLINE explicit IntervalMask(bool value) : sure(value), maybe(value) {}
};

/// From `low` to `high`, inclusive. NaN at the ends means unbounded: any value at all, NaN included.
/// That is contagious, and only a select that surely takes the other side gets rid of it.
struct Interval {
  Native low, high;

  Interval() = default;
  ASSAY_INLINE Interval(Native from, Native to) : low(from), high(to) {}
  ASSAY_INLINE Interval(std::same_as<float> auto x) : low(x), high(x) {}
  ASSAY_INLINE static Interval point(Native x) { return {x, x}; }
  ASSAY_INLINE static Interval unbounded() { return canonical_nan; }
};

struct IntervalWord;

template <>
struct NumberTraits<Interval> {
  using Word = IntervalWord;
  using Mask = IntervalMask;
  static constexpr int lanes = assay::lanes<Native>;
  static constexpr bool exact = false;
};

/// The most that one unit in the last place can be, relative to the value.
inline constexpr float ulp = 0x1p-23F;
inline constexpr float smallest_normal = 0x1p-126F;

/// Minimum and maximum that keep a NaN.
ASSAY_INLINE Native lowest(Native a, Native b) { return select(is_nan(a), a, smaller(a, b)); }
ASSAY_INLINE Native highest(Native a, Native b) { return select(is_nan(a), a, larger(a, b)); }

ASSAY_INLINE Interval hull(const Interval& a, const Interval& b) {
  return {lowest(a.low, b.low), highest(a.high, b.high)};
}
/// A choice that is known in each lane.
ASSAY_INLINE Interval pick(Mask<Native> mask, const Interval& yes, const Interval& no) {
  return {select(mask, yes.low, no.low), select(mask, yes.high, no.high)};
}
ASSAY_INLINE Interval unbounded_where(Mask<Native> mask, const Interval& x) {
  return pick(mask, Interval::unbounded(), x);
}
ASSAY_INLINE Mask<Native> is_finite(const Interval& x) { return x.high - x.low < infinity; }
ASSAY_INLINE Native magnitude(const Interval& x) { return larger(abs(x.low), abs(x.high)); }
ASSAY_INLINE Native midpoint(const Interval& x) { return x.low * 0.5F + x.high * 0.5F; }
/// How far the ends are from the midpoint, at most.
ASSAY_INLINE Native radius(const Interval& x) { return larger(x.high - midpoint(x), midpoint(x) - x.low); }
ASSAY_INLINE Interval widen(const Interval& x, Native error) { return {x.low - error, x.high + error}; }
/// Keeps the sign of each end, and zeros.
ASSAY_INLINE Interval widen_relative(const Interval& x, Native error) {
  return {x.low * select(x.low < 0.0F, 1.0F + error, 1.0F - error),
          x.high * select(x.high < 0.0F, 1.0F - error, 1.0F + error)};
}
/// The same for a range that is not negative.
ASSAY_INLINE Interval widen_positive(const Interval& x, Native error) {
  return {x.low * (1.0F - error), x.high * (1.0F + error)};
}
/// Both ends moved into `limits`.
ASSAY_INLINE Interval confine(const Interval& x, const Interval& limits) {
  return {smaller(limits.high, larger(limits.low, x.low)), smaller(limits.high, larger(limits.low, x.high))};
}

// Masks.

ASSAY_INLINE IntervalMask operator&&(IntervalMask a, IntervalMask b) {
  return {a.sure && b.sure, a.maybe && b.maybe};
}
ASSAY_INLINE IntervalMask operator||(IntervalMask a, IntervalMask b) {
  return {a.sure || b.sure, a.maybe || b.maybe};
}
ASSAY_INLINE IntervalMask operator!(IntervalMask a) { return {!a.maybe, !a.sure}; }
ASSAY_INLINE IntervalMask operator!=(IntervalMask a, IntervalMask b) { return (a && !b) || (b && !a); }
ASSAY_INLINE IntervalMask operator==(IntervalMask a, IntervalMask b) { return !(a != b); }
/// Some lane may be true.
ASSAY_INLINE bool any(IntervalMask mask) { return any(mask.maybe); }
/// Every lane surely is.
ASSAY_INLINE bool all(IntervalMask mask) { return all(mask.sure); }
/// True where `mask` may be, and false elsewhere.
ASSAY_INLINE IntervalMask possibly(IntervalMask mask) { return {mask.maybe, mask.maybe}; }

inline Interval select(IntervalMask mask, const Interval& yes, const Interval& no) {
  return hull(pick(mask.sure, yes, no), pick(mask.maybe, yes, no));
}

// Comparisons. Each is "either" for an unbounded operand, since NaN fails both tests.

ASSAY_INLINE IntervalMask operator<(const Interval& a, const Interval& b) {
  return {a.high < b.low, !(a.low >= b.high)};
}
ASSAY_INLINE IntervalMask operator<=(const Interval& a, const Interval& b) {
  return {a.high <= b.low, !(a.low > b.high)};
}
ASSAY_INLINE IntervalMask operator>(const Interval& a, const Interval& b) { return b < a; }
ASSAY_INLINE IntervalMask operator>=(const Interval& a, const Interval& b) { return b <= a; }
ASSAY_INLINE IntervalMask operator==(const Interval& a, const Interval& b) { return a <= b && b <= a; }
ASSAY_INLINE IntervalMask operator!=(const Interval& a, const Interval& b) { return !(a == b); }
ASSAY_INLINE IntervalMask is_nan(const Interval& x) {
  return {Mask<Native>(false), is_nan(x.low) || is_nan(x.high)};
}
ASSAY_INLINE IntervalMask is_inf(const Interval& x) { return {Mask<Native>(false), !is_finite(x)}; }

// Arithmetic.

ASSAY_INLINE Interval operator-(const Interval& x) { return {-x.high, -x.low}; }
inline Interval operator+(const Interval& a, const Interval& b) {
  return {rounding::sum_down(a.low, b.low), rounding::sum_up(a.high, b.high)};
}
ASSAY_INLINE Interval operator-(const Interval& a, const Interval& b) { return a + -b; }

ASSAY_INLINE Interval abs(const Interval& x) { return {larger(0.0F, larger(x.low, -x.high)), magnitude(x)}; }

/// x * x, which unlike the product of two equal ranges is never negative.
inline Interval square(const Interval& x) {
  const Interval size = abs(x);
  return {rounding::product_down(size.low, size.low), rounding::product_up(size.high, size.high)};
}

ASSAY_INLINE Interval product_of_any_signs(const Interval& a, const Interval& b) {
  using rounding::product_down, rounding::product_up;
  const Interval by_low = pick(a.low < 0.0F, {b.high, b.low}, b);
  const Interval by_high = pick(a.high < 0.0F, {b.high, b.low}, b);
  return pick((a.high - a.low) + (b.high - b.low) < infinity,
              {smaller(product_down(a.low, by_low.low), product_down(a.high, by_high.low)),
               larger(product_up(a.low, by_low.high), product_up(a.high, by_high.high))},
              Interval::unbounded());
}

/// Takes its operands in registers.
[[gnu::noinline]] inline Interval product_in_software(Native a_low, Native a_high, Native b_low,
                                                      Native b_high) {
  // The usual case gives the same bits with half of the products.
  if (all(signed_less(~0U, to_bits(a_low) | to_bits(b_low)) && a_high + b_high < 0x1p126F))
    return {rounding::product_down(a_low, b_low), rounding::product_up(a_high, b_high)};
  return product_of_any_signs({a_low, a_high}, {b_low, b_high});
}

/// An infinite factor makes it unbounded. One object times itself is its square.
ASSAY_INLINE Interval operator*(const Interval& a, const Interval& b) {
  if (&a == &b) return square(a);
  return rounding::in_hardware ? product_of_any_signs(a, b)
                               : product_in_software(a.low, a.high, b.low, b.high);
}

inline Interval operator*(const Interval& a, std::same_as<float> auto b) {
  return {rounding::product_down(b < 0 ? a.high : a.low, b), rounding::product_up(b < 0 ? a.low : a.high, b)};
}
ASSAY_INLINE Interval operator*(std::same_as<float> auto a, const Interval& b) { return b * a; }

/// 2.5 ULP, but exact for a power of two. A divisor that only reaches down to 0 gives an infinite end.
[[gnu::noinline]] inline Interval operator/(const Interval& a, const Interval& b) {
  const Mask<Native> negative = b.high < 0.0F;
  const Interval top = pick(negative, -a, a);
  const Interval bottom = {abs(abs(b).low), magnitude(b)};
  const Interval quotient = {top.low / select(top.low < 0.0F, bottom.low, bottom.high),
                             top.high / select(top.high < 0.0F, bottom.high, bottom.low)};
  const Mask<Native> exact = b.low == b.high && (to_bits(b.low) & 0x7fffffU) == 0U;
  const Mask<Native> defined = negative || b.low > 0.0F || (b.low == 0.0F && (a.low > 0.0F || a.high < 0.0F));
  return unbounded_where(!(defined && is_finite(a)),
                         widen_relative(quotient, select(exact, Native(0.0F), Native(4 * ulp))));
}

inline Interval fma(const Interval& a, const Interval& b, const Interval& c) { return a * b + c; }

ASSAY_INLINE Interval min(const Interval& a, const Interval& b) {
  return {lowest(a.low, b.low), lowest(a.high, b.high)};
}
ASSAY_INLINE Interval max(const Interval& a, const Interval& b) {
  return {highest(a.low, b.low), highest(a.high, b.high)};
}
ASSAY_INLINE Interval saturate(const Interval& x) { return confine(x, {0.0F, 1.0F}); }
ASSAY_INLINE Interval floor(const Interval& x) { return {floor(x.low), floor(x.high)}; }
ASSAY_INLINE Interval ceil(const Interval& x) { return {ceil(x.low), ceil(x.high)}; }
ASSAY_INLINE Interval trunc(const Interval& x) { return {trunc(x.low), trunc(x.high)}; }
ASSAY_INLINE Interval round_even(const Interval& x) { return {round_even(x.low), round_even(x.high)}; }

}  // namespace assay
