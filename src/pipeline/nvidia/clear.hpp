// NVIDIA rounds a clear colour as it rounds a shader's.
#pragma once

#include "image/image.hpp"

namespace assay::nvidia {

/// Sets the image's first pixel.
void store_clear_color(Image& image, const Color& color);

}  // namespace assay::nvidia
