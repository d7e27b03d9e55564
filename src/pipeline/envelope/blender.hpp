// The blend equation over ranges of colours, with the rounding that a blender may add.
#pragma once

#include "pipeline/blend.hpp"
#include "pipeline/envelope/storage.hpp"

namespace assay::envelope {

class Blender {
 public:
  explicit Blender(const Blend& state)
      : state_(state),
        is_plain_(is_monotonic() && has_factors(state.color) && has_factors(state.alpha)),
        factors_{{{Line(state.color.source), Line(state.color.target)},
                  {Line(state.alpha.source), Line(state.alpha.target)}}} {}

  /// Before the result is rounded to the format. Only the `live` lanes are set.
  template <Format format>
  [[nodiscard]] ASSAY_INLINE Vec4<Interval> blend_into(const Vec4<Interval>& color, Vec4<Interval> target,
                                                       Mask<Native> live) const {
    const auto source =
        make_vec<Interval, 4>([&](int c) ASSAY_INLINE_LAMBDA { return as_source<format>(color[c], c); });
    for (int c = 0; Surface<format>::is_srgb(c); ++c)
      target[c] = widen_srgb_codes(target[c], 0.5F + srgb_curve_error);
    Vec4<Interval> result = at_ends_of_alpha<format>(source, target);
    const Mask<Native> plain = Mask<Native>(is_plain_) && source.w.low >= 0.0F && source.w.high <= 1.0F;
    // The copies keep the usual case in registers.
    if (any(live && !plain))
      result = select(IntervalMask(plain, plain), result,
                      at_corners(Vec4<Interval>(source), Vec4<Interval>(target)));
    if constexpr (is_float(format)) {
      allow_for_products<0, 3>(info_of(format), state_.color, source, target, result);
      allow_for_products<3, 1>(info_of(format), state_.alpha, source, target, result);
    } else if constexpr (info_of(format).bits[0] == 8) {
      for (int c = 0; c < 4; ++c)
        allow_for_division(c < 3 ? state_.color : state_.alpha, source.w, result[c]);
    }
    return result;
  }

 private:
  /// A factor that is 0, 1, the source's alpha or 1 minus that.
  struct Line {
    explicit Line(BlendFactor factor)
        : constant(factor == BlendFactor::one || factor == BlendFactor::one_minus_source_alpha ? 1 : 0),
          slope(is_source_alpha(factor) ? 1 - 2 * constant : 0) {}
    [[nodiscard]] ASSAY_INLINE Native at(Native alpha) const {
      return fma(alpha, Native(slope), Native(constant));
    }

    float constant, slope;
  };

  static bool has_factors(BlendEquation equation) {
    return equation.operation != BlendOperation::min && equation.operation != BlendOperation::max;
  }
  static bool is_constant(BlendFactor factor) {
    return factor == BlendFactor::zero || factor == BlendFactor::one;
  }
  static bool is_source_alpha(BlendFactor factor) {
    return factor == BlendFactor::source_alpha || factor == BlendFactor::one_minus_source_alpha;
  }

  /// Whether, for a source alpha from 0 to 1, the result rises with both colours and is linear in that alpha.
  [[nodiscard]] bool is_monotonic() const {
    const auto rises = [](BlendEquation equation) {
      const auto plain = [](BlendFactor factor) { return is_constant(factor) || is_source_alpha(factor); };
      return !has_factors(equation) ||
             (equation.operation == BlendOperation::add && plain(equation.source) && plain(equation.target));
    };
    return rises(state_.color) && rises(state_.alpha) && !is_source_alpha(state_.alpha.source);
  }

  /// The source may first be rounded to the target's format.
  template <Format format>
  ASSAY_INLINE static Interval as_source(const Interval& value, int channel) {
    constexpr FormatInfo info = info_of(format);
    const int bits = info.bits[channel] > 0 ? info.bits[channel] : info.bits[0];
    if (is_float(format)) return round_outward(value, bits);
    const Interval source = saturate(value);
    if (Surface<format>::is_srgb(channel)) return widen_srgb_codes(source, rounding_reach + srgb_curve_error);
    const float top = largest_code(bits);
    const auto of_code = [&](Native code)
                             ASSAY_INLINE_LAMBDA { return bits == 8 ? code * (1 / top) : code / top; };
    return {smaller(of_code(ceil(fma(source.low, Native(top), Native(-rounding_reach)))), source.low),
            larger(of_code(floor(fma(source.high, Native(top), Native(rounding_reach)))), source.high)};
  }

  /// For a plain equation, and an alpha from 0 to 1.
  template <Format format>
  [[nodiscard]] ASSAY_INLINE Vec4<Interval> at_ends_of_alpha(const Vec4<Interval>& source,
                                                             const Vec4<Interval>& target) const {
    return make_vec<Interval, 4>([&](int c) ASSAY_INLINE_LAMBDA {
      const auto at = [&](Native alpha) ASSAY_INLINE_LAMBDA {
        const Interval value = c < 3 ? source[c] : Interval::point(alpha);
        const Native of_source = factors_[c / 3][0].at(alpha);
        const Native of_target = factors_[c / 3][1].at(alpha);
        return Interval(fma(value.low, of_source, target[c].low * of_target),
                        fma(value.high, of_source, target[c].high * of_target));
      };
      const Interval first = at(source.w.low);
      const Interval last = at(source.w.high);
      const Interval both = {smaller(first.low, last.low), larger(first.high, last.high)};
      return is_float(format) ? unbounded_where(!(is_finite(source[c]) && is_finite(target[c])), both) : both;
    });
  }

  /// The equation is linear in each input, so the corners of their ranges bound it.
  [[nodiscard, gnu::noinline]] Vec4<Interval> at_corners(const Vec4<Interval>& source,
                                                         const Vec4<Interval>& target) const {
    const auto ends = [](const Vec4<Interval>& color, bool high_color, bool high_alpha) {
      return make_vec<Native, 4>(
          [&](int c) { return (c < 3 ? high_color : high_alpha) ? color[c].high : color[c].low; });
    };
    const bool monotonic = is_monotonic();
    const bool needs_few = monotonic && all(source.w.low >= 0.0F && source.w.high <= 1.0F);
    Vec4<Interval> result = make_vec<Interval, 4>([](int) { return Interval(infinity, -infinity); });
    for (int corner = 0; corner < (needs_few ? 4 : 16); ++corner) {
      const bool high = (corner & 1) != 0;
      const Vec4<Native> value =
          blend(state_, ends(source, high, (corner & 2) != 0),
                ends(target, high != ((corner & 4) != 0), high != ((corner & 8) != 0)));
      ASSAY_UNROLL
      for (int c = 0; c < 4; ++c)
        result[c] = {smaller(value[c], result[c].low), larger(value[c], result[c].high)};
    }
    const Mask<Native> finite_alpha = is_finite(source.w) && (Mask<Native>(monotonic) || is_finite(target.w));
    for (int c = 0; c < 4; ++c) {
      if (!monotonic) {
        // An input that is its own factor is squared, and may bulge between the corners.
        const Native bulge = radius(source[c]) * radius(source[c]) + radius(target[c]) * radius(target[c]);
        result[c] = widen(result[c], bulge);
      }
      result[c] = unbounded_where(!(finite_alpha && is_finite(source[c]) && is_finite(target[c])), result[c]);
    }
    return result;
  }

  /// Mesa 22 divides each 8-bit product by 255 with shifts, and may round it down from 0.502. Two such
  /// products come to a whole code, which is just past either neighbour.
  ASSAY_INLINE static void allow_for_division(BlendEquation equation, const Interval& alpha,
                                              Interval& result) {
    if (!has_factors(equation) || is_constant(equation.source) || is_constant(equation.target)) return;
    const bool by_alpha = is_source_alpha(equation.source) || is_source_alpha(equation.target);
    const Mask<Native> both_round = Mask<Native>(!by_alpha) || (alpha.high > 0.0F && alpha.low < 1.0F);
    const Native extra = select(both_round, Native(0.008F / 255), Native(0.0F));
    result = {result.low - extra,
              equation.operation == BlendOperation::add ? result.high : result.high + extra};
  }

  /// In a float target, each factor and its product may be rounded to the format.
  template <int first, int count>
  ASSAY_INLINE static void allow_for_products(const FormatInfo& info, BlendEquation equation,
                                              const Vec4<Interval>& source, const Vec4<Interval>& target,
                                              Vec4<Interval>& result) {
    if (!has_factors(equation)) return;
    const auto s = make_vec<Native, 4>([&](int c) { return source[c].high; });
    const auto t = make_vec<Native, 4>([&](int c) { return target[c].high; });
    const auto source_terms = blend_term<first, count>(s, equation.source, s, t);
    const auto target_terms = blend_term<first, count>(t, equation.target, s, t);
    ASSAY_UNROLL
    for (int i = 0; i < count; ++i) {
      const int bits = info.bits[first + i];
      if (bits == 0) continue;
      const auto error = [&](BlendFactor factor) {
        return is_constant(factor) ? 0 : 1.5F * relative_step(bits);
      };
      const Native slack =
          abs(source_terms[i]) * error(equation.source) + abs(target_terms[i]) * error(equation.target);
      result[first + i] =
          widen(bits == 32 ? widen_relative(result[first + i], ulp) : result[first + i], slack);
    }
  }

  Blend state_;
  /// Both equations add, with factors that are lines.
  bool is_plain_;
  std::array<std::array<Line, 2>, 2> factors_;  // for colour and alpha: the source's and the target's
};

}  // namespace assay::envelope
