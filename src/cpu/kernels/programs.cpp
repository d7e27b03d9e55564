#include "cpu/kernels/native_parts.hpp"
#include "cpu/program_factory.hpp"

#if defined(ASSAY_HWY_TARGET) && HWY_MAX_BYTES > 16  // where elements lie abreast
#include "pipeline/wide_program.hpp"
template <class S, class>
using NativeProgram = assay::WideProgram<S>;
#else
template <class S, class F>
using NativeProgram = assay::StageProgram<S, F>;
#endif

namespace assay {

std::unique_ptr<Program<Native>> make_native_program(const Draw& draw, const Texture<Native>* textures) {
  return make_program<Native, NativeProgram>(draw, textures);
}

}  // namespace assay
