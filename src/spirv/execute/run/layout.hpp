// Where a stage's slots lie in its slab. This part of linking does not depend on the number type.
#pragma once

#include <array>
#include <cstddef>

#include "spirv/execute/executable.hpp"

namespace assay::spirv {

struct Address {
  std::uint32_t offset = 0;     // bytes into the slab
  std::uint32_t lane_mask = 0;  // all ones, or zero for a uniform value, which has one block
};

struct SlabLayout {
  static constexpr std::size_t fewest_blocks = 8;
  static constexpr std::size_t most_blocks = 16;  // then about 30 slots fit the first-level cache

  /// `block_bytes` is the size of one block of each kind.
  SlabLayout(const Code& code, const std::array<std::size_t, 3>& block_bytes);

  std::size_t blocks = 0;  // that one pass over the steps takes
  std::size_t bytes = 0;
  /// The masks of the regions, by depth. Region 0 needs none, so its mask is spare.
  std::vector<Address> region_masks;
  /// For the prologue and then the body: each operation's results, then its operands.
  std::vector<Address> addresses;
};

}  // namespace assay::spirv
