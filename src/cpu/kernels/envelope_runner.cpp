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
  textures.reserve(job.textures.size());
  for (std::size_t slot = 0; slot < job.textures.size(); ++slot) {
    textures.emplace_back(job.textures[slot], job.draw.textures[slot].sampler, job.precision);
  }
  envelope::Renderer(job, [&] { return make_interval_program(job.draw, textures.data()); }).draw();
}

std::array<float, 2> fetch_range(const Image& image, const Sampler& sampler, bool filtered,
                                 std::array<float, 2> u, std::array<float, 2> v, int channel) {
  const Envelope borrowed(std::shared_ptr<const Image>(&image, [](const Image*) {}));
  const Texture<Interval> texture({&borrowed}, sampler, {});
  Vec4<Interval> color{};
  (texture.*(filtered ? &Texture<Interval>::sample : &Texture<Interval>::texel))({u[0], u[1]}, {v[0], v[1]},
                                                                                 4, color, 0);
  return {first_lane(color[channel].low), first_lane(color[channel].high)};
}

}  // namespace

extern "C" const EnvelopeKernels* ASSAY_KERNEL_ENTRY() {
  static constexpr EnvelopeKernels kernels{clear_envelope, draw_envelope, fetch_range};
  return &kernels;
}

}  // namespace assay
