// LDR FLIP, the difference that a viewer perceives when flipping between two images: Andersson and others,
// "FLIP: A Difference Evaluator for Alternating Images", 2020.
#pragma once

#include "judge/comparison.hpp"
#include "judge/image_pair.hpp"

namespace assay {

/// An r32f image of errors from 0 to 1, with 0 at ignored pixels. Colours are clamped to 0 to 1 and taken as
/// sRGB; alpha plays no part. Throws unless `pixels_per_degree` is within 10 to 1000.
Image flip_error_map(const ImagePair& pair, const PixelMarks& marks, double pixels_per_degree, int threads);

FlipScore pool_flip_errors(const Image& errors, std::int64_t judged_pixels);

}  // namespace assay
