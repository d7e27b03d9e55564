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
inline Interval round_outward(const Interval& x, int bits) {
  if (bits == 32) {
    return {select(abs(x.low) < smallest_normal, smaller(x.low, 0.0F), x.low),
            select(abs(x.high) < smallest_normal, larger(x.high, 0.0F), x.high)};
  }
  const float largest = 65536.0F - 32768.0F * relative_step(bits);
  const auto up = [&](Native end) {
    const Native step = larger(from_bits(to_bits(end) & 0x7f800000U), 0x1p-14F) * relative_step(bits);
    return select(end > largest, Native(infinity),
                  select(end < -largest, Native(-largest), ceil(end / step) * step));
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
class Surface {
 public:
  explicit Surface(Envelope& envelope) : bounds_(envelope.bounds()), info_(info_of(envelope.format())) {
    with_format(envelope.format(), [&]<Format format>() {
      load_ = load_as<format>;
      store_ = store_as<format>;
    });
  }

  [[nodiscard]] const FormatInfo& info() const { return info_; }
  [[nodiscard]] bool is_srgb(int channel) const { return info_.encoding == Encoding::srgb && channel < 3; }

  [[nodiscard]] Vec4<Interval> load(const Spot& spot) const {
    const Vec4<Native> low = load_(bounds_[0], spot);
    const Vec4<Native> high = load_(bounds_[1], spot);
    return make_vec<Interval, 4>([&](int c) {
      return unbounded_where(!(low[c] <= high[c]), {low[c], high[c]});
    });
  }

  /// Widens a value so that `store`, which rounds to nearest, keeps every code within `reach` of it.
  [[nodiscard]] Interval rounded(const Interval& value, int channel, float reach = rounding_reach) const {
    const int bits = info_.bits[channel];
    if (bits == 0) return value;
    if (info_.encoding == Encoding::floating) return round_outward(value, bits);
    // A range that dwarfs the format's says nothing, and must not pass as a bound once it is clamped.
    const Interval clamped = unbounded_where(value.low < -1.0F && value.high > 2.0F, saturate(value));
    if (is_srgb(channel)) return widen_srgb_codes(clamped, reach - 0.5F + srgb_curve_error);
    // Mesa makes 10-bit codes by dropping the low bits of 16, which Vulkan and OpenGL allow.
    return widen(clamped, ((bits == 8 ? reach : either_neighbour) - 0.5F) / largest_code(bits));
  }

  /// Takes what `load` or `rounded` gave.
  void store(const Spot& spot, const Vec4<Interval>& value) const {
    const Interval marker =
        info_.encoding == Encoding::floating ? Interval::unbounded() : Interval(1.0F, 0.0F);
    const auto kept =
        make_vec<Interval, 4>([&](int c) { return pick(value[c].low <= value[c].high, value[c], marker); });
    store_(bounds_[0], spot, {kept.x.low, kept.y.low, kept.z.low, kept.w.low});
    store_(bounds_[1], spot, {kept.x.high, kept.y.high, kept.z.high, kept.w.high});
  }

 private:
  template <Format format>
  static Vec4<Native> load_as(const Image& image, const Spot& spot) {
    typename Codec<format, Native>::Texel texel;
    for (std::size_t plane = 0; plane < texel.size(); ++plane) {
      texel[plane] =
          Layout::load(image.row(spot.y, plane) + spot.x, image.stride(), spot.shape, spot.element);
    }
    Vec4<Native> color;
    Codec<format, Native>::decode(texel, 4, color);
    return color;
  }

  template <Format format>
  static void store_as(Image& image, const Spot& spot, const Vec4<Native>& color) {
    const auto texel = Codec<format, Native>::encode(color);
    for (std::size_t plane = 0; plane < texel.size(); ++plane) {
      Layout::store(texel[plane], image.row(spot.y, plane) + spot.x, image.stride(), spot.shape,
                    spot.element);
    }
  }

  std::array<Image, 2>& bounds_;
  const FormatInfo& info_;
  Vec4<Native> (*load_)(const Image&, const Spot&) = nullptr;
  void (*store_)(Image&, const Spot&, const Vec4<Native>&) = nullptr;
};

}  // namespace assay::envelope
