// Image::set_pixel for a whole row, on vectors: one at a time, it would take longer than the painting.
#pragma once

#include "image/image.hpp"
#include "number/simd.hpp"

namespace assay {

struct RowStore {
  /// `colors` has image.stride() entries.
  void (*store)(const Color* colors, Image& image, int y);
};

const RowStore* row_store(Simd simd);

}  // namespace assay
