#include "cpu/kernels/native_parts.hpp"
#include "cpu/program_factory.hpp"

namespace assay {

std::unique_ptr<Program<Native>> make_native_program(const Draw& draw, const Texture<Native>* textures) {
  return make_program(draw, textures);
}

}  // namespace assay
