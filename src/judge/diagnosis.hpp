// Names the likely cause of a failed comparison. It looks at a sample of the pixels, so its cost hardly
// grows with the image.
#pragma once

#include "judge/comparison.hpp"
#include "judge/image_pair.hpp"

namespace assay {

/// Empty if nothing fits.
std::vector<Cause> diagnose(const ImagePair& pair, const PixelMarks& marks, const Comparison& comparison);

Cause diagnose_sizes(Size reference, Size candidate);

}  // namespace assay
