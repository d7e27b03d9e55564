// NVIDIA's texture unit: coordinates, weights and filtering.
#pragma once

#include "image/codec.hpp"
#include "pipeline/nvidia/arithmetic.hpp"
#include "pipeline/nvidia/srgb_tables.hpp"

namespace assay::nvidia {

/// The top left, top right, bottom left and bottom right of a bilinear sample.
template <class T>
using Corners = std::array<T, 4>;

/// floor(u·size·steps_in_a_texel + bias), where u first loses all but 21 fraction bits, or 22 along the
/// longest images. So a coordinate on the boundary of two texels may name the first.
template <Exact F>
ASSAY_INLINE F scaled_coordinate(F u, float size, float steps_in_a_texel, float bias) {
  const float steps = size > 8192 ? 0x1p22F : 0x1p21F;
  const float step = size > 8192 ? 0x1p-22F : 0x1p-21F;
  return floor_of_product(floor(u * steps), size * steps_in_a_texel * step, bias);
}

template <Exact F>
ASSAY_INLINE F nearest_texel(F u, float size) {
  return scaled_coordinate(u, size, 1, 0);
}

/// u·size - ½, rounded half up to 8 fraction bits.
template <Exact F>
ASSAY_INLINE F bilinear_position(F u, float size) {
  return fma(scaled_coordinate(u, size, 256, 0.5F), F(0x1p-8F), F(-0.5F));
}

/// Half up, to 8 fraction bits.
template <Exact F>
ASSAY_INLINE F rounded_weight(F weight) {
  return floor(fma(weight, F(256.0F), F(0.5F))) * 0x1p-8F;
}

/// Only the last is a rounded product, so the four add up to 1.
template <Exact F>
ASSAY_INLINE Corners<F> bilinear_weights(F across, F down) {
  const F corner = rounded_weight(across * down);
  return {1.0F - across - down + corner, across - corner, down - corner, corner};
}

template <class Value>
ASSAY_INLINE auto each_corner(const Value& value) {
  return Corners<decltype(value(0))>{value(0), value(1), value(2), value(3)};
}

/// Exact for whole numbers of up to 16 bits.
template <Exact F>
ASSAY_INLINE F weighted_sum(const Corners<F>& values, const Corners<F>& weights) {
  return fma(weights[3], values[3],
             fma(weights[2], values[2], fma(weights[1], values[1], weights[0] * values[0])));
}

template <Exact F>
ASSAY_INLINE F largest_of(const Corners<F>& values) {
  return larger(larger(values[0], values[1]), larger(values[2], values[3]));
}

/// A texel of weight 0 has no say, not even in the exponent that the others are aligned to.
template <Exact F>
ASSAY_INLINE Corners<F> that_count(const Corners<F>& texels, const Corners<F>& weights) {
  return each_corner([&](int i)
                         ASSAY_INLINE_LAMBDA { return select(weights[i] == 0.0F, F(0.0F), texels[i]); });
}

template <Exact F>
ASSAY_INLINE F filtered_half(F sum) {
  return select(abs(sum) < infinity, to_half_precision<Rounding::nearest_away>(sum), sum);
}

/// Texels are truncated to multiples of `step`, a power of two, and the result is a half.
template <Exact F>
ASSAY_INLINE F filter_to_half(const Corners<F>& texels, const Corners<F>& weights, F step) {
  const F inverse_step = inverse_of_power(step);
  const auto aligned =
      each_corner([&](int i) ASSAY_INLINE_LAMBDA { return trunc(texels[i] * inverse_step); });
  return filtered_half(weighted_sum(aligned, weights) * step);
}

/// The largest texel keeps 4 bits more than its own 11.
template <Exact F>
[[gnu::noinline]] F filter_halves(const Corners<F>& values, const Corners<F>& weights) {
  const Corners<F> texels = that_count(values, weights);
  const F largest = largest_of(each_corner([&](int i) ASSAY_INLINE_LAMBDA { return binade(texels[i]); }));
  return filter_to_half(texels, weights,
                        smaller(larger(largest, F(least_normal_half)), F(0x1p15F)) * 0x1p-14F);
}

/// The largest texel keeps 28 bits, here as two halves of 14. The exact sum is rounded half away from zero.
template <Exact F>
[[gnu::noinline]] F filter_floats(const Corners<F>& values, const Corners<F>& weights) {
  const Corners<F> texels = that_count(values, weights);
  const F largest = largest_of(each_corner([&](int i) ASSAY_INLINE_LAMBDA { return binade(texels[i]); }));
  const F step = smaller(larger(largest, F(0x1p-113F)), F(0x1p127F)) * 0x1p-13F;
  const F inverse_step = inverse_of_power(step);
  const auto steps = each_corner([&](int i) ASSAY_INLINE_LAMBDA { return texels[i] * inverse_step; });
  const auto upper = each_corner([&](int i) ASSAY_INLINE_LAMBDA { return trunc(steps[i]); });
  const auto lower =
      each_corner([&](int i) ASSAY_INLINE_LAMBDA { return trunc((steps[i] - upper[i]) * 0x1p14F); });
  const F high = weighted_sum(upper, weights);
  const F low = weighted_sum(lower, weights) * 0x1p-14F;
  const F sum = high + low;
  const F twice_error = (low - (sum - high)) * 2.0F;
  const F other = sum + twice_error;
  const F rounded = select(other - sum == twice_error && abs(other) > abs(sum), other, sum);
  return select(abs(high) < infinity, rounded, high) * step;
}

/// Each run of eight codes shares the exponent of its last, and the largest texel keeps 8 bits below that.
template <Exact F>
[[gnu::noinline]] F filter_srgb(const Corners<Word<F>>& codes, const Corners<F>& weights) {
  const auto value_of = [](Word<F> code)
                            ASSAY_INLINE_LAMBDA { return LaneAccess<F>::gather(srgb_values.data(), code); };
  const auto numbers = each_corner([&](int i) ASSAY_INLINE_LAMBDA { return from_int(codes[i]); });
  const F step = binade(value_of(round_to_int(largest_of(that_count(numbers, weights))) | 7U)) * 0x1p-7F;
  return filter_to_half(each_corner([&](int i) ASSAY_INLINE_LAMBDA { return value_of(codes[i]); }), weights,
                        step);
}

/// Codes are widened to 16 bits by repeating their bits, and the result is rounded half up to 16 bits.
/// weigh(value) gives the weighted sum of value(corner).
template <int bits, Exact F>
ASSAY_INLINE F filter_unorm(const auto& code, const auto& weigh) {
  constexpr float widening = bits == 10 ? 1.0F : 65535.0F / ((1 << bits) - 1);
  const F sum =
      weigh([&](int i) ASSAY_INLINE_LAMBDA { return bits == 10 ? floor(code(i) * 64.0625F) : code(i); });
  return Codec<Format::rgba16, F>::template normalised<0>(floor(fma(sum, F(widening), F(0.5F))));
}

template <Format format, Exact F>
struct TextureUnit {
  using Texels = Codec<format, F>;
  using Texel = Texels::Texel;

  /// These two set at least the first `channels` of `out`.
  ASSAY_INLINE static void fetch(const Texel& texel, int channels, auto& out) {
    Texels::each_channel(channels, out, [&]<int channel>() ASSAY_INLINE_LAMBDA {
      if constexpr (is_srgb(channel))
        return LaneAccess<F>::gather(srgb_values.data(), byte_of(texel[0], channel));
      return Texels::template normalised<channel>(Texels::template unpack<channel>(texel));
    });
  }

  ASSAY_INLINE static void filter(const Corners<Texel>& texels, F across, F down, int channels, auto& out) {
    if constexpr (Texels::info.encoding == Encoding::unorm) {
      // Along a row or a column of texel centres, two weights are 0 and the sum has the same bits without
      // them.
      const bool in_row = all(down == 0.0F);
      if (in_row || all(across == 0.0F)) {
        const std::array<Texel, 2> ends{texels[0], in_row ? texels[1] : texels[2]};
        const auto weigh = [&](const auto& value) ASSAY_INLINE_LAMBDA {
          return fma(across + down, value(1) - value(0), value(0));
        };
        return Texels::each_channel(channels, out, [&]<int channel>() ASSAY_INLINE_LAMBDA {
          return filter_unorm<Texels::info.bits[channel], F>(unpacker<channel>(ends), weigh);
        });
      }
    }
    const Corners<F> weights = bilinear_weights(across, down);
    Texels::each_channel(
        channels, out, [&]<int channel>() ASSAY_INLINE_LAMBDA { return filtered<channel>(texels, weights); });
  }

 private:
  static constexpr bool is_srgb(int channel) { return format == Format::rgba8_srgb && channel < 3; }

  template <int channel>
  ASSAY_INLINE static auto unpacker(const auto& texels) {
    return [&](int i) ASSAY_INLINE_LAMBDA { return Texels::template unpack<channel>(texels[i]); };
  }

  template <int channel>
  ASSAY_INLINE static F filtered(const Corners<Texel>& texels, const Corners<F>& weights) {
    constexpr int bits = Texels::info.bits[channel];
    if constexpr (is_srgb(channel)) {
      return filter_srgb(
          each_corner([&](int i) ASSAY_INLINE_LAMBDA { return byte_of(texels[i][0], channel); }), weights);
    } else if constexpr (Texels::is_unorm(channel)) {
      return filter_unorm<bits, F>(unpacker<channel>(texels), [&](const auto& value) ASSAY_INLINE_LAMBDA {
        return weighted_sum(each_corner(value), weights);
      });
    } else {
      const Corners<F> values = each_corner(unpacker<channel>(texels));
      const Mask<F> on_centre = weights[0] == 1.0F;
      if (all(on_centre)) return values[0];
      return select(on_centre, values[0],
                    bits == 32 ? filter_floats(values, weights) : filter_halves(values, weights));
    }
  }
};

}  // namespace assay::nvidia
