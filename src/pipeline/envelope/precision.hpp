// The limits that differ from one GPU to the next. The envelope's other assumptions are fixed.
#pragma once

namespace assay {

/// Fraction bits. The defaults hold for any desktop API on current hardware.
struct Precision {
  static constexpr int most_bits = 16;

  int subpixel_bits = 8;  // of a vertex's position
  int subtexel_bits = 8;  // of a filter's weights
  int mipmap_bits = 6;    // of the mip level
  int nearest_bits = 21;  // of a texture coordinate, for nearest sampling
};

/// Rounding to a grid, such as sub-pixels or 8-bit codes, lands within this many steps of the true value.
inline constexpr float rounding_reach = 0.6F;

}  // namespace assay
