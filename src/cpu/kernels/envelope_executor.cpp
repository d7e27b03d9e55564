#include "cpu/kernels/envelope_parts.hpp"
#include "spirv/execute/run/refiner.hpp"

namespace assay {

template std::unique_ptr<Program<Interval>> spirv::make_executor(const Draw&, const Texture<Interval>*);

std::unique_ptr<Program<Interval>> make_refining_program(const Draw& draw,
                                                         const Texture<Interval>* textures) {
  if (!draw.shader->executable || !spirv::Refiner::suits(draw)) return nullptr;
  return std::make_unique<spirv::Refiner>(draw, textures);
}

}  // namespace assay
