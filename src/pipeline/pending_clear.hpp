// A clear that has been asked for but not yet done. Triangles clear what they touch as they come to it, which
// saves a trip through memory, and what they never touch of a depth buffer is never cleared at all.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/image.hpp"
#include "pipeline/tile_bins.hpp"

namespace assay {

/// A strip is 16x4 pixels, so four cache lines of each plane. A bit for each strip of a tile, row by row.
using Strips = std::uint64_t;
inline constexpr int strip_width = 16;
inline constexpr int strip_height = 4;
inline constexpr int tile_strips_across = tile_side / strip_width;

/// In words, from a tile's corner to a strip's.
constexpr std::ptrdiff_t strip_offset(std::size_t strip, std::ptrdiff_t stride) {
  return static_cast<std::ptrdiff_t>(strip / tile_strips_across * strip_height) * stride +
         static_cast<std::ptrdiff_t>(strip % tile_strips_across * strip_width);
}

struct PendingClear {
  std::array<std::uint32_t, 4> words{};  // for each plane
  std::vector<Strips> tiles;             // row by row; empty when nothing is pending

  static int tiles_along(int pixels) { return (pixels + tile_side - 1) / tile_side; }
};

/// A tile's strips that are yet to be cleared. Null if there is no clear, or nothing is pending.
inline Strips* pending_strips(PendingClear* clear, const Image& image, int tile_x, int tile_y) {
  if (clear == nullptr || clear->tiles.empty()) return nullptr;
  return &clear->tiles[tile_y * PendingClear::tiles_along(image.width()) + tile_x];
}

}  // namespace assay
