// The keys of a `shader` pass, and what they ask of the compiler.
#pragma once

#include "scene/stage.hpp"
#include "spirv/compile/program.hpp"

namespace assay {

std::vector<Parameter> shader_parameters();
spirv::ProgramOptions read_program_options(const PassSetup& setup);

}  // namespace assay
