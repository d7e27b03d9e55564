#include "spirv/execute/run/executor.hpp"

#include "number/native.hpp"
#include "pipeline/texture.hpp"

namespace assay {

template std::unique_ptr<Program<Native>> spirv::make_executor(const Draw&, const Texture<Native>*);

}  // namespace assay
