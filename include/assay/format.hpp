#pragma once

#include <cstdint>

namespace assay {

/// Pixel formats, with the bit layout of the Vulkan and Direct3D formats of the same name: red lowest.
/// A channel that a format lacks reads as 0, or 1 for alpha.
enum class Format : std::uint8_t {
  r8,
  rgba8,
  rgba8_srgb,
  rgb10a2,
  rgba16,  ///< Unsigned normalised, as 16-bit files are.
  r11g11b10f,
  r16f,
  rg16f,
  rgba16f,
  r32f,
  rgba32f,
};

/// The fixed-function arithmetic: filtering, blending, rounding into a target, the viewport transform.
enum class Profile : std::uint8_t { ideal, nvidia };

}  // namespace assay
