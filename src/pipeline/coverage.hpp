// Which pixel centres of a tile a snapped triangle covers, by Direct3D's top-left rule, in exact integers.
#pragma once

#include "pipeline/block.hpp"
#include "pipeline/chunk.hpp"

namespace assay {

/// Not negative for the pixels on the inner side of an edge: at_origin + per_x·dx + per_y·dy.
struct EdgeFunction {
  std::uint32_t at_origin;  // all three are two's complement
  std::uint32_t per_x;
  std::uint32_t per_y;

  /// The triangle lies to the right of from → to. Valid for a tile's worth of pixels from (x, y).
  ASSAY_INLINE EdgeFunction(GridPoint from, GridPoint to, int x, int y) {
    const std::int32_t a = from.y - to.y;
    const std::int32_t b = to.x - from.x;
    // A centre exactly on the edge is inside only if it is a left edge, or a horizontal top one.
    const bool owns_ties = std::int64_t{a} * (1 << 24) + b > 0;
    const GridPoint centre{x * subpixels + subpixels / 2, y * subpixels + subpixels / 2};
    // Centres are whole pixels apart, so the low bits never change the sign.
    const std::int64_t value = (doubled_area(from, to, centre) - (owns_ties ? 0 : 1)) >> subpixel_bits;
    at_origin = static_cast<std::uint32_t>(std::clamp<std::int64_t>(value, -(1 << 30), 1 << 30));
    per_x = static_cast<std::uint32_t>(a);
    per_y = static_cast<std::uint32_t>(b);
  }
};

inline constexpr int tile_blocks_across = tile_side / 4;
inline constexpr int tile_blocks = tile_blocks_across * tile_blocks_across;

template <Exact F>
class TileCoverage {
 public:
  void begin(int tile_x, int tile_y, const Rect& scissor) {
    left_ = tile_x * tile_side;
    top_ = tile_y * tile_side;
    for (int i = 0; i < tile_blocks_across; ++i) {
      columns_inside_[i] = square_columns_inside(left_ + 4 * i, scissor.left, scissor.right);
      rows_inside_[i] = square_rows_inside(top_ + 4 * i, scissor.top, scissor.bottom);
    }
  }

  /// The square blocks in which the clockwise triangle covers a pixel. Valid until the next call.
  ASSAY_INLINE std::span<Block> blocks(const std::array<GridPoint, 3>& p, PixelBounds bounds) {
    const int left = std::max<int>(bounds.left, left_) & -4;
    const int top = std::max<int>(bounds.top, top_) & -4;
    const int right = std::min<int>(bounds.right, left_ + tile_side - 1);
    const int bottom = std::min<int>(bounds.bottom, top_ + tile_side - 1);
    const std::array<EdgeFunction, 3> edges{
        {{p[0], p[1], left, top}, {p[1], p[2], left, top}, {p[2], p[0], left, top}}};

    std::array<Word<F>, 3> row_start;
    ASSAY_UNROLL
    for (int e = 0; e < 3; ++e) {
      row_start[e] = Layout::column(BlockShape::square, 0) * edges[e].per_x +
                     Layout::row(BlockShape::square, 0) * edges[e].per_y + edges[e].at_origin;
    }
    // No branch depends on coverage, which a predictor cannot guess.
    Block* next = blocks_.data();
    for (int y = top; y <= bottom; y += 4) {
      const BlockMask rows = rows_inside_[(y - top_) >> 2];
      std::array<Word<F>, 3> values = row_start;
      for (int x = left; x <= right; x += 4) {
        const BlockMask covered = ~outside(edges, values) & rows & columns_inside_[(x - left_) >> 2];
        *next = {x, y, covered};
        next += covered != 0 ? 1 : 0;
        ASSAY_UNROLL
        for (int e = 0; e < 3; ++e) values[e] = values[e] + 4 * edges[e].per_x;
      }
      ASSAY_UNROLL
      for (int e = 0; e < 3; ++e) row_start[e] = row_start[e] + 4 * edges[e].per_y;
    }
    return {blocks_.data(), next};
  }

 private:
  using Layout = BlockLayout<F>;

  /// `values` are the edge functions at a block's first element.
  ASSAY_INLINE static BlockMask outside(const std::array<EdgeFunction, 3>& edges,
                                        const std::array<Word<F>, 3>& values) {
    BlockMask bits = 0;
    ASSAY_UNROLL
    for (int element = 0; element < Layout::elements; ++element) {
      const std::uint32_t pixel = element * lanes<F>;
      const auto at = [&](int e) ASSAY_INLINE_LAMBDA {
        return values[e] + (pixel % 4 * edges[e].per_x + pixel / 4 * edges[e].per_y);
      };
      bits |= mask_bits(signed_less(at(0) | at(1) | at(2), Word<F>(0U))) << pixel;
    }
    return bits;
  }

  int left_ = 0;
  int top_ = 0;
  std::array<BlockMask, tile_blocks_across> columns_inside_{};
  std::array<BlockMask, tile_blocks_across> rows_inside_{};
  std::array<Block, tile_blocks> blocks_;
};

}  // namespace assay
