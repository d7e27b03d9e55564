#include "tests/shader/fixture.hpp"

namespace assay::test {
namespace {

using Hlsl = UserShader;

TEST_F(Hlsl, RemaindersTakeTheDividendsSign) {
  EXPECT_THAT(color("a.hlsl", hlsl("float x; int n;", "fmod(x, 1), x % 1, n % 3, fmod(fmod(-1.25, 2), 1)"),
                    "uniforms = { x = -0.25, n = -7 }"),
              ElementsAre(-0.25, -0.25, -1, -0.25));
}

TEST_F(Hlsl, IntrinsicsMeanWhatDirect3DSays) {
  EXPECT_THAT(
      color("a.hlsl", hlsl("float x;", "ldexp(x, 2.0), lit(x, 2, 3).z, round(x), ldexp(float2(1, x), 1).y"),
            "uniforms.x = 2.5"),
      ElementsAre(10, 8, 2, 5));
}

TEST_F(Hlsl, AnArraysInitialiserMayBeFlat) {
  EXPECT_THAT(color("a.hlsl", hlsl("static const float k[2][2] = {1, 2, 3, 4,}; float2 v[2] = {5, 6, 7, 8};",
                                   "k[1][0], k[0][1], v[1]")),
              ElementsAre(3, 2, 7, 8));
}

TEST_F(Hlsl, VposIsAtWholeNumbers) {
  EXPECT_THAT(color("a.fx", "float4 PixelShader(float2 p : VPOS) : COLOR { return p.xyxy; }"),
              ElementsAre(1, 0, 1, 0));
}

TEST_F(Hlsl, ADivisionStaysADivision) {
  ASSERT_NE(5.0F / 3, 5.0F * (1.0F / 3));
  EXPECT_EQ(color("a.hlsl", hlsl("float k;", "k / 3, 0, 0, 0"), "uniforms.k = 5")[0], 5.0F / 3);
}

TEST_F(Hlsl, CbuffersAndBareGlobalsBindByNameAndKeepInitialisers) {
  const std::string text = hlsl(R"(
cbuffer A : register(b3) { float a : packoffset(c0.x); float3 b : packoffset(c0.y); }
cbuffer B { float c = 5; bool on; };
uniform const float d : STRENGTH < string UIName = "d"; > = 6;)",
                                "a, b.z, on ? c : 0, d");
  EXPECT_THAT(color("a.hlsl", text, "uniforms = { a = 1, b = [2, 3, 4], on = true }"),
              ElementsAre(1, 4, 5, 6));
  EXPECT_THAT(color("a.hlsl", text, "uniforms = { a = 1, b = 2, c = 7, d = 8, on = true }"),
              ElementsAre(1, 2, 7, 8));
}

TEST_F(Hlsl, MatricesMeanWhatTheyDoInGlsl) {
  const char* const keys = "uniforms.m = [[1, 2, 3], [4, 5, 6]]";
  const auto expected = ElementsAre(321, 654, 0, 0);
  EXPECT_THAT(color("a.frag", glsl("uniform mat3x2 m;", "m * vec3(1, 10, 100), 0, 0"), keys), expected);
  for (const char* declaration : {"float2x3 m;", "row_major float2x3 m;", "column_major float2x3 m;"}) {
    EXPECT_THAT(color("a.hlsl", hlsl(declaration, "mul(m, float3(1, 10, 100)), 0, 0"), keys), expected);
  }
  EXPECT_THAT(error("a.hlsl", hlsl("float3x2 m;", "m[0], 0, 0"), keys), HasSubstr("3 rows of 2 numbers"));
}

TEST_F(Hlsl, FindsOrAsksForTheEntryPoint) {
  const char* const one = "float helper() { return 1; }\nfloat4 A() : SV_Target { return helper(); }\n";
  const std::string two = std::string(one) + "float4 B() : SV_Target { return 2; }";
  EXPECT_EQ(color("a.hlsl", one)[0], 1);
  EXPECT_EQ(color("a.hlsl", two, "entry = 'B'")[0], 2);
  EXPECT_THAT(error("a.hlsl", two), HasSubstr("set `entry` to one of: A, B"));
  EXPECT_THAT(error("a.hlsl", two, "entry = 'C'"), HasSubstr("there is no function `C`"));
}

TEST_F(Hlsl, TakesAnXnaEffect) {
  const char* const text = R"(
#if OPENGL
#define PS_SHADERMODEL ps_3_0
#else
#define PS_SHADERMODEL ps_4_0_level_9_1
#endif
Texture2D SpriteTexture;
sampler2D SpriteSampler = sampler_state { Texture = <SpriteTexture>; MagFilter = Point; AddressU = Wrap; };
struct Input { float4 Position : POSITION0; float4 Color : COLOR0; float2 Uv : TEXCOORD0; float3 N : TEXCOORD1; };
float4 Unused(Input i) : COLOR { return 0; }
float4 MainPS(Input i) : COLOR { return tex2D(SpriteSampler, i.Uv + 1.3) * i.Color; }
technique Drawing { pass P0 { AlphaBlendEnable = true; PixelShader = compile PS_SHADERMODEL MainPS(); } };
)";
  EXPECT_THAT(color("a.fx", text, "textures.SpriteTexture = \"grid\""), ElementsAre(2, 1, 0, 1));
  EXPECT_THAT(color("a.fx", text, "textures.SpriteSampler = { image = \"grid\", wrap = 'clamp' }"),
              ElementsAre(3, 3, 0, 1));
}

TEST_F(Hlsl, OneTextureMayGoThroughSeveralSamplersAndFunctions) {
  const std::string text = hlsl(R"(Texture2D T; SamplerState Point, Smooth;
float Read(Texture2D t, SamplerState s) { return t.Sample(s, 0.3125).x; })",
                                "Read(T, Point), Read(T, Smooth), T.Load(int3(3, 0, 0)).x, 0");
  EXPECT_THAT(color("a.hlsl", text, "textures.T = \"grid\"\nsamplers.Point.filter = 'nearest'"),
              ElementsAre(1, 0.75, 3, 0));
  EXPECT_THAT(error("a.hlsl", text, "textures.T = \"grid\""), HasSubstr("several samplers"));
}

TEST_F(Hlsl, AStructureMayHoldATexture) {
  const std::string text = hlsl(R"(Texture2D T; SamplerState S;
struct Pair { SamplerState s; Texture2D t; };
float4 Read(Pair p, float2 uv) { return p.t.SampleLevel(p.s, uv, 0); }
float4 Both(float2 uv) { Pair p = { S, T }; return Read(p, uv); })",
                                "(Both(uv) + 4) / 3");
  EXPECT_EQ(color("a.hlsl", text, "textures.T = \"grid\"")[0], 5.0F / 3);
}

TEST_F(Hlsl, AnErrorShowsTheUsersLine) {
  EXPECT_THAT(error("a.hlsl", "cbuffer A {\nfloat a = 1;\n}\nfloat4 main() : SV_Target {\n  return b;\n}"),
              AllOf(HasSubstr("a.hlsl:5: "), HasSubstr("return b;")));
}

TEST_F(Hlsl, ACustomNodeTakesItsInputsFromTheScene) {
  top_ = "time = 2";
  const char* const text = R"(
struct Functions {
  float Twice(float x) { return Add(x, x); }
  float Add(float a, float b) { return a + b; }
} f;
Gain += View.GameTime;
MaterialFloat2 texel = Texture2DSample(Tex, TexSampler, Parameters.TexCoords[0]).rg;
return float3(f.Twice(Gain), texel.x, UV.y);)";
  EXPECT_THAT(color("node.hlsl", text,
                    "textures.Tex = \"grid\"\nuniforms = { Gain = 3, UV = { builtin = 'uv', tiling = 4 } }"),
              ElementsAre(10, 1, 0.5, 1));
  EXPECT_THAT(color("node.txt", "return In;", "uniforms.In = [1, 2, 3, 4]\noutput_type = 'float4'"),
              ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(color("node.txt", "return 2;", "output_type = 'float'"), ElementsAre(2, 2, 2, 1));
  EXPECT_THAT(error("node.hlsl", "float a = 1;\nit's prose\nreturn a;"), HasSubstr("node.hlsl:2: "));
}

}  // namespace
}  // namespace assay::test
