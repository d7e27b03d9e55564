#include "debug/kernels/traced_texture.hpp"
// The specialisations above must be seen first.
#include "cpu/program_factory.hpp"

namespace assay {

std::unique_ptr<Program<Traced>> make_traced_program(const Draw& draw, const Texture<Traced>* textures) {
  return make_program(draw, textures);
}

}  // namespace assay
