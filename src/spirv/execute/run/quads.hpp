// Reading across the 2x2 quads of a square block.
#pragma once

#include "number/permute.hpp"
#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

/// The bits of a pixel's index in its block that say which column and which row of its quad it is in.
inline constexpr std::uint32_t quad_column = 1;
inline constexpr std::uint32_t quad_row = 4;

template <class F>
using BlockOf = std::array<F, block_vectors<F>>;

/// Vector k of a block, with each pixel p replaced by pixel (p & ~cleared) ^ flipped.
template <class F>
ASSAY_INLINE F quad_neighbour(const F* block, int k, std::uint32_t cleared, std::uint32_t flipped) {
  const F& vector = block[((k * lanes<F> & ~cleared) ^ flipped) / lanes<F>];
  if constexpr (lanes<F> == 1) {
    return vector;
  } else {
    constexpr std::uint32_t within = lanes<F> - 1;
    const Word<Native> index = (LaneAccess<Native>::lane_index() & ~cleared) ^ (flipped & within);
    if constexpr (Uncertain<F>) {
      return {permute(vector.low, index), permute(vector.high, index)};
    } else {
      return permute(vector, index);
    }
  }
}

/// A mask as 0 or 1, which can move between lanes.
template <class F>
BlockOf<F> mask_as_number(const Cursor<F, Mask<F>>& mask, std::size_t lane) {
  BlockOf<F> block;
  for (int k = 0; k < block_vectors<F>; ++k) block[k] = select(mask(lane, k), F(1.0F), F(0.0F));
  return block;
}

/// The derivative of one block of a slot. `how` has Difference bits.
template <class F>
BlockOf<F> quad_difference(const Cursor<F, F>& value, const Region<F>& region, std::size_t lane,
                           std::uint32_t how) {
  const std::uint32_t axis = (how & Difference::along_y) != 0 ? quad_row : quad_column;
  const std::uint32_t other_axis = quad_row + quad_column - axis;
  const std::uint32_t cleared = (how & Difference::coarse) != 0 ? axis | other_axis : axis;
  const F* block = &value(lane, 0);
  const auto of_pair = [&](int k, std::uint32_t pair) ASSAY_INLINE_LAMBDA {
    F change = quad_neighbour(block, k, cleared, pair | axis) - quad_neighbour(block, k, cleared, pair);
    if ((how & Difference::in_region) == 0) return change;
    const BlockOf<F> inside = mask_as_number(region.mask, lane);
    const F both = min(quad_neighbour(inside.data(), k, cleared, pair | axis),
                       quad_neighbour(inside.data(), k, cleared, pair));
    return select(both > F(0.0F), change, F(0.0F));
  };
  BlockOf<F> result;
  for (int k = 0; k < block_vectors<F>; ++k) {
    result[k] = of_pair(k, 0);
    if constexpr (Uncertain<F>) {
      if ((how & Difference::any_pair) != 0) result[k] = hull(result[k], of_pair(k, other_axis));
    }
  }
  return result;
}

/// Adds to a region the helper lanes: the rest of each quad that it touches.
template <class F>
void add_helper_lanes(const Region<F>& region) {
  for (const std::size_t lane : region.blocks) {
    const BlockOf<F> inside = mask_as_number(region.mask, lane);
    for (int k = 0; k < block_vectors<F>; ++k) {
      F most = inside[k];
      for (const std::uint32_t flipped : {quad_column, quad_row, quad_column | quad_row}) {
        most = max(most, quad_neighbour(inside.data(), k, 0, flipped));
      }
      region.mask(lane, k) = most > F(0.0F);
    }
  }
}

}  // namespace assay::spirv
