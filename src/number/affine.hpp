// A number type that knows where its error came from. Beside its range, a value is a linear function of a
// few symbols, each of which stands for one unknown number from -1 to 1, plus a rest. Errors that share a
// symbol cancel, so x - x is narrow and a loop's error grows only as fast as it really can.
#pragma once

#include <array>

#include "number/interval.hpp"

namespace assay {

/// The range is never wider than Interval's would be, and serves for whatever has no rule here.
struct Affine : Interval {
  static constexpr int symbols = 3;
  using Slopes = std::array<Native, symbols>;

  Native centre;
  Slopes slopes;
  Native rest;  // either way

  Affine() = default;
  ASSAY_INLINE Affine(const Interval& x, Native middle, const Slopes& by_symbol, Native other)
      : Interval(x), centre(middle), slopes(by_symbol), rest(other) {}
  ASSAY_INLINE Affine(const Interval& x) : Affine(x, midpoint(x), {0.0F, 0.0F, 0.0F}, radius(x)) {}
  ASSAY_INLINE Affine(Native from, Native to) : Affine(Interval(from, to)) {}
  ASSAY_INLINE Affine(std::same_as<float> auto x) : Affine(Interval(x)) {}
  ASSAY_INLINE static Affine unbounded() { return Interval::unbounded(); }

  [[nodiscard]] ASSAY_INLINE const Interval& range() const { return *this; }
  /// How far the symbols can move it.
  [[nodiscard]] ASSAY_INLINE Native swing() const { return abs(slopes[0]) + abs(slopes[1]) + abs(slopes[2]); }
};

template <>
struct NumberTraits<Affine> : NumberTraits<Interval> {};

ASSAY_INLINE Affine::Slopes each_symbol(const auto& slope) { return {slope(0), slope(1), slope(2)}; }

/// `yes` where the mask holds, and elsewhere `no`, but with this range in all lanes.
ASSAY_INLINE Affine form_of(Mask<Native> mask, const Affine& yes, const Affine& no, const Interval& range) {
  return {range, select(mask, yes.centre, no.centre),
          each_symbol([&](int k) ASSAY_INLINE_LAMBDA { return select(mask, yes.slopes[k], no.slopes[k]); }),
          select(mask, yes.rest, no.rest)};
}

namespace affine {

/// Allows for the rounding of the slopes and the rest.
ASSAY_INLINE Affine padded(Affine x) {
  x.rest = fma(x.rest + x.swing(), Native(8 * ulp), x.rest + smallest_normal);
  return x;
}

/// The same, and narrows the range to the linear form.
ASSAY_INLINE Affine narrowed(const Affine& loose) {
  Affine x = padded(loose);
  const Native reach = fma(abs(x.centre), Native(0.5F * ulp), x.rest + x.swing());
  x.low = larger(x.centre - reach, x.low);
  x.high = smaller(x.centre + reach, x.high);
  return x;
}

/// The same, but it also drops a form that says less than the range.
ASSAY_INLINE Affine settled(const Affine& loose) {
  const Affine x = narrowed(loose);
  return form_of(x.rest + x.rest < x.high - x.low, x, x.range(), x);
}

/// Of an operation that rounds to either neighbour on the GPU, and to the nearest here.
ASSAY_INLINE Native rounding_error(const Interval& range, Native centre) {
  return from_bits(to_bits(larger(abs(centre), larger(-range.low, range.high))) & 0x7f800000U) * (1.5F * ulp);
}

ASSAY_INLINE Affine product(const Affine& a, const Affine& b, const Interval& range) {
  const Native reach_a = a.swing() + a.rest;
  const Native reach_b = b.swing() + b.rest;
  const Native centre = a.centre * b.centre;
  // The slopes' two terms may cancel, and leave their rounding behind.
  const Native of_rests =
      abs(a.centre) * fma(reach_b, Native(ulp), b.rest) + abs(b.centre) * fma(reach_a, Native(ulp), a.rest);
  return settled({range, centre, each_symbol([&](int k) ASSAY_INLINE_LAMBDA {
                    return fma(a.centre, b.slopes[k], b.centre * a.slopes[k]);
                  }),
                  fma(reach_a, reach_b, of_rests) + rounding_error(range, centre)});
}

/// Half of the sum of the squares, before any rounding on the GPU. It has no range yet.
template <int N>
ASSAY_INLINE Affine half_of_squares(const auto& v) {
  Affine sum = 0.0F;
  ASSAY_UNROLL
  for (int i = 0; i < N; ++i) {
    const Affine& x = v[i];
    const Native reach = x.swing() + x.rest;
    sum.centre = fma(x.centre, x.centre, sum.centre);
    sum.slopes =
        each_symbol([&](int k) ASSAY_INLINE_LAMBDA { return fma(x.centre, x.slopes[k], sum.slopes[k]); });
    sum.rest = fma(abs(x.centre), fma(reach, Native(N * ulp), x.rest), fma(reach, reach * 0.5F, sum.rest));
  }
  sum.centre = sum.centre * 0.5F;
  return sum;
}

ASSAY_INLINE Affine scaled(const Affine& x, Native factor, const Interval& range, Native centre,
                           Native error) {
  return {range, centre, each_symbol([&](int k) ASSAY_INLINE_LAMBDA { return factor * x.slopes[k]; }),
          fma(abs(factor), x.rest, error)};
}

/// However the GPU orders the sum, each square is rounded at most N times.
template <int N>
ASSAY_INLINE Affine sum_of_squares(const auto& v, const Interval& range) {
  const Affine half = half_of_squares<N>(v);
  const Native centre = half.centre * 2.0F;
  return narrowed(
      scaled(half, 2.0F, range, centre,
             N == 1 ? rounding_error(range, centre) : larger(centre, range.high) * (N * 1.5F * ulp)));
}

template <int N>
ASSAY_INLINE Vec<Interval, N> ranges_of(const Vec<Affine, N>& v) {
  return make_vec<Interval, N>([&](int i) ASSAY_INLINE_LAMBDA { return v[i].range(); });
}

/// The point of its range that is nearest to its centre.
ASSAY_INLINE Native anchor(const Affine& x) { return smaller(x.high, larger(x.low, x.centre)); }

/// A smooth function, by the mean value theorem. `value` is taken at anchor(x), `derivative` holds over x's
/// range, and a GPU's result is within `error` and 8 ULP of the true one.
ASSAY_INLINE Affine along_tangent(const Affine& x, const Interval& range, Native value,
                                  const Interval& derivative, Native error = 0.0F) {
  const Native at = anchor(x);
  const Native slope = midpoint(derivative);
  const Native shift = slope * (x.centre - at);
  const Native bend =
      fma(magnitude(derivative), Native(8 * ulp), radius(derivative)) * larger(x.high - at, at - x.low);
  return settled(scaled(x, slope, range, value + shift,
                        bend + fma(magnitude(range) + abs(shift), Native(8 * ulp), error)));
}

/// The sine or cosine, whose derivative is no steeper than 1.
ASSAY_INLINE Affine wave(const Affine& x, const Interval& range, Native value, Native derivative) {
  return along_tangent(x, range, value, widen(Interval::point(derivative), x.high - x.low + tolerance::own),
                       sine_error(x));
}

}  // namespace affine

/// In the given lanes, moves the slopes of the first `count` symbols into the rest. A range that says more
/// than that replaces the form.
ASSAY_INLINE void drop_symbols(Affine& x, Mask<Native> lanes, int count) {
  Native dropped = 0.0F;
  ASSAY_UNROLL
  for (int k = 0; k < Affine::symbols; ++k) {
    if (k >= count) break;
    dropped = dropped + abs(x.slopes[k]);
    x.slopes[k] = select(lanes, Native(0.0F), x.slopes[k]);
  }
  x.rest = select(lanes, (x.rest + dropped) * (1 + 2 * ulp), x.rest);
  x = form_of(lanes && !(x.rest * 1.99F < x.high - x.low), x.range(), x, x);
}

/// In the given lanes, x's rest becomes a symbol, which no live value may hold yet.
ASSAY_INLINE void name_rest(Affine& x, Mask<Native> lanes, int symbol) {
  x.slopes[symbol] = select(lanes, x.rest, x.slopes[symbol]);
  x.rest = select(lanes, Native(0.0F), x.rest);
}

/// In each lane, the value with the largest rest gets the symbol.
inline void name_widest(auto&& values, int symbol) {
  Native widest = 0.0F;
  for (const Affine& x : values) widest = larger(x.rest, widest);
  Mask<Native> free = widest > 0.0F;
  for (Affine& x : values) {
    const Mask<Native> gets = free && x.rest == widest;
    name_rest(x, gets, symbol);
    free = free && !gets;
  }
}

[[gnu::noinline]] inline Affine select(IntervalMask mask, const Affine& yes, const Affine& no) {
  const Interval range = select(mask, yes.range(), no.range());
  return form_of(mask.sure, yes, form_of(mask.maybe, range, no, range), range);
}
inline Affine hull(const Affine& a, const Affine& b) { return hull(a.range(), b.range()); }

inline Affine operator-(const Affine& x) {
  return {-x.range(), -x.centre, each_symbol([&](int k) { return -x.slopes[k]; }), x.rest};
}
inline Affine operator+(const Affine& a, const Affine& b) {
  const Interval range = a.range() + b.range();
  const Native centre = a.centre + b.centre;
  return affine::narrowed({range, centre,
                           each_symbol([&](int k) ASSAY_INLINE_LAMBDA { return a.slopes[k] + b.slopes[k]; }),
                           a.rest + b.rest + affine::rounding_error(range, centre)});
}
[[gnu::flatten]] inline Affine operator+(const std::same_as<Affine> auto& a, std::same_as<float> auto b) {
  const Interval range = a.range() + Interval(b);
  const Native centre = a.centre + b;
  return {range, centre, a.slopes,
          fma(a.rest, Native(1 + 2 * ulp), affine::rounding_error(range, centre) * (1 + 2 * ulp))};
}
[[gnu::flatten]] inline Affine operator-(const Affine& a, const Affine& b) { return a + -b; }

[[gnu::noinline, gnu::flatten]] inline Affine square(const Affine& x) {
  return affine::sum_of_squares<1>(&x, square(x.range()));
}
[[gnu::noinline, gnu::flatten]] inline Affine product_of_two(const Affine& a, const Affine& b) {
  return affine::product(a, b, a.range() * b.range());
}
ASSAY_INLINE Affine operator*(const Affine& a, const Affine& b) {
  return &a == &b ? square(a) : product_of_two(a, b);
}
[[gnu::flatten]] inline Affine operator*(const Affine& a, std::same_as<float> auto b) {
  const Interval range = a.range() * b;
  const Native centre = a.centre * b;
  return affine::padded(affine::scaled(a, b, range, centre, affine::rounding_error(range, centre)));
}
inline Affine operator*(std::same_as<float> auto a, const Affine& b) { return b * a; }
inline Affine fma(const Affine& a, const Affine& b, const Affine& c) { return a * b + c; }

[[gnu::noinline]] inline Affine operator/(const Affine& a, const Affine& b) {
  const Interval inverse = Interval(1.0F) / b.range();
  return affine::product(a, affine::along_tangent(b, inverse, 1.0F / affine::anchor(b), -square(inverse)),
                         a.range() / b.range());
}
[[gnu::noinline]] inline Affine sqrt(const Affine& x) {
  const Interval root = sqrt(x.range());
  return affine::along_tangent(x, root, sqrt(affine::anchor(x)), {0.5F / root.high, 0.5F / root.low});
}
[[gnu::noinline]] inline Affine inversesqrt(const Affine& x) {
  const Interval inverse = inversesqrt(x.range());
  return affine::along_tangent(x, inverse, inversesqrt(affine::anchor(x)), square(inverse) * inverse * -0.5F);
}
template <int N>
[[gnu::noinline]] Affine dot_of_two(const Vec<Affine, N>& a, const Vec<Affine, N>& b) {
  return dot<Affine, N>(a, b);
}
template <int N>
ASSAY_INLINE Affine dot(const Vec<Affine, N>& a, const Vec<Affine, N>& b) {
  if (&a != &b) return dot_of_two(a, b);
  const Vec<Interval, N> ranges = affine::ranges_of(a);
  return affine::sum_of_squares<N>(a, dot(ranges, ranges));
}
/// Moving v by d adds to its length L the part of d along v, and at most |d|² / 2L more.
template <int N>
inline Affine length(const Vec<Affine, N>& v) {
  const Affine half = affine::half_of_squares<N>(v);
  const Native centre = sqrt(half.centre * 2.0F);
  // The error is the root's, and half of the sum's.
  constexpr float error = (5.5F + N * 0.75F) * ulp;
  Affine result = affine::scaled(half, 1.0F / centre, {0.0F, infinity}, centre, 0.0F);
  result.rest = fma(centre + result.swing() + result.rest, Native(error), result.rest);
  result = affine::narrowed(result);
  // Near zero the form is poor, and squares may underflow.
  const Mask<Native> is_sharp = result.low > centre * 0.9F && centre > 0x1p-50F && centre < 0x1p50F;
  if (all(is_sharp)) return result;
  const Interval range = length(affine::ranges_of(v));
  return form_of(is_sharp, result, range, pick(is_sharp, result, range));
}
/// Moving v by d turns its direction by the part of d across it, over the length L, and by at most |d|² / L²
/// more. The formula would count the part along it too, and twice.
template <int N>
[[gnu::noinline]] Vec<Affine, N> normalize(const Vec<Affine, N>& v) {
  const auto of_each = [&](const auto& part) ASSAY_INLINE_LAMBDA {
    return make_vec<Native, N>([&](int i) ASSAY_INLINE_LAMBDA { return part(v[i]); });
  };
  const Vec<Native, N> centre = of_each([](const Affine& x) { return x.centre; });
  const Vec<Native, N> reach = of_each([](const Affine& x) { return x.swing() + x.rest; });
  const Native inverse = inversesqrt(dot(centre, centre));
  const Vec<Native, N> direction = centre * inverse;
  const Native turn = length(reach) * inverse;
  const Mask<Native> is_sharp = turn < 0.1F && inverse > 0x1p-30F && inverse < 0x1p30F;
  const Vec<Interval, N> ranges = normalize(affine::ranges_of(v));
  return make_vec<Affine, N>([&](int i) {
    // The first term covers the GPU's sum, root and product, and this one's.
    Affine result(ranges[i], direction[i], {0.0F, 0.0F, 0.0F},
                  fma(abs(direction[i]), Native(14 * ulp), turn * (turn + 32 * ulp)));
    for (int j = 0; j < N; ++j) {
      const Native effect = ((i == j ? 1.0F : 0.0F) - direction[i] * direction[j]) * inverse;
      result.slopes = each_symbol([&](int k) { return fma(effect, v[j].slopes[k], result.slopes[k]); });
      result.rest = fma(abs(effect), v[j].rest, result.rest);
    }
    result = affine::settled(result);
    return form_of(is_sharp, result, ranges[i], pick(is_sharp, result, ranges[i]));
  });
}
[[gnu::noinline]] inline Affine sin(const Affine& x) {
  return affine::wave(x, sin(x.range()), sin(affine::anchor(x)), cos(affine::anchor(x)));
}
[[gnu::noinline]] inline Affine cos(const Affine& x) {
  return affine::wave(x, cos(x.range()), cos(affine::anchor(x)), -sin(affine::anchor(x)));
}

/// `a` or `b` where it is surely the result, which is within `range`.
ASSAY_INLINE Affine one_of(Mask<Native> is_a, const Affine& a, Mask<Native> is_b, const Affine& b,
                           const Interval& range) {
  const Affine known = form_of(is_a, a, b, range);
  if (all(is_a || is_b)) return known;
  return form_of(is_a || is_b, known, range, range);
}
inline Affine min(const Affine& a, const Affine& b) {
  return one_of(a.high <= b.low, a, b.high <= a.low, b, min(a.range(), b.range()));
}
inline Affine max(const Affine& a, const Affine& b) {
  return one_of(a.low >= b.high, a, b.low >= a.high, b, max(a.range(), b.range()));
}
inline Affine abs(const Affine& x) { return one_of(x.low >= 0.0F, x, x.high <= 0.0F, -x, abs(x.range())); }
inline Affine saturate(const Affine& x) { return min(max(x, Affine(0.0F)), Affine(1.0F)); }

[[gnu::noinline]] inline Affine fract(const Affine& x) {
  const Interval range = fract(x.range());
  return form_of(floor(x.low) == floor(x.high), x - Affine(floor(x.range())), range, range);
}
[[gnu::noinline]] inline Affine mix(const Affine& a, const Affine& b, const Affine& t) {
  Affine result = a + (b - a) * t;
  static_cast<Interval&>(result) = mix(a.range(), b.range(), t.range());
  result.rest = result.rest + mix_error(a, b, t);
  return affine::settled(result);
}
inline Affine smoothstep(const Affine& from, const Affine& to, const Affine& x) {
  return smoothstep(from.range(), to.range(), x.range());
}

// Generic code goes on to compute with these, and must not be handed a mere range.
inline Affine floor(const Affine& x) { return floor(x.range()); }
inline Affine ceil(const Affine& x) { return ceil(x.range()); }
inline Affine trunc(const Affine& x) { return trunc(x.range()); }
inline Affine log2(const Affine& x) { return log2(x.range()); }

}  // namespace assay
