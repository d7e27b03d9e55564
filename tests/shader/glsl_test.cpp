#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

using Glsl = UserShader;

TEST_F(Glsl, VulkanCountsFromTheTopAndOpenGlFromTheBottom) {
  const char* const value = "gl_FragCoord.y, uv.y, dFdy(uv.y), dFdy(gl_FragCoord.y)";
  EXPECT_THAT(color("a.frag", glsl("", value)), ElementsAre(0.5, 0.125, 0.25, 1));
  EXPECT_THAT(color("a.frag", glsl("", value, 330)), ElementsAre(3.5, 0.875, 0.25, 1));
  EXPECT_THAT(color("a.frag", glsl("", value, 330), "origin = 'top_left'"), ElementsAre(0.5, 0.125, 0.25, 1));
  EXPECT_THAT(color("a.frag", glsl("uniform float k = 1.0;", value)), ElementsAre(3.5, 0.875, 0.25, 1));
}

TEST_F(Glsl, APictureStaysUprightFromEitherOrigin) {
  for (const int version : {330, 450}) {
    for (const char* read : {"texture(t, uv)", "texelFetch(t, ivec2(gl_FragCoord.xy), 0)"}) {
      const Image image =
          render("a.frag", glsl("uniform sampler2D t;", read, version), "textures.t = \"grid\"");
      EXPECT_THAT(image.pixel(1, 3), ElementsAre(1, 3, 0, 1)) << version << read;
    }
  }
  const std::string above = glsl("uniform sampler2D t;", "textureOffset(t, uv, ivec2(0, 1))", 330);
  EXPECT_EQ(render("a.frag", above, "textures.t = \"grid\"").pixel(0, 2)[1], 1);
}

TEST_F(Glsl, TakesWebGlWithNamesThatLaterBecameKeywords) {
  const char* const text = R"(#version 100
#extension GL_OES_standard_derivatives : require
precision mediump float;
uniform sampler2D texture;
uniform lowp float filter;
varying highp vec2 vTextureCoord;
float round(float x) { return 7.0; }
vec4 read(sampler2D sampler) { return texture2D(sampler, vTextureCoord); }
void main() {
  vec4 sample = read(texture);
#if defined(GL_ES) && __VERSION__ == 100 && !defined(VULKAN)
  gl_FragColor = vec4(sample.xy, filter, round(filter));
#endif
})";
  EXPECT_THAT(color("a.glsl", text, "textures.texture = \"grid\"\nuniforms.filter = 3"),
              ElementsAre(1, 0, 3, 7));
}

TEST_F(Glsl, TakesFixedFunctionVariables) {
  EXPECT_THAT(color("a.frag", "void main() { gl_FragData[0] = gl_Color * gl_TexCoord[0]; }"),
              ElementsAre(0.375, 0.875, 0, 1));
}

TEST_F(Glsl, AUniformStructureMayHoldSamplers) {
  const std::string text =
      glsl("struct Material { sampler2D diffuse, specular; float gain; }; uniform Material material;",
           "texture(material.diffuse, uv) * material.gain", 330);
  EXPECT_THAT(color("a.frag", text, "textures.'material.diffuse' = \"grid\"\nuniforms.material.gain = 2"),
              ElementsAre(2, 0, 0, 2));
}

TEST_F(Glsl, AnInitialiserIsADefault) {
  const std::string text =
      glsl("uniform float a = 1.0 + 1.0, b; uniform float w[] = float[](5.0, 6.0);", "a, b, w[0], w[1]", 330);
  EXPECT_THAT(color("a.frag", text, "uniforms.b = 3"), ElementsAre(2, 3, 5, 6));
  EXPECT_THAT(color("a.frag", text, "uniforms = { a = 9, b = 3, w = [7, 8] }"), ElementsAre(9, 3, 7, 8));
  EXPECT_THAT(error("a.frag", text), HasSubstr("no value; add to `uniforms`: b (one number)"));
}

TEST_F(Glsl, DefinesKeepTheirType) {
  EXPECT_THAT(color("a.frag", glsl("", "1 / A, 1 / B, C, D"),
                    "defines = { A = 2, B = 2.0, C = true, D = 'abs(-4.0)' }"),
              ElementsAre(0, 0.5, 1, 4));
}

TEST_F(Glsl, IncludesAreFoundBesideTheIncluderAndThenInFolders) {
  folder_.write("lib/one.glsl", "#pragma once\n#include \"two.glsl\"\nfloat one() { return two() - 1.0; }");
  folder_.write("lib/two.glsl", "#include <three.glsl>\nfloat two() { return three - 1.0; }");
  folder_.write("far/three.glsl", "const float three = 3.0; // no line break at the end");
  const std::string text = glsl("\n#include \"lib\\one.glsl\"\n#include \"lib/../lib/one.glsl\"\n", "one()");
  EXPECT_EQ(color("a.frag", text, "include_folders = ['far']")[0], 1);
  EXPECT_THAT(error("a.frag", text), AllOf(HasSubstr("lib/two.glsl:1: "), HasSubstr("three.glsl")));
}

TEST_F(Glsl, AFileThatIncludesItselfIsRefused) {
  EXPECT_THAT(error("a.frag", "#include \"a.frag\"\n"), HasSubstr("includes itself"));
}

TEST_F(Glsl, AnErrorShowsTheUsersLine) {
  folder_.write("b.glsl", "// fine\n\nfloat f() { return 1.0; }\n");
  const char* const text =
      "#version 120\n/* two\nlines */\n#include \"b.glsl\"\n#line 90\nvoid main() {\n  gl_FragColor = "
      "oops;\n}";
  EXPECT_THAT(error("a.frag", text),
              AllOf(HasSubstr("a.frag:7: 'oops'"), HasSubstr("\n    gl_FragColor = oops;")));
}

TEST_F(Glsl, TakesFilesAsEditorsAndWebPagesLeaveThem) {
  const char* const text =
      "\xEF\xBB\xBF#version 330\r\n// d\xC3\xA9j\xE0 vu\r\n#define TWO \\\r\n 2.0\r\nout\xC2\xA0vec4 "
      "c;\r\nvoid main() { c = vec4(TWO); }";
  EXPECT_EQ(color("Caf\xC3\xA9 1.FRAG", text)[0], 2);
  EXPECT_THAT(error("a.frag", std::string("\xFF\xFEv\0", 4)), HasSubstr("UTF-16"));
  EXPECT_THAT(error("a.frag", "// nothing\n"), HasSubstr("holds no code"));
}

TEST_F(Glsl, EngineLanguagesAreRefusedByName) {
  EXPECT_THAT(error("a.gdshader", "void fragment() {}"), HasSubstr("Godot"));
  EXPECT_THAT(error("a.slang", "#version 450"), HasSubstr("libretro"));
}

TEST_F(Glsl, ChoosesOneOfSeveralOutputsAndFillsMissingChannels) {
  const char* const text = R"(#version 450
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec2 motion;
void main() { albedo = vec4(1); motion = vec2(2, 3); if (albedo.x > 0.0) return; motion.x = 9.0; })";
  EXPECT_THAT(color("a.frag", text), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(color("a.frag", text, "output = 'motion'"), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(color("a.frag", text, "output = 1"), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(error("a.frag", text, "output = 'depth'"), HasSubstr("`albedo`, `motion`"));
}

TEST_F(Glsl, AnInputThatNothingFeedsIsAnError) {
  const std::string text = glsl("in vec2 other;", "uv, other");
  EXPECT_THAT(error("a.frag", text), HasSubstr("nothing feeds the input `other`"));
  EXPECT_THAT(color("a.frag", text, "attributes.other = 'uv'"), ElementsAre(0.375, 0.125, 0.375, 0.125));
}

TEST_F(Glsl, ShadertoyGetsItsUniformsAndCommonTab) {
  top_ = "time = 0.5";
  folder_.write("common.glsl", "#define HEIGHT iResolution.y\nfloat half_of(float x) { return x / 2.; }");
  const char* const text = R"(void mainImage(out vec4 O, vec2 U) {
  for (float i; i < 2.; i++) O.w += iChannelResolution[1].x + iMouse.x;
  O.xyz = vec3(U.y / HEIGHT, half_of(iTime) + float(iFrame), texture(iChannel1, U / iResolution.xy).y + 1.);
})";
  EXPECT_THAT(color("toy.glsl", text, "common = 'common.glsl'\ntextures.iChannel1 = \"grid\""),
              ElementsAre(0.875, 30.25, 1, 8));
}

TEST_F(Glsl, ShadertoysImageTabIsOpaque) {
  format_ = "rgba8";
  EXPECT_THAT(color("toy.glsl", "void mainImage(out vec4 c, in vec2 p) { c = vec4(1, 0, 0, 0); }"),
              ElementsAre(1, 0, 0, 1));
}

}  // namespace
}  // namespace assay::test
