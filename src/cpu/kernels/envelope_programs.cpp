#include "cpu/kernels/envelope_parts.hpp"
#include "cpu/program_factory.hpp"

namespace assay {

std::unique_ptr<Program<Interval>> make_interval_program(const Draw& draw,
                                                         const Texture<Interval>* textures) {
  if (auto program = make_refining_program(draw, textures)) return program;
  return make_program(draw, textures);
}

}  // namespace assay
