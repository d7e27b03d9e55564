#include "cpu/envelope_renderer.hpp"

#include "base/fail.hpp"
#include "base/float_environment.hpp"
#include "cpu/envelope_kernels.hpp"

namespace assay {

EnvelopeRenderer::EnvelopeRenderer(std::span<const ImageInfo> images, const Precision& precision,
                                   const CpuOptions& options)
    : kernels_(envelope_kernels(options.simd)), precision_(precision), threads_(options.threads) {
  if (kernels_ == nullptr) fail("this build has no envelope for {}", name_of(options.simd));
  for (const int bits : {precision.subpixel_bits, precision.subtexel_bits, precision.mipmap_bits}) {
    if (bits < 1 || bits > Precision::most_bits)
      fail("a precision of {} bits is not from 1 to {}", bits, Precision::most_bits);
  }
  for (const ImageInfo& info : images)
    images_.push_back(info.content ? Envelope(info.content) : Envelope(info.size, info.format));
}

void EnvelopeRenderer::clear(ImageId image, const Color& color) {
  const DefaultFloatEnvironment environment;
  kernels_->clear(images_.at(image), color, threads_);
}

void EnvelopeRenderer::draw(const Draw& draw) {
  const DefaultFloatEnvironment environment;
  envelope::Job job{
      draw,     {},     images_.at(draw.target), draw.depth ? &images_.at(*draw.depth) : nullptr, precision_,
      threads_, chunks_};
  job.target.bounds();
  if (job.depth != nullptr) job.depth->bounds();
  for (const TextureBinding& binding : draw.textures) {
    std::vector<const Envelope*>& levels = job.textures.emplace_back();
    for (const ImageId level : binding.levels) levels.push_back(&images_.at(level));
  }
  kernels_->draw(job);
}

}  // namespace assay
