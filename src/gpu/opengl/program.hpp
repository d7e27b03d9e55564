// Vulkan SPIR-V as an OpenGL program, by way of GLSL.
#pragma once

#include "frame/shader.hpp"
#include "gpu/opengl/context.hpp"

namespace assay::opengl {

/// Uniform block k is at binding k, and texture slot k is on unit k. Clip-space y is negated, so that
/// OpenGL's row 0 is the top of the image.
struct Program {
  Object handle;
  std::vector<ShaderCode::Block> blocks;
};

/// The result must not outlive the context.
Program link_program(const Context& context, const ShaderCode& code);

}  // namespace assay::opengl
