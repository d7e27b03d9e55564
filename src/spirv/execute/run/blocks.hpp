// A set of the blocks in a slot.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "pipeline/program.hpp"

namespace assay::spirv {

/// As a range, it gives each block's first lane, in rising order.
struct Blocks {
  std::uint32_t bits = 0;

  static Blocks first(std::size_t count) { return {static_cast<std::uint32_t>((1ULL << count) - 1)}; }
  static Blocks at_lane(std::size_t lane) { return {1U << (lane / block_pixels)}; }

  [[nodiscard]] ASSAY_INLINE bool empty() const { return bits == 0; }
  [[nodiscard]] ASSAY_INLINE bool has_several() const { return (bits & (bits - 1)) != 0; }

  // It is its own iterator.
  [[nodiscard]] ASSAY_INLINE Blocks begin() const { return *this; }
  [[nodiscard]] ASSAY_INLINE static Blocks end() { return {}; }
  ASSAY_INLINE std::size_t operator*() const { return std::size_t{block_pixels} * std::countr_zero(bits); }
  ASSAY_INLINE Blocks& operator++() {
    bits &= bits - 1;
    return *this;
  }
  bool operator==(const Blocks&) const = default;
};

}  // namespace assay::spirv
