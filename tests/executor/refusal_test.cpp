// Shaders that are unsupported, too large, or damaged.
#include <fmt/core.h>

#include <random>

#include "tests/executor/rig.hpp"

namespace assay::test {
namespace {

std::string refusal_of(const std::string& source) {
  return error_of([&] { const Rig rig(source); });
}

TEST(Refusal, NamesTheFeature) {
  const std::pair<std::string, std::string> cases[] = {
      {"layout(binding = 9) uniform samplerCube sky; void main() { color = texture(sky, uv.xyy); }",
       "cube maps, such as 'sky'"},
      {"layout(binding = 9) uniform sampler2DShadow s; void main() { color.r = texture(s, uv.xyy); }",
       "shadow samplers"},
      {"layout(binding = 9) uniform usampler2D s; void main() { color = texture(s, uv); }",
       "integer textures"},
      {"layout(binding = 9) uniform sampler2D s[2]; void main() { color = texture(s[1], uv); }",
       "arrays of textures"},
      {"layout(binding = 0) buffer B { float b; }; void main() { color.r = b; }", "storage buffers"},
      {"void main() { color.r = float(double(uv.x) * 3); }", "64-bit floats"},
      {"void main() { color.r = gl_PointCoord.x; }", "gl_PointCoord"},
      {"layout(location = 1) in vec3 normal; void main() { color.r = normal.x; }",
       "'normal.x' needs a vertex shader"},
  };
  for (const auto& [source, cause] : cases) EXPECT_THAT(refusal_of(source), testing::HasSubstr(cause));
}

TEST(Refusal, NamesTheLimit) {
  EXPECT_THAT(refusal_of("void main() { float a[100000000]; a[X] = 1; color.r = a[Y]; }"),
              testing::HasSubstr("limit of 65536"));
  std::string doubling = "void f0() {}\n";
  for (int i = 1; i < 40; ++i)
    doubling += fmt::format("void f{0}() {{ float a[999]; a[0] = 1; f{1}(); f{1}(); }}\n", i, i - 1);
  EXPECT_THAT(refusal_of(doubling + "void main() { f39(); }"),
              testing::HasSubstr("with its functions inlined"));
}

TEST(Refusal, ATextureMustBeBound) {
  EXPECT_THAT(error_of([] { (void)Rig("void main() { color = texture(image, uv); }").render(); }),
              testing::HasSubstr("test.frag:1: no texture is bound"));
}

TEST(Refusal, DamagedCodeIsAnErrorOrRuns) {
  const spirv::Words whole = fragment_words(R"(
    struct S { mat2 m; int i[3]; };
    layout(binding = 0) uniform Block { S s; };
    vec2 f(inout S t) { for (int k = 0; k < 3; ++k) { if (t.i[k] == X) return t.m[k & 1]; t.i[X] = k; } return uv; }
    void main() {
      S t = s;
      switch (Y) { case 1: discard; case 2: color = textureGather(image, f(t)); break; default: color = texture(image, inverse(t.m) * f(t)); }
    })");
  EXPECT_THAT(error_of([] { const Rig rig(ShaderCode{}); }), testing::HasSubstr("invalid SPIR-V"));
  std::mt19937 random(GTEST_FLAG_GET(random_seed));
  int ran = 0;
  for (int trial = 0; trial < 600; ++trial) {
    ShaderCode code{.fragment = whole};
    std::uint32_t& word = code.fragment[5 + random() % (whole.size() - 5)];
    word = trial % 2 == 0 ? random() % whole[3] : word + random() % 9 - 4;
    ran += error_of([&] { (void)Rig(code).add_level({2, 2}, waves).render(); }) == "no error" ? 1 : 0;
  }
  EXPECT_GT(ran, 20);
  EXPECT_LT(ran, 500);
}

}  // namespace
}  // namespace assay::test
