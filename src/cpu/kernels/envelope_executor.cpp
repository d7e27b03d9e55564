#include "number/interval.hpp"
#include "pipeline/envelope/texture.hpp"
#include "spirv/execute/run/executor.hpp"

namespace assay {

template std::unique_ptr<Program<Interval>> spirv::make_executor(const Draw&, const Texture<Interval>*);

}  // namespace assay
