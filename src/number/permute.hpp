// Moving values between the lanes of a vector, which only derivatives need.
#pragma once

#include "number/native.hpp"

namespace assay {

/// Lane i of the result is lane index[i] of x. Each index is below the number of lanes.
ASSAY_INLINE Native permute(Native x, [[maybe_unused]] Word<Native> index) {
#ifdef ASSAY_HWY_TARGET
  return hn::TableLookupLanes(x.raw, hn::IndicesFromVec(float_tag, index.raw));
#else
  return x;
#endif
}

}  // namespace assay
