// Derivatives, mip levels, offsets, fetches and gathers.
#include "tests/executor/rig.hpp"

namespace assay::test {
namespace {

/// An 8x8 target and an 8x8 texture of four levels. Each texel holds its own x, y and level.
Image textured(const std::string& value, const Sampler& sampler = {}) {
  Rig rig("void main() { color = vec4(" + value + "); }");
  for (int level = 0; level < 4; ++level) {
    rig.add_level({8 >> level, 8 >> level}, [=](int x, int y) { return numbers(x, y, level, 1); });
  }
  rig.draw.textures[0].sampler = sampler;
  return rig.render();
}

float level_of(const std::string& value, const Sampler& sampler = {}) {
  return textured(value, sampler).pixel(3, 2)[2];
}

TEST(Derivatives, ComeFromThePixelsOwnQuad) {
  const Rig rig(
      "void main() { float v = X * X * (Y + 1); color = vec4(dFdx(v), dFdy(v), dFdxCoarse(v), "
      "fwidthCoarse(v)); }",
      {7, 5});
  expect_pixels(rig.render(), [](int x, int y) {
    const int left = x & ~1;
    const int coarse = (2 * left + 1) * ((y & ~1) + 1);
    return numbers((2 * left + 1) * (y + 1), x * x, coarse, coarse + left * left);
  });
}

TEST(Derivatives, WorkInABranchOnValuesFromBeforeIt) {
  const Rig rig(
      "void main() { float v = 0; for (int i = 0; i < X; ++i) v += 3; color = vec4(0); if (X == 2) color = "
      "vec4(dFdx(v)); }");
  expect_pixels(rig.render(), [](int x, int) { return everywhere(x == 2 ? 3 : 0); });
}

TEST(Derivatives, AreZeroWhereTheNeighbourNeverComputedTheValue) {
  const Rig rig(
      "void main() { color = vec4(0); if (X >= 3) { float v = 0; for (int i = 0; i < X; ++i) v += 3; color = "
      "vec4(dFdx(v)); } }");
  expect_pixels(rig.render(), [](int x, int) { return everywhere(x >= 4 ? 3 : 0); });
}

TEST(Mipmaps, TheLevelFollowsTheLongerGradient) {
  EXPECT_EQ(level_of("texture(image, uv)"), 0);
  EXPECT_EQ(level_of("texture(image, uv * vec2(1, 4))"), 2);
  EXPECT_EQ(level_of("texture(image, uv * 2, 0.5)"), 1.5);
  EXPECT_EQ(level_of("textureProj(image, vec3(uv, 0.5))"), 1);
  EXPECT_EQ(level_of("textureGrad(image, uv, vec2(0, 0.25), vec2(0.125, 0))"), 1);
  EXPECT_EQ(textured("textureQueryLod(image, uv * 32), textureQueryLevels(image), 0").pixel(1, 1),
            numbers(3, 5, 4, 0));
}

TEST(Mipmaps, EachLaneHasItsOwnLevel) {
  expect_pixels(textured("textureLod(image, uv, X * 0.75 - 1).z"),
                [](int x, int) { return everywhere(std::clamp(x * 0.75 - 1, 0.0, 3.0)); });
  EXPECT_EQ(level_of("textureLod(image, uv, hide(0.0) / 0)"), 0);
  EXPECT_EQ(level_of("textureLod(image, uv, 1.5)", {.mip_filter = Filter::nearest}), 1);
  EXPECT_EQ(level_of("textureLod(image, uv, 1.6)", {.mip_filter = Filter::nearest}), 2);
  expect_pixels(textured("textureSize(image, X & 3).y"), [](int x, int) { return everywhere(8 >> (x & 3)); });
}

TEST(Mipmaps, ABranchMayHoldAnyNumberOfBlocks) {
  for (int blocks = 1; blocks <= 7; ++blocks) {
    Rig rig("void main() { float level = X & 1; if (X >= 4 && X < " + std::to_string(4 + 4 * blocks) +
                ") level = exp2(textureLod(image, uv, level).z + 2); color = vec4(level); }",
            {36, 4});
    for (int level = 0; level < 2; ++level)
      rig.add_level({2 >> level, 2 >> level}, [=](int, int) { return everywhere(level); });
    expect_pixels(rig.render(), [=](int x, int) {
      return everywhere(x >= 4 && x < 4 + 4 * blocks ? 4 << (x & 1) : x & 1);
    });
  }
}

TEST(Mipmaps, OffsetsCountTexelsOfTheLevel) {
  EXPECT_EQ(textured("textureOffset(image, uv, ivec2(2, -1))").pixel(3, 2), numbers(5, 1, 0, 1));
  EXPECT_EQ(textured("textureLodOffset(image, vec2(0.125), 1, ivec2(2, 1))").pixel(3, 2),
            numbers(2, 1, 1, 1));
}

TEST(Mipmaps, AFetchOutsideTheImageIsZero) {
  expect_pixels(textured("texelFetchOffset(image, ivec2(X, Y), 1, ivec2(-1, 0))"), [](int x, int y) {
    return x >= 1 && x < 5 && y < 4 ? numbers(x - 1, y, 1, 1) : everywhere(0);
  });
  EXPECT_EQ(textured("texelFetch(image, ivec2(0), hide(4))").pixel(0, 0), everywhere(0));
  EXPECT_EQ(textured("texelFetch(image, ivec2(hide(1 << 30), -(1 << 30)), 0)").pixel(0, 0), everywhere(0));
}

TEST(Mipmaps, AGatherListsTheFootprintFromItsLowerLeft) {
  EXPECT_EQ(textured("textureGather(image, vec2(0.25, 0.5))").pixel(0, 0), numbers(1, 2, 2, 1));
  EXPECT_EQ(textured("textureGatherOffset(image, vec2(0.25, 0.5), ivec2(0, X), 1)").pixel(1, 0),
            numbers(5, 5, 4, 4));
  EXPECT_EQ(
      textured("textureGatherOffsets(image, vec2(0.25), ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(5)))")
          .pixel(0, 0),
      numbers(1, 2, 3, 6));
}

}  // namespace
}  // namespace assay::test
