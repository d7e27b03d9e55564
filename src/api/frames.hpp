// Between the public Frame and the renderer's Image.
#pragma once

#include <assay/frame.hpp>

#include "image/image.hpp"

namespace assay {

/// Throws if the view cannot describe a frame.
Image to_image(const FrameView& frame);
Frame to_frame(const Image& image);

}  // namespace assay
