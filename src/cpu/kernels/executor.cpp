#include "spirv/execute/run/executor.hpp"

#include "number/native.hpp"
#include "pipeline/texture.hpp"
#ifdef ASSAY_HWY_TARGET
#include "spirv/execute/run/wide_abreast.hpp"
#endif

namespace assay {

template std::unique_ptr<Program<Native>> spirv::make_executor(const Draw&, const Texture<Native>*);

}  // namespace assay
