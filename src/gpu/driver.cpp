#include "gpu/driver.hpp"

#include <spirv_cross.hpp>

#include "base/fail.hpp"
#include "spirv/compile/glsl.hpp"

namespace assay::gpu {
namespace {

constexpr std::string_view covering_source = R"(#version 450
layout(location = 0) out TYPE coordinate;
void main() {
  vec2 uv = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2);
  coordinate = TYPE(vec4(uv, 0.0, 1.0));
  gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
)";

/// The two sides of a varying must have the same type.
std::string coordinate_type(const spirv::Words& fragment) {
  const spirv_cross::Compiler module(fragment);
  for (const spirv_cross::Resource& input : module.get_shader_resources().stage_inputs) {
    if (module.get_decoration(input.id, spv::DecorationLocation) != 0) continue;
    const std::uint32_t floats = module.get_type(input.base_type_id).vecsize;
    return floats == 1 ? "float" : fmt::format("vec{}", floats);
  }
  return "vec2";
}

void append_inputs(std::vector<VertexInput>& inputs, std::uint32_t buffer,
                   const AttributeBuffer& attributes) {
  std::uint32_t offset = 0;
  for (const int floats : attributes.layout) {
    inputs.push_back({buffer, offset, floats});
    offset += floats * sizeof(float);
  }
}

}  // namespace

std::vector<VertexInput> vertex_inputs(const Draw& draw) {
  std::vector<VertexInput> inputs;
  if (!draw.mesh) return inputs;
  append_inputs(inputs, 0, draw.mesh->vertices());
  append_inputs(inputs, 1, draw.instances);
  return inputs;
}

std::vector<std::byte> padded_uniforms(const Draw& draw, const std::vector<ShaderCode::Block>& blocks) {
  std::vector<std::byte> bytes = draw.uniforms;
  for (const ShaderCode::Block block : blocks) {
    bytes.resize(std::max(bytes.size(), block.offset + bound_size(block)));
  }
  return bytes;
}

ShaderCode complete_code(const Shader& shader) {
  if (!shader.code) fail("the shader '{}' has no code for a GPU", shader.name);
  ShaderCode code = shader.code();
  if (code.vertex.empty()) {
    code.vertex =
        spirv::compile_glsl(spirv::ShaderStage::vertex, {"cover.vert", std::string(covering_source)}, {},
                            {{"TYPE", coordinate_type(code.fragment)}});
  }
  return code;
}

}  // namespace assay::gpu
