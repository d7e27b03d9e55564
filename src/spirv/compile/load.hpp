// From one stage's file, in any dialect, to a valid module with the user's own files, lines and names.
#pragma once

#include "spirv/compile/edit/module.hpp"
#include "spirv/compile/program.hpp"

namespace assay::spirv::front {

struct LoadedStage {
  Module module;
  /// `glsl` for a text that both OpenGL and Vulkan take. SPIR-V made for OpenGL counts as `opengl`.
  Dialect dialect;
  /// Set if the shader itself says where FragCoord counts from.
  std::optional<Corner> origin;
};

/// Adds what only the text tells, sampler blocks and uniforms with initialisers, to `program`.
LoadedStage load_stage(ShaderStage stage, const StageFile& file, const ProgramOptions& options,
                       UserProgram& program);

}  // namespace assay::spirv::front
