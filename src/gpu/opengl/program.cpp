#include "gpu/opengl/program.hpp"

#include <array>
#include <spirv_glsl.hpp>

#include "base/fail.hpp"

namespace assay::opengl {
namespace {

/// OpenGL links two stages' resources by name, where Vulkan goes by binding. Fresh names keep them apart.
void rebind_resources(spirv_cross::CompilerGLSL& compiler, std::string_view stage) {
  const auto rename = [&](std::uint32_t id) { compiler.set_name(id, fmt::format("assay_{}_{}", stage, id)); };
  const auto move_to_unit = [&](std::uint32_t sampled, std::uint32_t image) {
    const std::uint32_t binding = compiler.get_decoration(image, spv::DecorationBinding);
    compiler.set_decoration(sampled, spv::DecorationBinding, binding - ShaderCode::first_texture_binding);
    rename(sampled);
  };
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  for (const spirv_cross::Resource& block : resources.uniform_buffers) {
    rename(block.id);
    rename(block.base_type_id);
  }
  for (const spirv_cross::Resource& texture : resources.sampled_images) move_to_unit(texture.id, texture.id);

  compiler.build_dummy_sampler_for_combined_images();
  compiler.build_combined_image_samplers();
  for (const auto& pair : compiler.get_combined_image_samplers())
    move_to_unit(pair.combined_id, pair.image_id);
}

std::string to_glsl(const std::vector<std::uint32_t>& words, GLenum type) {
  try {
    spirv_cross::CompilerGLSL compiler(words);
    spirv_cross::CompilerGLSL::Options options;
    options.version = 450;
    options.vertex.flip_vert_y = true;
    options.vertex.support_nonzero_base_instance = false;
    compiler.set_common_options(options);
    rebind_resources(compiler, type == GL_VERTEX_SHADER ? "vertex" : "fragment");
    return compiler.compile();
  } catch (const spirv_cross::CompilerError& error) {
    fail("the shader has no OpenGL form: {}", error.what());
  }
}

/// Shaders and programs answer the same two questions through different functions.
void require_status(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                    PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint good = GL_FALSE;
  get(object, status, &good);
  if (good) return;
  std::array<char, 4096> log{};
  get_log(object, log.size(), nullptr, log.data());
  fail("the OpenGL driver refuses the shader: {}", log.data());
}

void attach_stage(const Functions& gl, GLuint program, GLenum type, const std::vector<std::uint32_t>& words) {
  const std::string source = to_glsl(words, type);
  const char* const text = source.c_str();
  const Object shader(gl.CreateShader(type), gl.DeleteShader);
  gl.ShaderSource(shader.name(), 1, &text, nullptr);
  gl.CompileShader(shader.name());
  require_status(shader.name(), GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
  gl.AttachShader(program, shader.name());
}

}  // namespace

Program link_program(const Context& context, const ShaderCode& code) {
  const Functions& gl = context.use();
  const Object program(gl.CreateProgram(), [&context](GLuint old) { context.use().DeleteProgram(old); });
  attach_stage(gl, program.name(), GL_VERTEX_SHADER, code.vertex);
  attach_stage(gl, program.name(), GL_FRAGMENT_SHADER, code.fragment);
  gl.LinkProgram(program.name());
  require_status(program.name(), GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);
  return {program, code.blocks};
}

}  // namespace assay::opengl
