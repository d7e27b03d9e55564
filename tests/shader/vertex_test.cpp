#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

using VertexShader = UserShader;

TEST_F(VertexShader, EveryDialectDrawsTheSameMeshTheSameWay) {
  // The quad is a picture of the grid over the top right of the frame; a second, nearer than `near`, is
  // clipped.
  top_ = "[camera]\neye = [0, 0, 5]\nlook_at = [0, 0, 0]\northo_height = 2\nnear = 1\nfar = 9";
  const std::string keys =
      "mesh = 'quad'\ncull = 'back'\nposition = [0.5, 0.5, 0]\ntextures.t = \"grid\"\n"
      "instance = [{ lift = 0 }, { lift = 4.5 }]\n";
  const std::string matrix = "uniforms.m = { builtin = 'model_view_projection' }\n";
  folder_.write("vulkan.vert", R"(#version 450
layout(binding = 0) uniform U { mat4 m; };
layout(location = 0) in vec3 p; layout(location = 1) in vec2 inUV; layout(location = 2) in float lift;
layout(location = 3) out vec2 a;
void main() { a = inUV + lift; gl_Position = m * vec4(p.xy, lift, 1); })");
  folder_.write("opengl.vert", R"(attribute float lift; varying vec2 unread, a;
void main() { unread = vec2(0); a = gl_MultiTexCoord0.st + lift; gl_Position = ftransform() + gl_ProjectionMatrix[2] * lift; })");
  const char* const effect = R"(float4x4 m; sampler t;
struct In { float2 uv : TEXCOORD0; float3 tangent : TANGENT; float4 p : POSITION; float lift : TEXCOORD5; };
struct Out { float4 p : POSITION0; float4 unread : COLOR0; float4 a : TEXCOORD2; };
Out VS(In i) { Out o = { mul(i.p + float4(0, 0, i.lift, 0), m), (float4)0, i.uv.xyxy + i.lift }; return o; }
float4 PS(float2 b : TEXCOORD2) : COLOR { return tex2D(t, b); })";

  const std::array<Image, 3> images{
      render("a.frag",
             "#version 450\nlayout(location = 3) in vec2 b; out vec4 c; uniform sampler2D t;\nvoid main() { "
             "c = texture(t, b); }",
             keys + matrix + "vertex = 'vulkan.vert'"),
      render("a.frag", "varying vec2 a; uniform sampler2D t; void main() { gl_FragColor = texture2D(t, a); }",
             keys + "vertex = 'opengl.vert'"),
      render("a.fx", effect,
             keys + "vertex = 'a.fx'\nuniforms.m = { builtin = 'model_view_projection', transpose = true }")};
  for (const Image& image : images) {
    EXPECT_THAT(image.pixel(2, 0), ElementsAre(0.5, 0.5, 0, 1));
    EXPECT_THAT(image.pixel(3, 1), ElementsAre(2.5, 2.5, 0, 1));
    EXPECT_THAT(image.pixel(3, 2), ElementsAre(0, 0, 0, 1));
  }
}

TEST_F(VertexShader, OfALegacyPostEffectCoversTheTarget) {
  folder_.write("a.vert", "void main() { gl_Position = ftransform(); }");
  EXPECT_THAT(render("a.frag", "void main() { gl_FragColor = vec4(7); }", "vertex = 'a.vert'").pixel(0, 0),
              ElementsAre(7, 7, 7, 7));
}

TEST_F(VertexShader, MayMakeATriangleFromItsIndex) {
  folder_.write("a.vert", R"(#version 450
out vec2 uv;
void main() { uv = vec2(gl_VertexIndex << 1 & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); })");
  EXPECT_THAT(color("a.frag", glsl("", "uv, 0, 0"), "vertex = 'a.vert'"), ElementsAre(0.375, 0.125, 0, 0));
}

TEST_F(VertexShader, DrawsACoveringQuadByDefault) {
  for (const char* version : {"330", "450"}) {
    folder_.write("a.vert", fmt::format(R"(#version {}
in vec2 aPos; in vec2 aTexCoords; out vec2 uv;
void main() {{ uv = aTexCoords; gl_Position = vec4(aPos, 0, 1); }})",
                                        version));
    EXPECT_THAT(color("a.frag", glsl("uniform sampler2D t;", "texture(t, uv)"),
                      "vertex = 'a.vert'\ntextures.t = \"grid\""),
                ElementsAre(1, 0, 0, 1));
  }
}

TEST_F(VertexShader, InstancesTakeMatricesAndAreDepthTested) {
  folder_.write("a.vert", R"(#version 450
in vec3 position; in mat2 turn; flat out vec3 sent;
void main() { sent = vec3(turn * vec2(1, 10), gl_InstanceIndex); gl_Position = vec4(2.0 * position.xy, 0.1 * turn[0][0], 1); })");
  const std::string text = glsl("flat in vec3 sent;", "sent, 0");
  const std::string keys =
      "vertex = 'a.vert'\nmesh = 'quad'\ninstance = [{ turn = [[1, 2], [3, 4]] }, { turn = [5, 0, 0, 0] }]\n";
  EXPECT_THAT(color("a.frag", text, keys), ElementsAre(21, 43, 0, 0));
  EXPECT_THAT(color("a.frag", text, keys + "depth = 'none'"), ElementsAre(5, 0, 1, 0));
}

TEST_F(VertexShader, MismatchedStagesAreExplained) {
  folder_.write(
      "a.vert",
      "#version 330\nin vec4 position; out float uv; void main() { uv = 0.0; gl_Position = position; }");
  EXPECT_THAT(error("a.frag", glsl("", "uv, 0, 0"), "vertex = 'a.vert'"),
              HasSubstr("`uv` is float2, but the vertex shader writes float"));
  EXPECT_THAT(error("a.frag", glsl("in vec4 tint;", "tint"), "vertex = 'a.vert'"),
              HasSubstr("it writes: `uv`"));
  EXPECT_THAT(error("a.frag", glsl("", "1"), "mesh = 'cube'"), HasSubstr("needs a `vertex` shader"));
}

}  // namespace
}  // namespace assay::test
