// NVIDIA's viewport transform.
#pragma once

#include "number/scalar.hpp"

namespace assay::nvidia {

/// A clip coordinate to pixels: scaled before it is divided, and nothing fused. The hardware's
/// reciprocal is one unit in the last place from ours for 13% of values, which is not modelled.
template <Exact F>
ASSAY_INLINE F to_screen(F clip, F inverse_w, float scale, float centre) {
  return clip * scale * inverse_w + centre;
}

}  // namespace assay::nvidia
