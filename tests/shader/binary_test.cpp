#include <spirv-tools/libspirv.hpp>

#include "spirv/compile/glsl.hpp"
#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

using SpirvFile = UserShader;

std::string bytes_of(const spirv::Words& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]};
}

std::string compiled(const std::string& text) {
  return bytes_of(spirv::compile_glsl(spirv::ShaderStage::fragment, {"a.frag", text}));
}

std::string assembled(const std::string& text) {
  spirv::Words words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_5).Assemble(text, &words));
  return bytes_of(words);
}

/// Two entry points, no names, SPIR-V 1.5, and a block packed as Direct3D packs it.
const char* const stripped_module = R"(
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %first "First" %out %block
OpEntryPoint Fragment %second "Second" %out
OpExecutionMode %first OriginUpperLeft
OpExecutionMode %second OriginUpperLeft
OpDecorate %out Location 0
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
OpMemberDecorate %Block 1 Offset 4
OpDecorate %block DescriptorSet 2
OpDecorate %block Binding 5
%void = OpTypeVoid
%action = OpTypeFunction %void
%float = OpTypeFloat 32
%float3 = OpTypeVector %float 3
%int = OpTypeInt 32 1
%one = OpConstant %int 1
%black = OpConstantNull %float3
%Block = OpTypeStruct %float %float3
%BlockPointer = OpTypePointer Uniform %Block
%MemberPointer = OpTypePointer Uniform %float3
%OutPointer = OpTypePointer Output %float3
%block = OpVariable %BlockPointer Uniform
%out = OpVariable %OutPointer Output
%first = OpFunction %void None %action
%1 = OpLabel
%2 = OpAccessChain %MemberPointer %block %one
%3 = OpLoad %float3 %2
OpStore %out %3
OpReturn
OpFunctionEnd
%second = OpFunction %void None %action
%4 = OpLabel
OpStore %out %black
OpReturn
OpFunctionEnd
)";

TEST_F(SpirvFile, MayHaveSeveralEntryPointsAndNoNames) {
  const std::string module = assembled(stripped_module);
  EXPECT_THAT(color("a.spv", module, "entry = 'First'\nuniforms.set2_binding5.member1 = [1, 2, 3]"),
              ElementsAre(1, 2, 3, 1));
  EXPECT_THAT(color("a.bin", module, "entry = 'Second'"), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(error("a.spv", module), HasSubstr("entry points: First, Second"));
}

TEST_F(SpirvFile, TakesPushConstantsSpecialisationAndSeparateSamplers) {
  const std::string module = compiled(R"(#version 450
layout(constant_id = 4) const int count = 1;
layout(push_constant) uniform Push { float weights[3]; } push;
layout(set = 1, binding = 3) uniform texture2D images[2];
layout(set = 3, binding = 0) uniform sampler s;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 c;
void main() { c = vec4(push.weights[count], count * 2, texture(sampler2D(images[1], s), uv).x, 0); })");
  const std::string keys = "uniforms.weights = [5, 6, 7]\ntextures.'images[1]' = \"grid\"\n";
  EXPECT_THAT(color("a.spv", module, keys), ElementsAre(6, 2, 1, 0));
  EXPECT_THAT(color("a.spv", module, keys + "constants.count = 2"), ElementsAre(7, 4, 1, 0));
  EXPECT_THAT(color("a.spv", module, keys + "constants.4 = 0"), ElementsAre(5, 0, 1, 0));
  EXPECT_THAT(error("a.spv", module, keys + "constants.cont = 0"), HasSubstr("there are: 4, count"));
}

TEST_F(SpirvFile, IsRefusedIfInvalid) {
  std::string text = stripped_module;
  text.replace(text.find("%out %black"), 11, "%out %one");
  EXPECT_THAT(error("a.spv", assembled(text)), HasSubstr("a.spv: invalid SPIR-V"));
  const std::string module = assembled(stripped_module);
  for (std::size_t size = 0; size < module.size(); size += 37) {
    EXPECT_THAT(error("a.spv", module.substr(0, size)), HasSubstr("invalid SPIR-V")) << size;
  }
  EXPECT_THAT(error("a.cso", "DXBC1234"), HasSubstr("Direct3D bytecode"));
}

}  // namespace
}  // namespace assay::test
