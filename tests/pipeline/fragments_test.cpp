#include "tests/pipeline/canvas.hpp"

namespace assay {
namespace {

TEST(Attributes, FollowTheirInterpolationQualifier) {
  const Canvas canvas{{8, 8}};
  // Pixel (4, 0) is halfway from a vertex with w = 1 to one with w = 3.
  const auto mesh = mesh_of(
      {{canvas.at(0.5F, 0.5F), {2}}, {canvas.at(8.5F, 0.5F, 0.5F, 3), {6}}, {canvas.at(0.5F, 8.5F), {9}}});
  const auto halfway = [&](const char* qualifier) {
    return canvas.draw({.shader = shader_of("color = value;", qualifier), .mesh = mesh}).pixel(4, 0)[0];
  };
  EXPECT_FLOAT_EQ(halfway("smooth"), 3);
  EXPECT_FLOAT_EQ(halfway("noperspective"), 4);
  EXPECT_EQ(halfway("flat"), 2);
}

TEST(Attributes, StayPerspectiveCorrectAcrossAClippedTriangle) {
  const Canvas canvas{{64, 64}};
  const auto on_floor = [](float x, float distance) {
    return TestVertex{{x, -1, distance - 0.5F, distance}, {x, distance}};
  };
  const Image image = canvas.draw({.shader = shader_of("color = value;"),
                                   .mesh = mesh_of({on_floor(0, -9), on_floor(90, 30), on_floor(-90, 30)})});
  for (int y = 36; y < 64; ++y) {
    const float distance = 32 / (static_cast<float>(y) - 31.5F);
    EXPECT_NEAR(image.pixel(48, y)[1], distance, 2e-3F * distance);
    EXPECT_NEAR(image.pixel(48, y)[0], distance * 16.5F / 32, 2e-3F * distance);
  }
}

TEST(Depth, KeepsTheNearestAndOfEqualsTheFirst) {
  const Canvas canvas{.size = {5, 5}, .depth = true};
  const auto mesh = mesh_of(sheet(0.6F, {1}) + sheet(0.3F, {2}) + sheet(0.3F, {3}) + sheet(0.9F, {4}));
  EXPECT_EQ(canvas.draw({.shader = shader_of("color = value;"), .mesh = mesh}).pixel(4, 4)[0], 2);
  EXPECT_EQ(
      canvas.draw({.shader = shader_of("color = value;"), .mesh = mesh, .depth_write = false}).pixel(4, 4)[0],
      4);
  EXPECT_EQ(canvas.draw({.shader = shader_of("if (value.x == 2) discard; color = value;"), .mesh = mesh})
                .pixel(4, 4)[0],
            3);
  EXPECT_EQ(
      canvas.draw({.shader = shader_of("color = value; gl_FragDepth = 1 - gl_FragCoord.z;"), .mesh = mesh})
          .pixel(4, 4)[0],
      4);
}

TEST(Clears, ReachEveryPixelWhateverTrianglesTouchFirst) {
  const Canvas canvas{{150, 70}};
  const auto box = [&](float left, float top, float right, float bottom, float depth) {
    const auto corner = [&](float x, float y) { return TestVertex{canvas.at(x, y, depth)}; };
    return Draw{
        .shader = shader_of("color = value;"),
        .mesh = mesh_of({corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)},
                        {0, 1, 2, 0, 2, 3}),
        .blend = additive,
        .depth = 1};
  };
  for (const Simd simd : available_simd()) {
    const std::unique_ptr<Backend> backend = make_cpu_backend({Profile::ideal, simd, 2});
    backend->create(std::vector<ImageInfo>{{"target", canvas.size, Format::rgba32f},
                                           {"depth", canvas.size, Format::r32f, true}});
    // Leaves the nearest depth everywhere, and half of it never cleared.
    backend->clear(0, {7, 7, 7, 7});
    backend->clear(1, {1});
    backend->draw(box(0, 0, 150, 35, 0));

    backend->clear(0, {1, 2, 3, 4});
    backend->clear(1, {0.75F});
    backend->draw(box(9, 5, 70, 66, 0.5F));
    backend->draw(box(61, 30, 149, 41, 0.25F));
    for (int i = 0; i < 150 * 70; ++i) {
      const int x = i % 150;
      const int y = i / 150;
      const bool far = x >= 9 && x < 70 && y >= 5 && y < 66;
      const bool near = x >= 61 && x < 149 && y >= 30 && y < 41;
      const float added = (far ? 1.0F : 0.0F) + (near ? 1.0F : 0.0F);
      ASSERT_EQ(backend->read(0).pixel(x, y), (Color{1 + added, 2 + added, 3 + added, 4 + added})) << i;
      ASSERT_EQ(backend->read(1).pixel(x, y)[0], near ? 0.25F : far ? 0.5F : 0.75F) << i;
    }
  }
}

TEST(Blending, TakesTrianglesInOrderAcrossBatchesAndChunks) {
  // Each layer halves what is there and adds 0 or 1, so the result spells the last layers in binary.
  std::vector<TestVertex> layers;
  float expected = 0;
  std::mt19937 random(3);
  for (int i = 0; i < 2'060; ++i) {
    const auto bit = static_cast<float>(random() % 2);
    const std::vector<TestVertex> layer = sheet(0.5F, {bit, 0, 0, 0.5F});
    layers.insert(layers.end(), layer.begin(), layer.end());
    expected = bit + expected * 0.5F;
  }
  const Blend halving{.color = {BlendFactor::one, BlendFactor::source_alpha}};
  EXPECT_EQ(Canvas({{9, 9}})
                .draw({.shader = shader_of("color = value;"), .mesh = mesh_of(layers), .blend = halving})
                .pixel(8, 8)[0],
            expected);
}

TEST(Blending, ReadsAndWritesTheTargetsFormat) {
  const Blend over{.color = {BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha}};
  const Draw half_white{
      .shader = shader_of("color = value;"), .mesh = mesh_of(sheet(0.5F, {1, 1, 1, 0.5F})), .blend = over};
  EXPECT_EQ(Canvas({{1, 1}, Format::rgba8}).draw(half_white).code(0, 0, 0), 128U);
  EXPECT_EQ(Canvas({{1, 1}, Format::rgba8_srgb}).draw(half_white).code(0, 0, 0), 188U);

  // A third of a code is lost in each layer, instead of adding up.
  const Draw faint{.shader = half_white.shader,
                   .mesh = mesh_of(sheet(0.5F, {0.33F / 255})),
                   .instance_count = 30,
                   .blend = additive};
  EXPECT_EQ(Canvas({{1, 1}, Format::rgba8}).draw(faint).code(0, 0, 0), 0U);
  EXPECT_NEAR(Canvas({{1, 1}, Format::r32f}).draw(faint).pixel(0, 0)[0], 9.9F / 255, 1e-6F);
}

TEST(Blending, HasEveryOperation) {
  const auto result = [](BlendEquation equation) {
    const Canvas canvas{{1, 1}, Format::rgba32f, {0.5F, 0, 0, 0.25F}};
    return canvas
        .draw({.shader = shader_of("color = vec4(2, 0, 0, 4);"),
               .mesh = mesh_of(sheet(0.5F, {})),
               .blend = {equation}})
        .pixel(0, 0)[0];
  };
  using enum BlendFactor;
  EXPECT_EQ(result({target_color, one_minus_target_alpha, BlendOperation::subtract}), 0.625F);
  EXPECT_EQ(result({one_minus_source_color, target_alpha, BlendOperation::reverse_subtract}), 2.125F);
  EXPECT_EQ(result({one_minus_target_color, source_color, BlendOperation::add}), 2);
  EXPECT_EQ(result({zero, zero, BlendOperation::min}), 0.5F);
  EXPECT_EQ(result({zero, zero, BlendOperation::max}), 2);
}

}  // namespace
}  // namespace assay
