// NVIDIA's sRGB curves, which are coarse tables.
#pragma once

#include <array>
#include <cstdint>

namespace assay::nvidia {

/// The linear value of each code. None has more than 8 significant bits.
extern const std::array<float, 256> srgb_values;

inline constexpr int srgb_steps = 1 << 14;

/// The code of each multiple of 1 / srgb_steps, which values up to the next multiple share.
extern const std::array<std::uint32_t, srgb_steps + 1> srgb_codes;

}  // namespace assay::nvidia
