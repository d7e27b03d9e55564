// What each pixel format holds. codec.hpp converts its values.
#pragma once

#include <array>
#include <assay/format.hpp>
#include <string_view>
#include <utility>

namespace assay {

enum class Encoding : std::uint8_t { unorm, srgb, floating };

struct FormatInfo {
  std::string_view name;
  Encoding encoding;
  int channels;
  std::array<int, 4> bits;  // 0 for a missing channel

  /// Channels are packed from bit 0 of the first 32-bit word upward.
  [[nodiscard]] constexpr int first_bit(int channel) const {
    int bit = 0;
    for (int c = 0; c < channel; ++c) bit += bits[c];
    return bit;
  }
  [[nodiscard]] constexpr int bytes() const { return first_bit(4) / 8; }
  [[nodiscard]] constexpr int words() const { return (first_bit(4) + 31) / 32; }
};

/// In the order of Format.
inline constexpr std::array<FormatInfo, 11> format_table = {{
    {"r8", Encoding::unorm, 1, {8, 0, 0, 0}},
    {"rgba8", Encoding::unorm, 4, {8, 8, 8, 8}},
    {"rgba8_srgb", Encoding::srgb, 4, {8, 8, 8, 8}},
    {"rgb10a2", Encoding::unorm, 4, {10, 10, 10, 2}},
    {"rgba16", Encoding::unorm, 4, {16, 16, 16, 16}},
    {"r11g11b10f", Encoding::floating, 3, {11, 11, 10, 0}},
    {"r16f", Encoding::floating, 1, {16, 0, 0, 0}},
    {"rg16f", Encoding::floating, 2, {16, 16, 0, 0}},
    {"rgba16f", Encoding::floating, 4, {16, 16, 16, 16}},
    {"r32f", Encoding::floating, 1, {32, 0, 0, 0}},
    {"rgba32f", Encoding::floating, 4, {32, 32, 32, 32}},
}};

constexpr const FormatInfo& info_of(Format format) { return format_table[std::to_underlying(format)]; }
constexpr std::string_view name_of(Format format) { return info_of(format).name; }
constexpr bool is_float(Format format) { return info_of(format).encoding == Encoding::floating; }

/// Whether the channel is a whole number of equal steps from 0 to 1. sRGB's alpha is.
constexpr bool is_unorm(Format format, int channel) {
  const Encoding encoding = info_of(format).encoding;
  return encoding == Encoding::unorm || (encoding == Encoding::srgb && channel == 3);
}

constexpr std::string_view name_of(Profile profile) { return profile == Profile::ideal ? "ideal" : "nvidia"; }

/// Pixels change only with this number. Golden files record it.
inline constexpr int arithmetic_version = 1;

}  // namespace assay
