#include "cpu/kernels/native_parts.hpp"
#include "pipeline/sampling.hpp"

namespace assay {

std::vector<Texture<Native>> make_native_textures(const DrawJob& job) {
  std::vector<Texture<Native>> textures;
  textures.reserve(job.textures.size());
  for (std::size_t slot = 0; slot < job.textures.size(); ++slot) {
    textures.push_back(
        make_texture<Native>(job.textures[slot], job.draw.textures[slot].sampler, job.profile));
  }
  return textures;
}

}  // namespace assay
