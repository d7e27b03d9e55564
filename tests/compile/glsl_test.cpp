#include "spirv/compile/glsl.hpp"

#include <gmock/gmock.h>

#include <assay/error.hpp>

namespace assay::spirv {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(CompileGlsl, NamesTheLineOfAnErrorInAnIncludedFile) {
  const SourceFile source{"a.frag", R"(#version 450
#include "b.glsl"
layout(location = 0) out vec4 color;
void main() { color = vec4(f()); })"};
  const FindInclude find = [](const std::string& name, const std::string&) {
    return SourceFile{name, "\nfloat f() { return VALUE; }\n"};
  };
  EXPECT_EQ(compile_glsl(ShaderStage::fragment, source, find, {{"VALUE", "1.0"}}).front(), 0x07230203U);
  EXPECT_THAT([&] { compile_glsl(ShaderStage::fragment, source, find); },
              ThrowsMessage<Error>(HasSubstr("b.glsl:2:")));
}

}  // namespace
}  // namespace assay::spirv
