// From SPIR-V to a Shader that every backend can run.
#pragma once

#include <memory>
#include <string>

#include "frame/shader.hpp"

namespace assay::spirv {

/// Validates and decodes both stages, and matches their varyings by location. Throws Error on invalid
/// SPIR-V, on a feature that the executor lacks, and on a shader past the limits.
std::shared_ptr<const Shader> make_shader(std::string name, ShaderCode code);

}  // namespace assay::spirv
