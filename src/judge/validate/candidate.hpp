// Brings an image that someone saved, and the envelope it is judged by, to one format.
#pragma once

#include "pipeline/envelope/envelope.hpp"

namespace assay {

/// Whether an image saved in `file` format can hold all that one in `target` format does.
bool keeps_precision(Format file, Format target);

/// Values as files hold them: one channel is grey, and the codes of 8-bit and 16-bit formats are not decoded.
Image converted(const Image& pixels, Format format);

/// The bounds of saving the image in a coarser unsigned normalised format, with any rounding.
Envelope as_saved(const Envelope& envelope, Format file);

}  // namespace assay
