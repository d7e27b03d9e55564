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

struct PendingClear {
  std::array<std::uint32_t, 4> words{};  // for each plane
  std::vector<Strips> tiles;             // row by row; empty when nothing is pending

  static int tiles_along(int pixels) { return (pixels + tile_side - 1) / tile_side; }
};

}  // namespace assay
