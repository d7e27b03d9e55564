// Integer hashing, which unlike a sine hash gives the same bits on every CPU and GPU.
#pragma once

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

/// The top 24 bits as a number in [0, 1).
template <class W>
ASSAY_INLINE auto unit_float(const W& word) {
  return from_int(word >> 8) * 0x1p-24F;
}

}  // namespace assay
