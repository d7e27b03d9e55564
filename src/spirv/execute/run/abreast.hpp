// How a slow step walks over its slots. Here it is one vector at a time; wide_abreast.hpp takes several.
#pragma once

#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

/// Where one number of a step lies in each of its slots.
template <class F>
struct OneVector {
  using Number = F;

  std::size_t lane;
  int k;

  ASSAY_INLINE static void each(Blocks blocks, const auto& body) {
    each_vector<F>(blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA { body(OneVector{lane, k}); });
  }
  ASSAY_INLINE static const Texture<F>& view(const Texture<F>* texture) { return *texture; }

  template <class T>
  [[nodiscard]] ASSAY_INLINE decltype(auto) read(const Cursor<F, T>& slot) const {
    return slot(lane, k);
  }
  template <class T>
  ASSAY_INLINE void write(const Cursor<F, T>& slot, const T& value) const {
    slot.write(lane, k, value);
  }
};

template <class F>
struct Abreast {
  using Stride = OneVector<F>;
};

}  // namespace assay::spirv
