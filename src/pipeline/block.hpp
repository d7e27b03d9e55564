// The 16 pixels that travel through the pipeline together, and where their lanes lie in an image.
#pragma once

#include <algorithm>

#include "pipeline/program.hpp"

namespace assay {

/// Bit p is pixel p of a block.
using BlockMask = std::uint32_t;

struct Block {
  int x = 0;  // of the top left pixel
  int y = 0;
  BlockMask covered = 0;
};

/// The bits of a square block's whole 2x2 quads that hold one of `mask`'s.
template <class Masks>
ASSAY_INLINE Masks whole_quads(Masks mask) {
  mask = mask | (mask & 0x5555U) << 1 | (mask & 0xaaaaU) >> 1;
  return mask | (mask & 0x0f0fU) << 4 | (mask & 0xf0f0U) >> 4;
}

/// Of the `count` pixels from `start`, a bit for each that is in [low, high).
constexpr BlockMask run_inside(int start, int count, int low, int high) {
  const auto below = [&](int limit) { return (1U << std::clamp(limit - start, 0, count)) - 1; };
  return below(high) & ~below(low);
}

/// The pixels of a square block that are in the given columns, or rows.
constexpr BlockMask square_columns_inside(int x, int left, int right) {
  return run_inside(x, 4, left, right) * 0x1111;
}
constexpr BlockMask square_rows_inside(int y, int top, int bottom) {
  return run_inside(4 * y, 16, 4 * top, 4 * bottom);
}

/// A block is `elements` values of F.
template <Exact F>
struct BlockLayout {
  using Access = LaneAccess<F>;
  static constexpr int elements = block_pixels / lanes<F>;

  ASSAY_INLINE static BlockMask bits_of(BlockMask mask, int element) {
    return (mask >> (element * lanes<F>)) & ((1U << lanes<F>)-1);
  }
  ASSAY_INLINE static Mask<F> lanes_of(BlockMask mask, int element) {
    return Access::mask_from_bits(mask, element * lanes<F>);
  }

  /// The pixels that mask_of(element) chooses.
  ASSAY_INLINE static BlockMask bits_where(const auto& mask_of) {
    BlockMask bits = 0;
    ASSAY_UNROLL
    for (int element = 0; element < elements; ++element)
      bits |= mask_bits(mask_of(element)) << (element * lanes<F>);
    return bits;
  }

  /// Each lane's column and row within the block.
  ASSAY_INLINE static Word<F> column(BlockShape shape, int element) {
    return shape == BlockShape::row ? pixel(element) : pixel(element) & 3U;
  }
  ASSAY_INLINE static Word<F> row(BlockShape shape, int element) {
    return shape == BlockShape::row ? Word<F>(0U) : pixel(element) >> 2;
  }
  ASSAY_INLINE static Vec2<F> centre(BlockShape shape, int element) {
    return {from_int(column(shape, element)) + 0.5F, from_int(row(shape, element)) + 0.5F};
  }

  /// `corner` is the block's top left word.
  ASSAY_INLINE static Word<F> load(const std::uint32_t* corner, std::ptrdiff_t stride, BlockShape shape,
                                   int element) {
    if (shape == BlockShape::row) return Access::load(corner + element * lanes<F>);
    return Access::load_block(corner + square_offset(stride, element), stride);
  }
  ASSAY_INLINE static void store(Word<F> word, std::uint32_t* corner, std::ptrdiff_t stride, BlockShape shape,
                                 int element) {
    if (shape == BlockShape::row) return Access::store(word, corner + element * lanes<F>);
    Access::store_block(word, corner + square_offset(stride, element), stride);
  }

 private:
  ASSAY_INLINE static Word<F> pixel(int element) {
    return Access::lane_index() + static_cast<std::uint32_t>(element * lanes<F>);
  }
  ASSAY_INLINE static std::ptrdiff_t square_offset(std::ptrdiff_t stride, int element) {
    return element * lanes<F> / 4 * stride + element * lanes<F> % 4;
  }
};

/// The lanes of `live` that are nearer than `stored`, which takes them if the draw writes depth.
template <Exact F>
ASSAY_INLINE Mask<F> test_depth(F depth, Mask<F> live, bool writes, F& stored) {
  const Mask<F> passed = live && depth < stored;
  if (writes) stored = select(passed, depth, stored);
  return passed;
}

}  // namespace assay
