#include "cpu/envelope_kernels.hpp"
#include "cpu/kernels/envelope_parts.hpp"
#include "pipeline/envelope/renderer.hpp"

namespace assay {
namespace {

void clear_envelope(Envelope& image, const Color& color, int threads) {
  envelope::fill(image, {color[0], color[1], color[2], color[3]}, threads);
}

void draw_envelope(const envelope::Job& job) {
  std::vector<Texture<Interval>> textures;
  for (std::size_t slot = 0; slot < job.textures.size(); ++slot) {
    textures.emplace_back(job.textures[slot], job.draw.textures[slot].sampler, job.precision);
  }
  envelope::Renderer(job, [&] { return make_interval_program(job.draw, textures.data()); }).draw();
}

}  // namespace

extern "C" const EnvelopeKernels* ASSAY_KERNEL_ENTRY() {
  static constexpr EnvelopeKernels kernels{clear_envelope, draw_envelope};
  return &kernels;
}

}  // namespace assay
