// Where triangles meet the square blocks of a tile.
#pragma once

#include <utility>

#include "pipeline/block.hpp"
#include "pipeline/tile_bins.hpp"

namespace assay {

inline constexpr std::uint32_t tile_blocks_across = tile_side / 4;
inline constexpr std::uint32_t tile_blocks = tile_blocks_across * tile_blocks_across;

/// A tile's first pixel. `pixels` is as HitList has it.
struct TileOrigin {
  int x;
  int y;

  [[nodiscard]] ASSAY_INLINE Block block(std::uint32_t pixels) const {
    return {x + static_cast<int>(pixels >> 14 & 60), y + static_cast<int>(pixels >> 18 & 60),
            pixels & 0xffff};
  }
};

/// A hit is one triangle's pixels in one block. Hits are in the order of their triangles, and each field is
/// an array, so that vectors can do the bookkeeping.
template <Exact F>
struct HitList {
  /// Past this many, no more triangles are added: a vector of them can add a tile's worth each.
  static constexpr std::size_t enough = 1024;
  static constexpr std::size_t capacity = enough + lanes<F> * tile_blocks + 2 * block_pixels;
  template <class T>
  using Field = std::array<T, capacity>;

  /// The covered pixels in the low 16 bits, and above them the block's number in the tile, row by row.
  Field<std::uint32_t> pixels;
  Field<std::uint32_t> triangle;  // in the TriangleList
  /// From the triangle's first vertex to the block's corner.
  Field<float> offset_x;
  Field<float> offset_y;
  std::size_t size = 0;

  /// From the triangle's first vertex to the centres of a hit's pixels.
  [[nodiscard]] ASSAY_INLINE Vec2<F> offsets(std::size_t hit, int element) const {
    return Vec2<F>{offset_x[hit], offset_y[hit]} + BlockLayout<F>::centre(BlockShape::square, element);
  }

  /// The lanes that are `present` and cover a pixel.
  ASSAY_INLINE void append(Mask<F> present, Word<F> more_pixels, Word<F> triangles,
                           const Vec2<F>& to_corner) {
    const Mask<F> kept = present && (more_pixels & 0xffffU) != 0U;
    const std::size_t end = size;
    Access::store(Access::compress(kept, more_pixels), &pixels[end]);
    Access::store(Access::compress(kept, triangles), &triangle[end]);
    Access::store(from_bits(Access::compress(kept, to_bits(to_corner.x))), &offset_x[end]);
    Access::store(from_bits(Access::compress(kept, to_bits(to_corner.y))), &offset_y[end]);
    size = end + std::popcount(mask_bits(kept));
  }

  /// Takes from each hit the pixels that a later one covers.
  [[gnu::noinline]] void hide_covered() {
    std::array<std::uint16_t, tile_blocks> covered{};
    for (std::size_t hit = size; hit-- > 0;) {
      const std::uint32_t own = pixels[hit];
      const std::uint32_t hidden = covered[own >> 16];
      covered[own >> 16] = static_cast<std::uint16_t>(hidden | own);
      pixels[hit] = own & ~hidden;
    }
  }

  /// Drops the hits that have lost all their pixels.
  void drop_empty() {
    const std::size_t count = std::exchange(size, 0);
    for (std::size_t n = 0; n < count; n += lanes<F>) {
      append(Access::lane_index() < static_cast<std::uint32_t>(count - n), Access::load(&pixels[n]),
             Access::load(&triangle[n]), {Access::load(&offset_x[n]), Access::load(&offset_y[n])});
    }
  }

 private:
  using Access = LaneAccess<F>;
};

}  // namespace assay
