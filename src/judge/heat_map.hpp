// Opaque pictures of where, and by how much, something is wrong.
#pragma once

#include "image/image.hpp"

namespace assay {

class ImagePair;
class PixelMarks;

/// An rgba8 word: dark red at 0, through orange, to pale yellow at 1 and above.
std::uint32_t heat_color(float heat);
/// The rgba8 word for what has no measure: NaN, or no bound.
inline constexpr std::uint32_t unmeasurable_color = 0xffff00ff;

/// The reference in dim grey, with tolerated pixels blue, failing ones from red up to pale yellow at
/// `largest_error`, non-finite ones magenta, and ignored ones striped. With `flip_errors`, an r32f image,
/// those take the place of the differences.
Image draw_heat_map(const ImagePair& pair, const PixelMarks& marks, double largest_error,
                    const Image* flip_errors, int threads);

}  // namespace assay
