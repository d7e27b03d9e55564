// Shaded intervals into the target: the depth test, blending and storing. A fragment that may be absent
// leaves the hull of what was there and what it would store.
#pragma once

#include <optional>

#include "pipeline/blend.hpp"
#include "pipeline/envelope/job.hpp"
#include "pipeline/envelope/storage.hpp"

namespace assay::envelope {

class Output {
 public:
  explicit Output(const Job& job)
      : state_(job.draw.blend),
        target_(job.target),
        writes_depth_(job.draw.depth_write),
        envelope_(job.target) {
    if (job.depth != nullptr) depth_.emplace(*job.depth);
  }

  [[nodiscard]] bool tests_depth() const { return depth_.has_value(); }
  /// Only the nearest fragment counts, whenever it comes.
  [[nodiscard]] bool takes_any_order() const { return depth_ && writes_depth_ && state_.replaces(); }

  /// The lanes that may pass the depth test.
  [[nodiscard]] Mask<Native> may_pass(const Spot& spot, const Interval& depth) const {
    return (depth < depth_->load(spot).x).maybe;
  }

  void write(const Spot& spot, const Vec4<Interval>& color, const Interval& depth, IntervalMask live) const {
    if (depth_) {
      Vec4<Interval> stored = depth_->load(spot);
      const IntervalMask passes = depth < stored.x;
      stored.x = select(live, min(depth, stored.x), stored.x);
      if (writes_depth_) depth_->store(spot, stored);
      live = live && passes;
    }
    if (!any(live)) return;
    mark_drawn(spot, mask_bits(live.maybe) << (spot.element * lanes<Native>));
    if (state_.replaces() && all(live)) return target_.store(spot, replaced(color));
    const Vec4<Interval> stored = target_.load(spot);
    target_.store(spot, select(live, state_.replaces() ? replaced(color) : blended(color, stored), stored));
  }

 private:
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

  void mark_drawn(const Spot& spot, BlockMask pixels) const {
    if (spot.shape == BlockShape::row) return envelope_.mark_drawn(spot.x, spot.y, pixels);
    for (int row = 0; row < 4; ++row) envelope_.mark_drawn(spot.x, spot.y + row, pixels >> 4 * row & 15);
  }

  [[nodiscard]] Vec4<Interval> replaced(const Vec4<Interval>& color) const {
    return make_vec<Interval, 4>([&](int c) { return target_.rounded(color[c], c); });
  }

  /// The source may first be rounded to the target's format.
  [[nodiscard]] Interval blend_source(const Interval& value, int channel) const {
    const FormatInfo& info = target_.info();
    const int bits = info.bits[channel] > 0 ? info.bits[channel] : info.bits[0];
    if (info.encoding == Encoding::floating) return round_outward(value, bits);
    const Interval source = saturate(value);
    if (target_.is_srgb(channel)) return widen_srgb_codes(source, rounding_reach + srgb_curve_error);
    const float top = largest_code(bits);
    return {smaller(ceil(source.low * top - rounding_reach) / top, source.low),
            larger(floor(source.high * top + rounding_reach) / top, source.high)};
  }

  /// The equation is linear in each input, so the corners of their ranges bound it.
  [[nodiscard]] Vec4<Interval> blend_corners(const Vec4<Interval>& source,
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

  /// In a float target, each factor and its product may be rounded to the format.
  template <int first, int count>
  void allow_for_products(BlendEquation equation, const Vec4<Interval>& source, const Vec4<Interval>& target,
                          Vec4<Interval>& result) const {
    if (!has_factors(equation)) return;
    const auto s = make_vec<Native, 4>([&](int c) { return source[c].high; });
    const auto t = make_vec<Native, 4>([&](int c) { return target[c].high; });
    const auto source_terms = blend_term<first, count>(s, equation.source, s, t);
    const auto target_terms = blend_term<first, count>(t, equation.target, s, t);
    for (int i = 0; i < count; ++i) {
      const int bits = target_.info().bits[first + i];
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

  [[nodiscard]] Vec4<Interval> blended(const Vec4<Interval>& color, Vec4<Interval> target) const {
    const auto source = make_vec<Interval, 4>([&](int c) { return blend_source(color[c], c); });
    for (int c = 0; target_.is_srgb(c); ++c) target[c] = widen_srgb_codes(target[c], 0.5F + srgb_curve_error);
    Vec4<Interval> result = blend_corners(source, target);
    if (target_.info().encoding == Encoding::floating) {
      allow_for_products<0, 3>(state_.color, source, target, result);
      allow_for_products<3, 1>(state_.alpha, source, target, result);
    }
    // A blender may work in the target's own precision, and round each of its two products.
    return make_vec<Interval, 4>([&](int c) { return target_.rounded(result[c], c, either_neighbour); });
  }

  Blend state_;
  Surface target_;
  std::optional<Surface> depth_;
  bool writes_depth_;
  Envelope& envelope_;
};

}  // namespace assay::envelope
