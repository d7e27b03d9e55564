// Stored bits to values and back, for each format and exact number type. Stores are the `ideal` profile's.
#pragma once

#include <array>

#include "image/format.hpp"
#include "image/srgb.hpp"
#include "number/half.hpp"
#include "number/vec.hpp"

namespace assay {

/// Calls visit.template operator()<format>(), so that the format is a constant there.
template <std::size_t first = 0>
auto with_format(Format format, const auto& visit) {
  if constexpr (first + 1 < format_table.size()) {
    if (format != Format{first}) return with_format<first + 1>(format, visit);
  }
  return visit.template operator()<Format{first}>();
}

template <Format format, Exact F>
struct Codec {
  static constexpr FormatInfo info = info_of(format);
  static constexpr int words = info.words();
  using Texel = std::array<Word<F>, words>;

  static constexpr bool is_unorm(int channel) { return assay::is_unorm(format, channel); }
  static constexpr std::uint32_t largest_code(int channel) { return ~0U >> (32 - info.bits[channel]); }

  /// A channel's value; for a unorm one, its code, which `normalised` turns into the value.
  template <int channel>
  ASSAY_INLINE static F unpack(const Texel& texel) {
    constexpr int bits = info.bits[channel];
    constexpr int shift = info.first_bit(channel) % 32;
    const Word<F> word = texel[info.first_bit(channel) / 32];
    if constexpr (bits == 32) {
      return from_bits(word);
    } else if constexpr (info.encoding == Encoding::floating && bits == 16) {
      return from_halves(word)[shift / 16];
    } else if constexpr (info.encoding == Encoding::floating) {
      // The 10-bit and 11-bit floats are halves without a sign and the lowest bits.
      return from_half(((word >> shift) & largest_code(channel)) << (15 - bits));
    } else if constexpr (!is_unorm(channel)) {
      return LaneAccess<F>::gather(srgb_to_linear.data(), byte_of(word, channel));
    } else {
      return from_int(bits == 8 ? byte_of(word, channel) : (word >> shift) & largest_code(channel));
    }
  }

  template <int channel>
  ASSAY_INLINE static F normalised(F unpacked) {
    if constexpr (is_unorm(channel)) {
      // Two terms of the reciprocal give the correctly rounded quotient for every code.
      constexpr double step = 1.0 / largest_code(channel);
      constexpr auto high = static_cast<float>(step);
      return fma(unpacked, F(high), unpacked * static_cast<float>(step - high));
    } else {
      return unpacked;
    }
  }

  /// The colour whose first `wanted` channels are value.operator()<channel>(), where the format has them.
  ASSAY_INLINE static void each_channel(int wanted, auto& color, const auto& value) {
    const auto set = [&]<int channel>() ASSAY_INLINE_LAMBDA {
      if constexpr (channel < info.channels) {
        color[channel] = value.template operator()<channel>();
      } else {
        color[channel] = channel == 3 ? 1.0F : 0.0F;
      }
    };
    set.template operator()<0>();
    if (wanted == 1) return;
    set.template operator()<1>();
    set.template operator()<2>();
    if (wanted == 4) set.template operator()<3>();
  }

  ASSAY_INLINE static void decode(const Texel& texel, int wanted, auto& color) {
    each_channel(wanted, color, [&]<int channel>() ASSAY_INLINE_LAMBDA {
      return normalised<channel>(unpack<channel>(texel));
    });
  }

  /// The channel's stored bits, and perhaps some above them that `pack` shifts out.
  ASSAY_INLINE static Word<F> code_of(F value, int channel) {
    const int bits = info.bits[channel];
    if constexpr (info.bits[0] == 32) {
      return to_bits(select(is_nan(value), F(canonical_nan), value));
    } else if constexpr (info.bits[0] == 16 && info.encoding == Encoding::floating) {
      return to_half(value);
    } else if constexpr (info.encoding == Encoding::floating) {
      return to_half(select(value <= 0.0F, F(0.0F), value)) >> (15 - bits);
    } else if (is_unorm(channel)) {
      // Adding 2^23 rounds the exact product to a whole number, and leaves it in the low bits.
      const Word<F> sum =
          to_bits(fma(saturate(value), F(static_cast<float>(largest_code(channel))), F(0x1p23F)));
      return info.first_bit(channel) % 32 == 0 ? sum & 0xffffU : sum;
    } else {
      const Word<F> offset =
          to_bits(smaller(larger(value, F(srgb_table_start)), F(1.0F))) - to_bits(srgb_table_start);
      return (gather(linear_to_srgb.data(), offset >> 16) + (offset & 0xffffU)) >> 16;
    }
  }

  /// The texel whose channels have the bits code(channel).
  ASSAY_INLINE static Texel pack(const auto& code) {
    Texel texel;
    ASSAY_UNROLL
    for (int channel = 0; channel < info.channels; ++channel) {
      const int first = info.first_bit(channel);
      Word<F>& word = texel[first / 32];
      word = first % 32 == 0 ? code(channel) : word | code(channel) << (first % 32);
    }
    return texel;
  }

  ASSAY_INLINE static Texel encode(const Vec4<F>& color) {
    return pack([&](int channel) ASSAY_INLINE_LAMBDA { return code_of(color[channel], channel); });
  }
};

}  // namespace assay
