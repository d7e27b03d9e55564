// Integer hashing, which unlike a sine hash gives the same bits on every CPU and GPU.
#pragma once

#include <array>

#include "number/scalar.hpp"

namespace assay {

/// A bijection on Word<F> in which each input bit flips about half of the output bits.
/// The multipliers are those of MurmurHash3's finaliser.
template <class W>
ASSAY_INLINE W hash(W x) {
  x = (x ^ (x >> 16)) * 0x85ebca6bU;
  x = (x ^ (x >> 13)) * 0xc2b2ae35U;
  return x ^ (x >> 16);
}

/// value(x, y) at the corners of a lattice's cell, row by row.
template <class W>
ASSAY_INLINE std::array<W, 4> at_each_corner(const W& x, const W& y, const auto& value) {
  return {value(x, y), value(x + 1U, y), value(x, y + 1U), value(x + 1U, y + 1U)};
}

/// The same, which a type with many lanes overloads to share the work of those that lie in one cell.
template <class W>
ASSAY_INLINE std::array<W, 4> at_cell_corners(const W& x, const W& y, const auto& value) {
  return at_each_corner(x, y, value);
}

/// The top 24 bits as a number in [0, 1).
template <class W>
ASSAY_INLINE auto unit_float(const W& word) {
  return from_int(word >> 8) * 0x1p-24F;
}

}  // namespace assay
