#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

using Binding = UserShader;

TEST_F(Binding, AWrongNameListsTheRightOnes) {
  const std::string text =
      glsl("uniform float gain, spare; uniform sampler2D scene, unread;", "gain * texture(scene, uv)");
  EXPECT_THAT(error("a.frag", text, "textures.scene = \"grid\"\nuniforms.gian = 1"),
              AllOf(HasSubstr("scene.toml:"), HasSubstr("no uniform \"gian\"; it has: gain, spare")));
  EXPECT_THAT(error("a.frag", text, "textures.scen = \"grid\""), HasSubstr("it has: scene, unread"));
  EXPECT_THAT(error("a.frag", text, "uniforms.gain = 1"), HasSubstr("reads the texture \"scene\""));
  EXPECT_EQ(color("a.frag", text, "textures = { scene = \"grid\", unread = \"grid\" }\nuniforms.gain = 2")[0],
            2);
}

TEST_F(Binding, IntegersAreExactAndChecked) {
  const std::string text = glsl("uniform uint u; uniform ivec2 i; uniform bool b;", "u & 255u, i, b");
  EXPECT_THAT(color("a.frag", text, "uniforms = { u = 4294967041, i = [-3, 4], b = true }"),
              ElementsAre(1, -3, 4, 1));
  EXPECT_THAT(error("a.frag", text, "uniforms = { u = -1, i = 0, b = true }"), HasSubstr("unsigned integer"));
  EXPECT_THAT(error("a.frag", text, "uniforms = { u = 1, i = 0.5, b = true }"), HasSubstr("cannot be 0.5"));
  EXPECT_THAT(error("a.frag", text, "uniforms = { u = 1, i = [1, 2, 3], b = true }"),
              HasSubstr("takes 2 numbers"));
}

TEST_F(Binding, StructuresAreTablesAndOnlyUsedMembersAreNeeded) {
  const std::string text = glsl(
      "struct Lamp { float spare; vec3 tint; float power[2]; }; uniform A { float k; Lamp lamps[2]; } a;"
      "uniform B { float k; } b;",
      "a.k, b.k, a.lamps[1].tint.z, a.lamps[1].power[1]");
  const std::string keys = "[pass.uniforms]\nk = 1\nb.k = 2\nlamps = [{ tint = 0, power = [0, 0] }, ";
  EXPECT_THAT(color("a.frag", text, keys + "{ tint = [0, 0, 3], power = [0, 4] }]"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(error("a.frag", text, keys + "{ tint = 0 }]"), HasSubstr("lamps[1].power"));
  EXPECT_THAT(error("a.frag", text, keys + "]"), HasSubstr("a list of 2 elements"));
}

TEST_F(Binding, CurvesAndBuiltinsFollowTheTime) {
  top_ = "time = 0.5\n[image.other]\nsize = [8, 2]";
  const std::string text = glsl("uniform float t, k; uniform vec2 px; uniform int n;", "t, k, px.x, n");
  EXPECT_THAT(color("a.frag", text,
                    "[pass.uniforms]\nt = { builtin = 'time' }\nk = { keys = [[0, 0], [1, 6]] }\n"
                    "px = { texel_size = 'other' }\nn = { builtin = 'step' }"),
              ElementsAre(0.5, 3, 0.125, 30));
  EXPECT_THAT(error("a.frag", text, "uniforms.t = { builtin = 'tim' }"), HasSubstr("did you mean \"time\""));
}

TEST_F(Binding, AMatrixBuiltinMayBeInvertedOrTransposed) {
  const std::string text = glsl("uniform mat4 m;", "m * vec4(3, 4, 5, 1)");
  const std::string keys = "position = [1, 2, 3]\nscale = 2\nuniforms.m = { builtin = 'model'";
  EXPECT_THAT(color("a.frag", text, keys + " }"), ElementsAre(7, 10, 13, 1));
  EXPECT_THAT(color("a.frag", text, keys + ", inverse = true }"), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(color("a.frag", text, keys + ", transpose = true }"), ElementsAre(6, 8, 10, 27));
}

TEST_F(Binding, MipLevelsAreAveragesOfTheLevelBefore) {
  const std::string text =
      glsl("uniform sampler2D t;",
           "texelFetch(t, ivec2(1), 1).x, textureLod(t, uv, 2.0).x, texture(t, uv * 4.0).y, "
           "textureQueryLevels(t)");
  EXPECT_THAT(color("a.frag", text, "textures.t = { image = \"grid\", mipmaps = true }"),
              ElementsAre(2.5, 1.5, 1.5, 3));
}

TEST_F(Binding, APassMayReadItsOwnLastStep) {
  top_ = "time = 0.05";
  const std::string text =
      glsl("uniform sampler2D last;", "texture(last, uv).x + gl_FragCoord.y, 0, 0, 1", 330);
  EXPECT_EQ(color("a.frag", text, "textures.last = { image = 'frame', previous = true }")[0], 4 * 3.5);
}

TEST_F(Binding, OtherKindsOfResourceAreRefusedByName) {
  EXPECT_THAT(error("a.frag", glsl("uniform samplerCube sky;", "texture(sky, vec3(1))")),
              HasSubstr("`sky` is a cube map"));
  EXPECT_THAT(error("a.frag", glsl("buffer B { float x[]; };", "x[0]")), HasSubstr("storage buffers"));
  EXPECT_THAT(error("a.frag", glsl("uniform sampler2D t[2]; uniform int i;", "texture(t[i], uv)")),
              HasSubstr("choosing a texture"));
}

}  // namespace
}  // namespace assay::test
