// binary16, in the low 16 bits of a word. For the exact number types.
#pragma once

#include <array>

#include "number/scalar.hpp"

namespace assay {

/// The high bits of the word are ignored.
template <class W>
ASSAY_INLINE auto from_half(W word) {
  const W magnitude = (word & 0x7fffU) << 13;
  const W finite = to_bits(from_bits(magnitude) * 0x1p112F);
  return from_bits(select(magnitude < 0x0f800000U, finite, magnitude | 0x7f800000U) | (word & 0x8000U) << 16);
}

/// The low half of the word, then the high one.
template <class W>
ASSAY_INLINE auto from_halves(W word) {
  return std::array{from_half(word), from_half(word >> 16)};
}

/// Toward zero, so a finite value never becomes infinite. NaN becomes the canonical one.
template <Exact F>
ASSAY_INLINE Word<F> to_half(F x) {
  const F magnitude = smaller(abs(x), F(65504.0F));
  const Word<F> finite = select(magnitude < 0x1p-14F, round_to_int(trunc(magnitude * 0x1p24F)),
                                (to_bits(magnitude) - (112U << 23)) >> 13);
  const Word<F> sign = (to_bits(x) >> 16) & 0x8000U;
  return select(is_nan(x), Word<F>(0x7e00U), select(is_inf(x), Word<F>(0x7c00U), finite) | sign);
}

}  // namespace assay
