#include <gtest/gtest.h>

#include "image/codec.hpp"
#include "image/image.hpp"

namespace assay {
namespace {

std::uint32_t stored_red(Format format, float value) {
  Image image({1, 1}, format);
  image.set_pixel(0, 0, {value, 0, 0, 0});
  return image.code(0, 0, 0);
}

TEST(Codec, UnormCodesReadAsCorrectlyRoundedFractions) {
  for (const Format format : {Format::r8, Format::rgb10a2, Format::rgba16}) {
    Image image({1, 1}, format);
    const std::uint32_t largest = (1U << info_of(format).bits[0]) - 1;
    for (std::uint32_t code = 0; code <= largest; ++code) {
      *image.row(0) = code;
      ASSERT_EQ(image.pixel(0, 0)[0], static_cast<float>(code) / static_cast<float>(largest))
          << name_of(format);
    }
  }
}

TEST(Codec, EveryCodeSurvivesReadingAndStoring) {
  for (std::size_t index = 0; index < format_table.size(); ++index) {
    const auto format = static_cast<Format>(index);
    const FormatInfo& info = info_of(format);
    Image image({1, 1}, format);
    for (int channel = 0; channel < info.channels; ++channel) {
      const int bits = std::min(info.bits[channel], 13);
      for (std::uint32_t top = 0; top < 1U << bits; ++top) {
        const std::uint32_t code = top << (info.bits[channel] - bits);
        *image.row(0, info.first_bit(channel) / 32) = code << (info.first_bit(channel) % 32);
        const Color color = image.pixel(0, 0);
        if (is_nan(color[channel])) continue;
        image.set_pixel(0, 0, color);
        ASSERT_EQ(image.code(0, 0, channel), code) << info.name << " channel " << channel;
      }
    }
  }
}

TEST(Codec, EightBitsRoundToNearestEvenAndNaNIsZero) {
  EXPECT_EQ(stored_red(Format::rgba8, 0.5F), 128U);
  EXPECT_EQ(stored_red(Format::rgba8, 0.4999999F), 127U);
  EXPECT_EQ(stored_red(Format::rgba8, 7), 255U);
  EXPECT_EQ(stored_red(Format::rgba8, canonical_nan), 0U);
  EXPECT_EQ(stored_red(Format::rgba8_srgb, canonical_nan), 0U);
}

TEST(Codec, SmallFloatsRoundTowardZero) {
  EXPECT_EQ(stored_red(Format::r16f, 0.9999999F), 0x3bffU);
  EXPECT_EQ(stored_red(Format::r16f, -1e9F), 0xfbffU);
  EXPECT_EQ(stored_red(Format::r16f, 0x1.fp-24F), 1U);
  EXPECT_EQ(stored_red(Format::r11g11b10f, 0.9999999F), 0x3bfU);
  EXPECT_EQ(stored_red(Format::r11g11b10f, -1), 0U);
}

TEST(Codec, StoredNaNIsCanonical) {
  const float odd_nan = from_bits(0xffc12345);
  EXPECT_EQ(stored_red(Format::r32f, odd_nan), 0x7fc00000U);
  EXPECT_EQ(stored_red(Format::r16f, odd_nan), 0x7e00U);
  EXPECT_EQ(stored_red(Format::r11g11b10f, odd_nan), 0x7e0U);
}

TEST(Codec, SrgbStoresTheCodeNearestTheCurve) {
  EXPECT_EQ(stored_red(Format::rgba8_srgb, 0.5F), 188U);
  for (std::uint32_t bits = to_bits(1e-5F); bits <= to_bits(1.0F); bits += 1'009) {
    const double x = from_bits(bits);
    const double curve = x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
    ASSERT_EQ((Codec<Format::rgba8_srgb, float>::code_of(from_bits(bits), 0)), std::lround(255 * curve)) << x;
  }
}

}  // namespace
}  // namespace assay
