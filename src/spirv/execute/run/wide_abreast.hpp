// Slow steps take several hardware vectors as one number. The CPU then overlaps the long chains of dependent
// instructions in a function such as pow, and the sampler is called less often.
#pragma once

#include <array>

#include "pipeline/wide_texture.hpp"
#include "spirv/execute/run/abreast.hpp"

namespace assay::spirv {

/// Has the members of OneVector.
template <class F>
struct SeveralVectors {
  using Number = Wide;
  static constexpr std::size_t block_count = wide_parts / block_vectors<F>;

  std::array<std::size_t, block_count> blocks;

  ASSAY_INLINE static void each(Blocks left, const auto& body) {
    while (!left.empty()) {
      // Past the end, the first block is taken again.
      SeveralVectors stride;
      ASSAY_UNROLL
      for (std::size_t i = 0; i < block_count; ++i, ++left)
        stride.blocks[i] = i > 0 && left.empty() ? stride.blocks[0] : *left;
      body(stride);
    }
  }
  ASSAY_INLINE static Texture<Wide> view(const Texture<F>* texture) { return Texture<Wide>(*texture); }

  [[nodiscard]] ASSAY_INLINE Wide read(const Cursor<F, F>& slot) const {
    return Wide::of(
        [&](int i) ASSAY_INLINE_LAMBDA { return slot(blocks[i / block_vectors<F>], i % block_vectors<F>); });
  }
  template <int N>
  [[nodiscard]] ASSAY_INLINE Vec<Wide, N> read(const Cursor<F, Vec<F, N>>& slots) const {
    return make_vec<Wide, N>([&](int i) ASSAY_INLINE_LAMBDA { return read(slots.parts[i]); });
  }
  ASSAY_INLINE void write(const Cursor<F, F>& slot, const Wide& value) const {
    ASSAY_UNROLL
    for (int i = 0; i < wide_parts; ++i)
      slot.write(blocks[i / block_vectors<F>], i % block_vectors<F>, value.parts[i]);
  }
};

template <std::same_as<Lanes> F>
  requires(elements_abreast<F> > 1)
struct Abreast<F> {
  using Stride = SeveralVectors<F>;
};

}  // namespace assay::spirv
