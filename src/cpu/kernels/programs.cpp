#include "cpu/kernels/native_parts.hpp"
#include "cpu/program_factory.hpp"

#ifdef ASSAY_HWY_TARGET
#include "pipeline/wide_program.hpp"
template <class S, class F>
using NativeProgram =
    std::conditional_t<assay::elements_abreast<F> == 1, assay::StageProgram<S, F>, assay::WideProgram<S>>;
#else
template <class S, class F>
using NativeProgram = assay::StageProgram<S, F>;
#endif

namespace assay {

std::unique_ptr<Program<Native>> make_native_program(const Draw& draw, const Texture<Native>* textures) {
  return make_program<Native, NativeProgram>(draw, textures);
}

}  // namespace assay
