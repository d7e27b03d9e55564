// Intervals in and out of an envelope: how far a GPU's conversions to and from each format may stray.
#pragma once

#include "image/codec.hpp"
#include "number/interval.hpp"
#include "pipeline/block.hpp"
#include "pipeline/envelope/envelope.hpp"
#include "pipeline/envelope/precision.hpp"
#include "pipeline/envelope/vertex.hpp"

namespace assay::envelope {

using Layout = BlockLayout<Native>;

/// A reach, in codes, that takes in the code below and the code above, and keeps a whole one.
inline constexpr float either_neighbour = 0.998F;
/// Drivers approximate the sRGB curve. Encoding or decoding may add this many codes to plain rounding.
inline constexpr float srgb_curve_error = 0.2F;

/// The light that one sRGB code stands for near `linear`, or a little more.
ASSAY_INLINE Native srgb_code_size(Native linear) {
  const Native root = sqrt(saturate(linear));
  return larger(1 / 12.92F, 2.275F * root * (0.667F + 0.333F * sqrt(root))) * (1 / 255.0F);
}

ASSAY_INLINE Interval widen_srgb_codes(const Interval& x, float codes) {
  // Black is exact.
  const auto reach = [&](Native end) {
    return select(end == 0.0F, Native(0.0F), srgb_code_size(end) * codes);
  };
  return saturate(Interval(x.low - reach(x.low), x.high + reach(x.high)));
}

constexpr float largest_code(int bits) { return static_cast<float>((1 << bits) - 1); }
constexpr int fraction_bits(int float_bits) {
  return float_bits == 32 ? 23 : float_bits == 16 ? 10 : float_bits - 5;
}
/// The most that one step of a float format is, relative to the value.
constexpr float relative_step(int float_bits) {
  return 1.0F / static_cast<float>(1 << fraction_bits(float_bits));
}

/// A float of `bits` bits may be either neighbour of the true value. Binary32 denormals may be flushed.
ASSAY_INLINE Interval round_outward(const Interval& x, int bits) {
  if (bits == 32) {
    return {select(abs(x.low) < smallest_normal, smaller(x.low, 0.0F), x.low),
            select(abs(x.high) < smallest_normal, larger(x.high, 0.0F), x.high)};
  }
  const float largest = 65536.0F - 32768.0F * relative_step(bits);
  const auto up = [&](Native end) ASSAY_INLINE_LAMBDA {
    const Native scale = larger(from_bits(to_bits(end) & 0x7f800000U), 0x1p-14F);
    const Native inverse_step = from_bits((0x7f000000U + (fraction_bits(bits) << 23)) - to_bits(scale));
    return select(
        end > largest, Native(infinity),
        select(end < -largest, Native(-largest), ceil(end * inverse_step) * (scale * relative_step(bits))));
  };
  return {-up(-x.low), up(x.high)};
}

/// Calls visit(lane, range).
ASSAY_INLINE void each_lane(const Interval& value, const auto& visit) {
  std::array<float, lanes<Native>> low;
  std::array<float, lanes<Native>> high;
  LaneAccess<Native>::store(value.low, low.data());
  LaneAccess<Native>::store(value.high, high.data());
  for (int lane = 0; lane < lanes<Native>; ++lane) visit(lane, Range{low[lane], high[lane]});
}

/// One element of a block.
struct Spot {
  int x = 0;
  int y = 0;
  BlockShape shape = BlockShape::square;
  int element = 0;
};

/// An envelope that is being drawn into.
template <Format format>
class Surface {
 public:
  static constexpr FormatInfo info = info_of(format);
  static constexpr bool is_srgb(int channel) { return info.encoding == Encoding::srgb && channel < 3; }

  ASSAY_INLINE Surface(std::array<Image, 2>& bounds, const Spot& spot) : bounds_(bounds), spot_(spot) {}

  [[nodiscard]] ASSAY_INLINE Vec4<Interval> load() const {
    Vec4<Native> low;
    Vec4<Native> high;
    Texels::decode(words_of(bounds_[0]), 4, low);
    Texels::decode(words_of(bounds_[1]), 4, high);
    return make_vec<Interval, 4>(
        [&](int c) ASSAY_INLINE_LAMBDA { return unbounded_where(!(low[c] <= high[c]), {low[c], high[c]}); });
  }

  /// Widens a colour so that `store`, which rounds to nearest, keeps every code within `reach` of it.
  ASSAY_INLINE static Vec4<Interval> rounded(const Vec4<Interval>& color, float reach = rounding_reach) {
    return make_vec<Interval, 4>([&](int c) ASSAY_INLINE_LAMBDA {
      const int bits = info.bits[c];
      if (bits == 0) return color[c];
      // A range that dwarfs the format's says nothing, and must not pass as a bound once it is clamped.
      if (is_float(format)) {
        const Interval value = round_outward(color[c], bits);
        return unbounded_where(value.low == -infinity && value.high == infinity, value);
      }
      const Interval value = {
          select(color[c].low < -1.0F && color[c].high > 2.0F, Native(canonical_nan), color[c].low),
          color[c].high};
      if (is_srgb(c)) return widen_srgb_codes(saturate(value), reach - 0.5F + srgb_curve_error);
      // Mesa makes 10-bit codes by dropping the low bits of 16, which Vulkan and OpenGL allow.
      return widen(value, ((bits == 8 ? reach : either_neighbour) - 0.5F) / largest_code(bits));
    });
  }

  /// Takes what `load` or `rounded` gave, and leaves the other lanes as they are.
  ASSAY_INLINE void store(const Vec4<Interval>& value, Mask<Native> lanes) const {
    const Interval marker = is_float(format) ? Interval::unbounded() : Interval(1.0F, 0.0F);
    const auto kept = make_vec<Interval, 4>(
        [&](int c) ASSAY_INLINE_LAMBDA { return pick(value[c].low <= value[c].high, value[c], marker); });
    store_end(bounds_[0], {kept.x.low, kept.y.low, kept.z.low, kept.w.low}, lanes);
    store_end(bounds_[1], {kept.x.high, kept.y.high, kept.z.high, kept.w.high}, lanes);
  }

 private:
  using Texels = Codec<format, Native>;

  [[nodiscard]] ASSAY_INLINE Texels::Texel words_of(const Image& image) const {
    typename Texels::Texel texel;
    ASSAY_UNROLL
    for (int plane = 0; plane < Texels::words; ++plane)
      texel[plane] =
          Layout::load(image.row(spot_.y, plane) + spot_.x, image.stride(), spot_.shape, spot_.element);
    return texel;
  }

  ASSAY_INLINE void store_end(Image& image, const Vec4<Native>& color, Mask<Native> lanes) const {
    const auto texel = Texels::encode(color);
    const auto old = all(lanes) ? texel : words_of(image);
    ASSAY_UNROLL
    for (int plane = 0; plane < Texels::words; ++plane) {
      Layout::store(select(lanes, texel[plane], old[plane]), image.row(spot_.y, plane) + spot_.x,
                    image.stride(), spot_.shape, spot_.element);
    }
  }

  std::array<Image, 2>& bounds_;
  Spot spot_;
};

}  // namespace assay::envelope
