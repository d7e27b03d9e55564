// The sRGB curve as tables, worked out by the compiler so that no maths library has a say.
#pragma once

#include <array>
#include <cstdint>

namespace assay {

/// The linear value of each code, correctly rounded.
extern const std::array<float, 256> srgb_to_linear;

/// Below this linear value the code is 0.
inline constexpr float srgb_table_start = 0x1p-13F;

/// One entry for each value of a float's top 16 bits, from srgb_table_start to 1. Adding the float's low
/// 16 bits to it leaves the nearest code in the top 16.
using LinearToSrgb = std::array<std::uint32_t, 13 * 128 + 1>;
extern const LinearToSrgb linear_to_srgb;

}  // namespace assay
