// Every format as one of the four that files hold.
#pragma once

#include "image/image.hpp"

namespace assay {

/// rgba8, rgba16, rgba16f or rgba32f: what an image of this format reads back as from its lossless file.
constexpr Format file_format(Format format) {
  const int bits = info_of(format).bits[0];
  if (is_float(format)) return bits == 32 ? Format::rgba32f : Format::rgba16f;
  return bits == 8 ? Format::rgba8 : Format::rgba16;
}

/// An image's pixels as they read back from its lossless file. One channel becomes grey, and sRGB codes
/// stay as stored. It copies only if the bits change, so the image must outlive it.
class FileForm {
 public:
  explicit FileForm(const Image& image, int threads = 0);

  /// Its format is file_format(image.format()), or rgba8_srgb.
  const Image& operator*() const { return converted_.width() > 0 ? converted_ : *original_; }
  const Image* operator->() const { return &**this; }

 private:
  const Image* original_;
  Image converted_;
};

}  // namespace assay
