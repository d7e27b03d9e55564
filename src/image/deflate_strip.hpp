// Deflate (RFC 1951) for strips of filtered pixels, which can be packed side by side and then joined.
// libdeflate's streams cannot be joined, so one core would spend longer on a frame than all took to draw it.
// This codes only runs of a pixel, and bytes by their frequency.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace assay {

/// Whole blocks, none of them final, that end on a byte boundary. It needs at least one byte, and
/// `pixel_bytes` is from 1 to 8.
std::string deflate_strip(std::span<const std::uint8_t> bytes, int pixel_bytes);

/// Goes after the last strip.
inline constexpr std::string_view final_deflate_block("\x01\x00\x00\xff\xff", 5);

}  // namespace assay
