// Filtering over ranges of coordinates and of texels, with the errors that GPUs add.

#include "pipeline/envelope/storage.hpp"
#include "pipeline/envelope/texture.hpp"
#include "pipeline/sampling.hpp"

namespace assay {
namespace envelope {

ASSAY_INLINE Interval with_decoding_error(const FormatInfo& info, const Interval& value, int channel) {
  if (info.encoding == Encoding::floating || info.bits[channel] == 0) return value;
  if (info.encoding == Encoding::srgb && channel < 3) return widen_srgb_codes(value, 0.5F + srgb_curve_error);
  const Interval near = widen_positive(value, 2 * ulp);
  if (info.bits[channel] % 8 == 0)
    return {select(value.low == 1.0F, value.low, near.low), smaller(1.0F, near.high)};
  // Some GPUs pass every texel through 16 bits, in which only 8-bit and 16-bit codes are exact.
  return pick(value.low == 1.0F || value.high == 0.0F, value, saturate(widen(near, 0x1p-16F)));
}

/// So that the ways to one range give the same bits.
ASSAY_INLINE Interval without_negative_zero(const Interval& x) { return {x.low + 0.0F, x.high + 0.0F}; }

/// u times the size. A GPU may first cut u down to a multiple of `step`, and multiplies in binary32.
ASSAY_INLINE Interval in_texels(const Interval& u, float size, float step = 0x1p-21F) {
  const Interval scaled = {(u.low - step) * size, (u.high + ulp) * size};
  return {fma(abs(scaled.low), Native(-ulp), scaled.low), fma(abs(scaled.high), Native(ulp), scaled.high)};
}

}  // namespace envelope

template <Format format>
struct Texture<Interval>::Reader {
  using Texels = Codec<format, Native>;

  static void texel(const Level& level, Native x, Native y, int channels, Vec4<Interval>& out) {
    Vec4<Native> low;
    Texels::decode(words<1>(level.low, x, y)[0], 4, low);
    Vec4<Native> high = low;
    if (!level.is_exact()) Texels::decode(words<1>(level.high, x, y)[0], 4, high);
    ASSAY_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (c >= channels) break;
      out[c] = unbounded_where(!(low[c] <= high[c]),
                               envelope::with_decoding_error(Texels::info, {low[c], high[c]}, c));
    }
  }

  template <int span>
  static Content square(const Level& level, Native x, Native y, int channels, Square& out) {
    const auto lows = words<span>(level.low, x, y);
    const auto highs = level.is_exact() ? lows : words<span>(level.high, x, y);
    Word<Native> unlike_first = 0U;
    Word<Native> unlike_high = 0U;
    ASSAY_UNROLL
    for (int i = 0; i < span * span; ++i) {
      for (int plane = 0; plane < Texels::words; ++plane) {
        unlike_first = unlike_first | (lows[i][plane] ^ lows[0][plane]);
        unlike_high = unlike_high | (lows[i][plane] ^ highs[i][plane]);
      }
    }
    const Content content = !all(unlike_high == 0U)   ? Content::ranges
                            : all(unlike_first == 0U) ? Content::one_point
                                                      : Content::points;
    for (int i = 0; i < (content == Content::one_point ? 1 : span * span); ++i) {
      Texels::decode(lows[i], channels, out[0][i]);
      if (content == Content::ranges) Texels::decode(highs[i], channels, out[1][i]);
    }
    return content;
  }

 private:
  template <int span>
  ASSAY_INLINE static auto words(const TextureLevel& level, Native x, Native y) {
    return load_square<Texels::words, span>(level, x, y);
  }
};

/// Where a linear filter may sample along one axis.
struct Texture<Interval>::Axis {
  Native first;     // the lowest texel that it may read
  Interval offset;  // from that texel's centre
  /// Snapped to sub-texels, it is surely on one centre, so no weight is rounded.
  Mask<Native> centred;

  ASSAY_INLINE Axis(const Interval& u, float size, float steps) {
    const Interval scaled = envelope::in_texels(u, size);
    const Interval exact = {scaled.low - 0.5F, scaled.high - 0.5F};
    // Some GPUs snap and some do not.
    const Interval snapped = {ceil(exact.low * steps - rounding_reach) * (1 / steps),
                              floor(exact.high * steps + rounding_reach) * (1 / steps)};
    const Interval either = {smaller(snapped.low, exact.low), larger(snapped.high, exact.high)};
    first = floor(either.low);
    offset = {either.low - first, either.high - first};
    centred = snapped.high == floor(snapped.low);
  }

  [[nodiscard]] ASSAY_INLINE Mask<Native> crosses() const { return offset.high > 1.0F; }

  /// The least or the greatest that the line through `span` values reaches: at an end, or at the middle
  /// value.
  template <int span, bool greatest>
  [[nodiscard]] ASSAY_INLINE Native extreme(Native a, Native b, [[maybe_unused]] Native c) const {
    const auto best = [](Native p, Native q)
                          ASSAY_INLINE_LAMBDA { return greatest ? larger(p, q) : smaller(p, q); };
    const Native within = best(lerp_texels(a, b, offset.low), lerp_texels(a, b, smaller(offset.high, 1.0F)));
    if constexpr (span == 3)
      return select(crosses(), best(within, lerp_texels(b, c, offset.high - 1.0F)), within);
    return within;
  }
};

Texture<Interval>::Texture(const std::vector<const Envelope*>& levels, const Sampler& sampler,
                           const Precision& precision)
    : sampler_(sampler), precision_(precision), info_(&info_of(levels.front()->format())) {
  with_format(levels.front()->format(), [&]<Format format>() {
    load_texel_ = Reader<format>::texel;
    load_square_ = {Reader<format>::template square<2>, Reader<format>::template square<3>};
  });
  for (const Envelope* level : levels)
    levels_.push_back({texture_level(level->low(), sampler), texture_level(level->high(), sampler),
                       std::make_shared<Whole>()});
}

/// The lanes' own texels, of which x and y give the corner and `further` how many more there are.
Vec4<Interval> Texture<Interval>::hull_of_texels(const Level& level, Native x, Native y, Vec2<Native> further,
                                                 int channels) const {
  Vec4<Interval> result{};
  for (int row = 0; any(further.y >= static_cast<float>(row)); ++row) {
    for (int column = 0; any(further.x >= static_cast<float>(column)); ++column) {
      const Native at_x = x + smaller(further.x, static_cast<float>(column));
      const Native at_y = y + smaller(further.y, static_cast<float>(row));
      Vec4<Interval> value;
      load_texel_(level, at_x, at_y, channels, value);
      for (int c = 0; c < channels; ++c) result[c] = row + column == 0 ? value[c] : hull(result[c], value[c]);
    }
  }
  return result;
}

/// Of the whole level and its border. It is worked out once, by the first thread to need it.
const Vec4<Interval>& Texture<Interval>::hull_of_level(const Level& level) const {
  std::call_once(level.whole->once, [&] {
    const Vec2<float> extent = level.low.extent;
    const Native columns = ceil((extent.x + 1) / lanes<Native>);
    const Native first = smaller(from_int(LaneAccess<Native>::lane_index()) * columns, extent.x);
    const Vec4<Interval> strips = hull_of_texels(level, first, 0.0F, {columns - 1.0F, extent.y}, 4);
    for (int c = 0; c < 4; ++c) {
      Interval& whole = level.whole->hull[c] = strips[c];
      envelope::each_lane(strips[c], [&](int /*lane*/, envelope::Range strip) {
        whole = hull(whole, Interval(strip.low, strip.high));
      });
    }
  });
  return level.whole->hull;
}

void Texture<Interval>::texel(const Interval& x, const Interval& y, int channels, Vec4<Interval>& out,
                              int level) const {
  if (all(x.high - x.low == 0.0F && y.high - y.low == 0.0F))
    return load_texel_(levels_[level], x.low, y.low, channels, out);
  constexpr float longest = 32;
  const Mask<Native> near = x.high - x.low <= longest && y.high - y.low <= longest;
  const Vec2<Native> further = {select(near, x.high - x.low, Native(0.0F)),
                                select(near, y.high - y.low, Native(0.0F))};
  const Vec4<Interval> texels = hull_of_texels(levels_[level], x.low, y.low, further, channels);
  for (int c = 0; c < channels; ++c) {
    out[c] = texels[c];
    if (!all(near))
      out[c] = unbounded_where(!(is_finite(x) && is_finite(y)),
                               pick(near, out[c], hull_of_level(levels_[level])[c]));
  }
}

/// `value` is what exact arithmetic gives, and `taps` the hull of the texels, which no filter leaves.
/// `twist` is how much the value depends on the product of the two weights.
ASSAY_INLINE Interval Texture<Interval>::with_filter_error(const Interval& value, const Interval& taps,
                                                           Native twist, int channel, const Axis& x,
                                                           const Axis& y) const {
  const int bits = info_->bits[channel];
  const Native spread = taps.high - taps.low;
  // The product of the two weights may be rounded to sub-texels too.
  const Native corner_error = select(x.centred || y.centred, Native(0.0F),
                                     twist * (0.5F / static_cast<float>(1 << precision_.subtexel_bits)));
  const Interval near = widen(value, corner_error + magnitude(taps) * (4 * ulp));
  const Mask<Native> centred = x.centred && y.centred;
  const bool is_srgb = info_->encoding == Encoding::srgb && channel < 3;
  if (info_->encoding != Encoding::floating && !is_srgb) {
    // A filter in whole codes rounds twice, and one in 16 bits once.
    const float top = envelope::largest_code(bits);
    const Interval codes = {ceil(value.low * top - 1.01F) * (1 / top),
                            floor(value.high * top + 1.01F) * (1 / top)};
    const Interval finer = widen(near, 0x1p-16F);
    return confine(pick(centred, finer, {smaller(codes.low, finer.low), larger(codes.high, finer.high)}),
                   taps);
  }
  if (bits == 32) return confine(near, taps);
  // The others may be filtered as halves, after each is cut to the scale of the largest.
  const Interval filtered = confine(pick(centred, near, envelope::round_outward(near, 16)), taps);
  const Native cut = larger(magnitude(taps), 0x1p-14F) * (is_srgb ? 0x1p-7F : 0x1p-14F);
  const Interval result = widen(filtered, select(spread > 0.0F && !centred, cut, Native(0.0F)));
  return {select(taps.low >= 0.0F, larger(result.low, 0.0F), result.low),
          smaller(result.high, larger(taps.high, 0.0F))};
}

template <int span, bool exact>
void Texture<Interval>::filter(const Square& texels, const Axis& x, const Axis& y, int channels,
                               Vec4<Interval>& out) const {
  const auto& lows = texels[0];
  const auto& highs = texels[exact ? 0 : 1];
  for (int c = 0; c < channels; ++c) {
    if (info_->bits[c] == 0) {
      out[c] = Interval::point(lows[0][c]);
      continue;
    }
    // A lane that does not cross into the third row or column must not depend on it.
    std::array<Interval, 3> rows{};
    Interval taps(infinity, -infinity);
    Mask<Native> bounded(true);
    ASSAY_UNROLL
    for (int row = 0; row < span; ++row) {
      const auto at = [&](int column) ASSAY_INLINE_LAMBDA {
        return Interval(lows[row * span + column][c], highs[row * span + column][c]);
      };
      const Interval left = at(0);
      const Interval middle = at(1);
      const Interval right = span == 3 ? pick(x.crosses(), at(span - 1), middle) : middle;
      rows[row] = {x.extreme<span, false>(left.low, middle.low, right.low),
                   x.extreme<span, true>(left.high, middle.high, right.high)};
      const Interval wider = {smaller(smaller(left.low, middle.low), smaller(right.low, taps.low)),
                              larger(larger(left.high, middle.high), larger(right.high, taps.high))};
      const Mask<Native> counts = row < 2 ? Mask<Native>(true) : y.crosses();
      taps = pick(counts, wider, taps);
      bounded = bounded &&
                (!counts || (left.low <= left.high && middle.low <= middle.high && right.low <= right.high));
    }
    const Interval value = {y.extreme<span, false>(rows[0].low, rows[1].low, rows[2].low),
                            y.extreme<span, true>(rows[0].high, rows[1].high, rows[2].high)};
    const Native first_twist = larger(highs[0][c] + highs[span + 1][c] - lows[1][c] - lows[span][c],
                                      highs[1][c] + highs[span][c] - lows[0][c] - lows[span + 1][c]);
    const Native twist = select(x.crosses() || y.crosses(), 2.0F * (taps.high - taps.low), first_twist);
    out[c] = unbounded_where(
        !(bounded && is_finite(taps)),
        envelope::with_decoding_error(
            *info_, envelope::without_negative_zero(with_filter_error(value, taps, twist, c, x, y)), c));
  }
}

template <int span>
ASSAY_INLINE void Texture<Interval>::filter_level(const Level& level, const Axis& x, const Axis& y,
                                                  int channels, Vec4<Interval>& out) const {
  Square texels;
  switch (load_square_[span - 2](level, x.first, y.first, channels, texels)) {
    case Content::ranges: return filter<span, false>(texels, x, y, channels, out);
    case Content::points: return filter<span, true>(texels, x, y, channels, out);
    case Content::one_point:
      for (int c = 0; c < channels; ++c) {
        const Interval value = envelope::without_negative_zero(Interval::point(texels[0][0][c]));
        out[c] = unbounded_where(!is_finite(value), envelope::with_decoding_error(*info_, value, c));
      }
  }
}

Vec4<Interval> Texture<Interval>::taps(const Interval& u, const Interval& v, int channels, int level) const {
  const Vec2<float> extent = levels_[level].low.extent;
  const auto steps = static_cast<float>(1 << precision_.subtexel_bits);
  return taps(Axis(u, extent.x, steps), Axis(v, extent.y, steps), channels, level);
}

Vec4<Interval> Texture<Interval>::taps(const Axis& x, const Axis& y, int channels, int level) const {
  const auto texels = [](const Axis& axis) {
    return Interval(axis.first, axis.first + ceil(axis.offset.high));
  };
  Vec4<Interval> result{};
  texel(texels(x), texels(y), channels, result, level);
  return result;
}

void Texture<Interval>::sample(const Interval& u, const Interval& v, int channels, Vec4<Interval>& out,
                               int level) const {
  const Vec2<float> extent = levels_[level].low.extent;
  const auto steps = static_cast<float>(1 << precision_.subtexel_bits);
  if (sampler_.filter == Filter::nearest) {
    // Snapping first can carry a coordinate up into the next texel.
    const auto texels = [&](const Interval& x) {
      return floor(Interval(x.low, x.high + rounding_reach / steps));
    };
    const float step = 1 / static_cast<float>(1 << precision_.nearest_bits);
    return texel(texels(envelope::in_texels(u, extent.x, step)),
                 texels(envelope::in_texels(v, extent.y, step)), channels, out, level);
  }
  const Axis x(u, extent.x, steps);
  const Axis y(v, extent.y, steps);
  const Mask<Native> narrow = x.offset.high <= 2.0F && y.offset.high <= 2.0F;
  if (any(narrow && (x.crosses() || y.crosses()))) {
    filter_level<3>(levels_[level], x, y, channels, out);
  } else {
    filter_level<2>(levels_[level], x, y, channels, out);
  }
  if (all(narrow)) return;
  const Vec4<Interval> wide = taps(x, y, channels, level);
  for (int c = 0; c < channels; ++c) out[c] = pick(narrow, out[c], wide[c]);
}

}  // namespace assay
