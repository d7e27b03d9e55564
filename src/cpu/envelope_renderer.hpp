// Runs draws over intervals, to bound every image that a GPU may make of them.
#pragma once

#include "cpu/cpu_backend.hpp"
#include "pipeline/envelope/chunk.hpp"
#include "pipeline/envelope/envelope.hpp"
#include "pipeline/envelope/precision.hpp"

namespace assay {

struct EnvelopeKernels;

/// The calls mean what Backend's do. The bounds do not depend on the options' threads, simd or profile.
class EnvelopeRenderer {
 public:
  EnvelopeRenderer(std::span<const ImageInfo> images, const Precision& precision, const CpuOptions& options);

  void clear(ImageId image, const Color& color);
  void draw(const Draw& draw);
  void swap(ImageId a, ImageId b) { std::swap(images_[a], images_[b]); }
  /// From here on the image is known exactly.
  void write(ImageId image, std::shared_ptr<const Image> pixels) {
    images_[image] = Envelope(std::move(pixels));
  }
  [[nodiscard]] const Envelope& read(ImageId image) const { return images_[image]; }

 private:
  const EnvelopeKernels* kernels_;
  Precision precision_;
  int threads_;
  std::vector<Envelope> images_;
  std::vector<envelope::Chunk> chunks_;
};

}  // namespace assay
