// Cases of shader maths from bug reports against other tools. tests/debug has those that need `scan`.
#include "judge/validate/validate.hpp"
#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

class ShaderMaths : public UserShader {
 protected:
  Validation validate(std::string_view text, const Color& candidate) const {
    const Scene scene = scene_from(scene_text("a.frag", text, ""), {}, folder_.path());
    const auto image = std::make_shared<Image>(render_scene(scene));
    image->set_pixel(0, 0, candidate);
    return validate_candidates(scene, std::array{Candidate{"", image}});
  }
};

TEST_F(ShaderMaths, ModFollowsTheDivisorAndFmodTheDividend) {
  EXPECT_THAT(
      color("a.frag", glsl("uniform float x;", "mod(x, 1.0), mod(-0.25, 1.0), 0, 0"), "uniforms.x = -0.25"),
      ElementsAre(0.75, 0.75, 0, 0));
  EXPECT_THAT(color("a.hlsl", hlsl("float x;", "fmod(x, 1), fmod(-0.25, 1), 0, 0"), "uniforms.x = -0.25"),
              ElementsAre(-0.25, -0.25, 0, 0));
}

TEST_F(ShaderMaths, HalfWhiteOverBlackIsBrighterInSrgb) {
  for (const auto& [format, code] : {std::pair{"rgba8", 128U}, std::pair{"rgba8_srgb", 188U}}) {
    format_ = format;
    EXPECT_EQ(render("a.frag", glsl("", "1, 1, 1, 0.5"), "blend = 'alpha'").code(0, 0, 0), code);
  }
}

TEST_F(ShaderMaths, AValueBetweenTwoCodesMayBeStoredAsEither) {
  format_ = "rgba8";
  for (const int code : {190, 191, 192, 193}) {
    const Validation result =
        validate(glsl("", "0.7509804, 0, 0, 1"), {static_cast<float>(code) / 255, 0, 0, 1});
    EXPECT_EQ(result.outside_pixels, code == 191 || code == 192 ? 0 : 1) << code;
  }
}

TEST_F(ShaderMaths, ASineHashIsUnboundedAndAnIntegerHashIsNot) {
  format_ = "rgba8";
  const std::string far_corner = "vec2 p() { return gl_FragCoord.xy + vec2(1916, 1076); }";
  const Validation sine =
      validate(glsl(far_corner, "fract(sin(dot(p(), vec2(12.9898, 78.233))) * 43758.5453)"), {});
  EXPECT_EQ(sine.unbounded_pixels, 16);
  const Validation integer = validate(
      glsl(far_corner, "float(uint(p().x) * 0x9E3779B1u + uint(p().y) >> 24) / 255.0"), {1, 0, 1, 0});
  EXPECT_EQ(integer.unbounded_pixels, 0);
  EXPECT_EQ(integer.outside_pixels, 1);
}

TEST_F(ShaderMaths, ACustomNodeOfTheFourWayBlurEqualsTheStage) {
  const char* const node = R"(
const float2 Ways[4] = { 1, 0, -1, 0, 0, 1, 0, -1 };
float3 Sum = 0;
for (int way = 0; way < 4; way++) {
  float2 At = UV;
  float3 Arm = 0;
  for (int k = 1; k <= Steps; k++) {
    At += Ways[way] * (Distance / Steps);
    Arm += Texture2DSampleLevel(Tex, TexSampler, At, 0) * (k == Steps ? -Rim : saturate(1 - k * (1 / Steps)));
  }
  Sum += Arm;
}
return Sum * Alpha;)";
  const std::string keys = R"(textures.Tex = "grid"
uniforms = { UV = { builtin = "uv" }, Steps = 7, Distance = 0.3, Rim = 0.6, Alpha = 0.11 }
[image.stage]
format = "rgba32f"
[[pass]]
stage = "blur4"
source = "grid"
target = "stage"
steps = 7
distance = 0.3
edge_pow = 0.6
blur_alpha = 0.11)";
  const Scene scene = scene_from(scene_text("node.hlsl", node, keys), {}, folder_.path());
  EXPECT_TRUE(render_scene(scene, "frame") == render_scene(scene, "stage"));
}

}  // namespace
}  // namespace assay::test
