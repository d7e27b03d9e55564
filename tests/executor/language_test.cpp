// Each instruction against answers that are known from its definition.
#include <fmt/core.h>

#include "tests/executor/rig.hpp"

namespace assay::test {
namespace {

/// Each claim is a boolean expression, or statements that end in a return.
void expect_claims(const std::vector<std::string>& claims) {
  std::string source = "bool near(float a, float b) { return abs(a - b) <= 2e-6 * max(1, abs(b)); }\n";
  std::string main = "void main() { color = vec4(0);";
  for (std::size_t i = 0; i < claims.size(); ++i) {
    source += fmt::format("bool claim{}() {{ {}{}; }}\n", i, !claims[i].contains("return") ? "return " : "",
                          claims[i]);
    main += fmt::format("if (X == {0} && claim{0}()) color = vec4(1);", i);
  }
  const Image image = Rig(source + main + "}", {static_cast<int>(claims.size()), 1}).render();
  for (int i = 0; i < image.width(); ++i) EXPECT_EQ(image.pixel(i, 0)[0], 1) << claims[i];
}

TEST(Language, Integers) {
  expect_claims({
      "hide(-7) / 2 == -3 && hide(7) / -2 == -3 && hide(-7) / -2 == 3",
      "hide(7) % 3 == 1 && hide(-7) % 3 == 2 && hide(7) % -3 == -2 && hide(-6) % 3 == 0",
      "hide(4294967295u) / 10u == 429496729u && hide(4294967295u) % 10u == 5u",
      "hide(8388607u) / 8388608u == 0u && hide(16777215u) / 16777216u == 0u",
      "hide(5u) / hide(0u) == 4294967295u",
      "hide(-2147483647 - 1) / hide(-1) == -2147483647 - 1",
      "hide(65537) * 65537 == 131073 && hide(2147483647) + 1 < 0",
      "hide(-8) >> 1 == -4 && hide(0x80000000u) >> 31 == 1u && 1 << hide(33) == 2",
      "(hide(12) & 10) == 8 && (hide(12) | 10) == 14 && (hide(12) ^ 10) == 6 && ~hide(0) == -1",
      "hide(-1) < 0 && hide(-1) <= -1 && !(hide(-1) >= 0) && uint(hide(-1)) > 0u && hide(3u) >= 3u",
      "abs(hide(-3)) == 3 && sign(hide(-3)) == -1 && sign(hide(0)) == 0 && sign(hide(9)) == 1",
      "min(hide(-1), 1) == -1 && min(uint(hide(-1)), 1u) == 1u && clamp(hide(9), -2, 4) == 4",
      "int(hide(-2.9)) == -2 && uint(hide(3e9)) == 3000000000u && int(hide(1e20)) == 2147483647",
      "float(hide(4294967295u)) == 4294967296.0 && float(hide(-5)) == -5",
  });
}

TEST(Language, Bits) {
  expect_claims({
      "bitCount(hide(0xf00f0001u)) == 9 && bitfieldReverse(hide(0x00000013u)) == 0xc8000000u",
      "findLSB(hide(40)) == 3 && findLSB(hide(0)) == -1",
      "findMSB(hide(40)) == 5 && findMSB(hide(-1)) == -1 && findMSB(hide(-40)) == 5 && "
      "findMSB(hide(0x80000000u)) == 31",
      "bitfieldExtract(hide(0xabcdu), 4, 8) == 0xbcu && bitfieldExtract(hide(0xabcd), 4, 8) == -68",
      "bitfieldExtract(hide(-5), 0, 32) == -5 && bitfieldExtract(hide(-5), 3, 0) == 0",
      "bitfieldInsert(hide(0xffffu), 0x102u, 4, 8) == 0xf02fu && bitfieldInsert(hide(1u), 7u, 0, 32) == 7u",
      "uint c; return uaddCarry(hide(0xffffffffu), 3u, c) == 2u && c == 1u",
      "uint b; return usubBorrow(hide(2u), 3u, b) == 0xffffffffu && b == 1u",
      "uint h, l; umulExtended(hide(0xffffffffu), 0xfffffffeu, h, l); return h == 0xfffffffdu && l == 2u",
      "int h, l; imulExtended(hide(-3), 0x7fffffff, h, l); return h == -2 && l == -2147483645",
      "floatBitsToUint(hide(1.0)) == 0x3f800000u && uintBitsToFloat(hide(0xc0000000u)) == -2",
      "floatBitsToUint(hide(0.0) / hide(0.0)) == 0x7fc00000u",
      "floatBitsToUint(uintBitsToFloat(hide(0xffc12345u))) == 0xffc12345u",
  });
}

TEST(Language, Packing) {
  expect_claims({
      "packUnorm4x8(vec4(hide(0.0), 0.2, 1, 7)) == 0xffff3300u",
      "packSnorm4x8(vec4(hide(-1.0), 1, 0, -9)) == 0x81007f81u",
      "packUnorm2x16(vec2(hide(0.2), 1)) == 0xffff3333u && packSnorm2x16(vec2(hide(-1.0), 1)) == 0x7fff8001u",
      "unpackUnorm4x8(hide(0xff003300u)) == vec4(0, 0.2, 0, 1)",
      "unpackSnorm4x8(hide(0x80817f00u)) == vec4(0, 1, -1, -1)",
      "unpackUnorm2x16(hide(0xffff0000u)) == vec2(0, 1) && unpackSnorm2x16(hide(0x80007fffu)) == vec2(1, -1)",
      "packHalf2x16(vec2(hide(1.0), -65504)) == 0xfbff3c00u && packHalf2x16(vec2(hide(65520.0), 6e-8)) == "
      "0x00017c00u",
      "packHalf2x16(vec2(hide(2049.0), 2051)) == 0x68026800u",
      "unpackHalf2x16(hide(0xc0000001u)) == vec2(1.0 / 16777216, -2)",
      "vec2 v = unpackHalf2x16(hide(0x7e007c00u)); return isinf(v.x) && isnan(v.y)",
  });
}

TEST(Language, Floats) {
  expect_claims({
      "mod(hide(-0.25), 1) == 0.75 && fract(hide(-0.25)) == 0.75",
      "round(hide(2.5)) == 2 && roundEven(hide(3.5)) == 4 && trunc(hide(-1.5)) == -1",
      "floor(hide(-1.5)) == -2 && ceil(hide(-1.5)) == -1 && sign(hide(-0.1)) == -1",
      "float nan = hide(0.0) / 0; return min(nan, 1) == 1 && max(2, nan) == 2 && clamp(nan, 0, 1) == 0",
      "float nan = hide(0.0) / 0; return nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1)",
      "mix(2, 6, hide(0.25)) == 3 && step(1, hide(1.0)) == 1 && smoothstep(1, 3, hide(2.0)) == 0.5",
      "mix(vec2(1, 2), vec2(3, 4), bvec2(X < 0, X >= 0)) == vec2(1, 4)",
      "float a = hide(1.0 + 1.0 / 4096); return fma(a, a, -1.0) != a * a - 1.0",
      "float whole; return modf(hide(-2.75), whole) == -0.75 && whole == -2",
      "int e; return frexp(hide(-12.0), e) == -0.75 && e == 4",
      "int e; return frexp(uintBitsToFloat(hide(1u)), e) == 0.5 && e == -148",
      "ldexp(hide(0.75), 4) == 12 && ldexp(hide(0.5), 128) > 1e38 && ldexp(hide(1.0), -1000) == 0",
      "near(degrees(hide(3.14159265)), 180) && near(radians(hide(90.0)), 1.5707963)",
      "near(sin(hide(1.0)), 0.84147098) && near(cos(hide(1.0)), 0.54030231) && near(tan(hide(1.0)), "
      "1.5574077)",
      "near(asin(hide(0.5)), 0.52359878) && near(acos(hide(0.5)), 1.0471976) && near(atan(hide(2.0)), "
      "1.1071487)",
      "near(atan(hide(1.0), -2), 2.6779450) && near(pow(hide(2.0), 3), 8)",
      "near(sinh(hide(1.0)), 1.1752012) && near(cosh(hide(1.0)), 1.5430806) && near(tanh(hide(1.0)), "
      "0.76159416)",
      "near(asinh(hide(2.0)), 1.4436355) && near(acosh(hide(2.0)), 1.3169579) && near(atanh(hide(0.5)), "
      "0.54930614)",
      "near(exp(hide(1.0)), 2.7182818) && exp2(hide(3.0)) == 8 && near(log(hide(2.0)), 0.69314718)",
      "log2(hide(8.0)) == 3 && sqrt(hide(9.0)) == 3 && inversesqrt(hide(4.0)) == 0.5",
  });
}

TEST(Language, KeepsEveryRoundingInSourceOrder) {
  expect_claims({
      "hide(1e8) + hide(1.0) - hide(1e8) == 0 && hide(1e8) - hide(1e8) + hide(1.0) == 1",
      "hide(1.0) + (hide(1e8) + hide(-1e8)) == 1 && hide(1.0) + hide(1e8) + hide(-1e8) == 0",
      "float a = hide(4097.0); return a * a - hide(16785408.0) == 0 && hide(16785408.0) - a * hide(4097.0) "
      "== 0",
      "hide(1e4) * hide(1e4) + hide(1.0) * hide(3.0) + hide(-1e4) * hide(1e4) + hide(2.0) * hide(3.0) == 6",
      "hide(5.0) / 3 != hide(5.0) * (1.0 / 3)",
  });
}

TEST(Language, VectorsAndMatrices) {
  expect_claims({
      "dot(vec3(hide(1.0), 2, 3), vec3(4, 5, 6)) == 32 && length(vec2(hide(3.0), 4)) == 5",
      "distance(vec4(hide(2.0)), vec4(1)) == 2 && length(hide(-2.0)) == 2 && normalize(hide(-2.0)) == -1",
      "cross(vec3(hide(1.0), 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)",
      "normalize(vec3(0, hide(-4.0), 0)) == vec3(0, -1, 0)",
      "reflect(vec2(hide(1.0), -1), vec2(0, 1)) == vec2(1, 1) && reflect(hide(2.0), 1.0) == -2",
      "near(refract(vec2(hide(0.6), -0.8), vec2(0, 1), 0.5).y, -sqrt(0.91))",
      "refract(vec2(hide(0.8), -0.6), vec2(0, 1), 2.0) == vec2(0)",
      "faceforward(vec2(1, 2), vec2(hide(1.0), 0), vec2(1, 0)) == vec2(-1, -2)",
      "mat2x3(hide(1.0), 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
      "vec3(1, 10, 100) * mat2x3(hide(1.0), 2, 3, 4, 5, 6) == vec2(321, 654)",
      "mat3x2(hide(1.0), 2, 3, 4, 5, 6) * mat2x3(1, 0, 0, 0, 1, 1) == mat2(1, 2, 8, 10)",
      "transpose(mat2x3(hide(1.0), 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6)",
      "outerProduct(vec3(hide(1.0), 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30)",
      "determinant(mat3(hide(2.0), 0, 1, 1, 3, 2, 1, 1, 4)) == 18",
      "inverse(mat2(hide(1.0), 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5)",
      "mat4 m = mat4(hide(1.0), 2, 0, 1, 0, 1, 3, 0, 0, 0, 2, 1, 1, 2, 0, 2); return m * inverse(m) == "
      "mat4(1)",
      "any(lessThan(vec2(hide(1.0), 5), vec2(2))) && !all(lessThan(vec2(hide(1.0), 5), vec2(2)))",
      "vec4 v = vec4(1, 2, 3, 4); v.wx = v.xy; v[hide(2)] = 9; return v == vec4(2, 2, 9, 1) && "
      "v.zyx[hide(0)] == 9",
  });
}

TEST(Language, IndicesStayInTheirArray) {
  expect_claims({
      "float a[3] = float[](1, 2, 3); return a[hide(-5)] == 1 && a[hide(1)] == 2 && a[hide(1 << 30)] == 3",
      "int a[2] = int[](1, 2), b = 3; a[hide(2)] = 9; a[hide(-1)] = 9; return a[0] == 1 && a[1] == 2 && b == "
      "3",
      "int a[2] = int[](1, 2), b = 3; for (int i = 0; i < 4; ++i) a[i] = 9; return a[1] == 9 && b == 3",
      "ivec2 a[3][2]; a[hide(2)][hide(1)] = ivec2(4, 5); return a[2][1].y == 5 && a[hide(2)][1][hide(0)] == "
      "4",
      "bool a[2] = bool[](false, true); return a[hide(1)] && !a[hide(0)]",
  });
}

TEST(Language, ReadsUniformsByTheirLayout) {
  std::vector<float> values(64);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i);
  Rig rig(R"(
    struct Light { vec3 position; float power; };
    layout(binding = 0) uniform Block { float first; mat2 columns; layout(row_major) mat2 rows; Light lights[8]; };
    void main() { color = vec4(columns[1][0], rows[1][0], lights[X].power, lights[Y].position.y); })");
  expect_pixels(rig.set_uniforms(values).render(),
                [](int x, int y) { return numbers(8, 13, 23 + 4 * x, 21 + 4 * y); });
}

TEST(Language, PassesStructsAndPointersThroughCalls) {
  const Rig rig(R"(
    struct Pair { int a; float b[2]; };
    int calls = 0;
    Pair twice(Pair p, inout int total, out float copy) { ++calls; total += p.a; copy = p.b[1]; p.a *= 2; return p; }
    void main() {
      int total = 1;
      float copy;
      Pair p = twice(twice(Pair(X, float[](0, Y)), total, copy), total, copy);
      color = vec4(p.a, total, copy, calls);
    })");
  expect_pixels(rig.render(), [](int x, int y) { return numbers(4 * x, 1 + 3 * x, y, 2); });
}

TEST(Language, FillsMissingColourComponents) {
  const spirv::Words words = spirv::compile_glsl(
      spirv::ShaderStage::fragment,
      {"two.frag", "#version 450\nlayout(location = 0) out vec2 c; void main() { c = vec2(3, 4); }"});
  expect_pixels(Rig(ShaderCode{.fragment = words}).render(), [](int, int) { return numbers(3, 4, 0, 1); });
}

TEST(Language, PassesIntegersAndInstancesFromVertexToFragment) {
  const spirv::Words vertex = spirv::compile_glsl(spirv::ShaderStage::vertex, {"test.vert", R"(#version 450
    layout(location = 0) in vec2 corner;
    layout(location = 0) out vec2 uv;
    layout(location = 3) flat out int number;
    void main() {
      gl_Position = vec4(corner.x + gl_InstanceIndex, corner.y, 0, 1);
      uv = corner;
      number = -123456789 - gl_InstanceIndex;
    })"});
  Rig rig(ShaderCode{vertex, fragment_words("layout(location = 3) flat in int number;\nvoid main() { color = "
                                            "vec4(-123456789 - number, dFdx(uv.x), dFdy(uv.y), 1); }")});
  rig.draw.mesh = std::make_shared<Mesh>(AttributeBuffer{{2}, {-1, -1, 0, -1, -1, 1, 0, 1}},
                                         std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3});
  rig.draw.instance_count = 2;
  expect_pixels(rig.render(), [](int x, int) { return numbers(x / 4, 0.25, -0.25, 1); });
}

}  // namespace
}  // namespace assay::test
