#include "pictures.hpp"

namespace assay::test {
namespace {

/// The terrain is 8 units wide, and its trail a trench along z from x = -1 to 1.
Image trench_view(Size size, const std::string& camera, std::string_view keys, std::string_view more = "") {
  return render_frame(
      size,
      fmt::format("{}pass = [{{ stage = 'terrain', trail = 'source', size = 8, {} }}, {}]", camera, keys,
                  more),
      painted({64, 64}, [](int x, int) { return Color{x >= 24 && x < 40 ? 1.0F : 0, 0, 0, 1}; }));
}

/// The snow's height in 64 columns, as a share of its depth. Seen from 45 degrees above, the far border is
/// the skyline.
std::vector<double> skyline(std::string_view keys) {
  const Image view =
      trench_view({64, 256}, "camera = { eye = [0, 20, 16], look_at = [0, 0, -4], ortho_height = 32 }\n",
                  fmt::format("cells = 64, displacement_height = 16, {}", keys));
  std::vector<double> heights;
  for (int x = 0; x < 64; ++x) {
    int top = 0;
    while (top < 256 && view.pixel(x, top)[3] == 0) ++top;
    heights.push_back((128 - top) / 8.0 * std::sqrt(2.0) / 16);
  }
  return heights;
}

TEST(Terrain, SinksToTheGroundUnderAHardTrail) {
  const std::vector<double> heights = skyline("name = 'hard'");
  EXPECT_NEAR(heights[2], 1, 0.01);
  EXPECT_NEAR(heights[32], 0, 0.01);
  EXPECT_NEAR(*std::ranges::max_element(heights), 1, 0.01);
}

TEST(Terrain, TheRimStandsHigherThanUntouchedSnow) {
  // E is 16/25 * 0.78125 = 0.5, so this is the blur's known profile, over 4. Its peak of 1.125
  // is one texel wide, and a column of pixels lies between two vertices, so it reads a little less.
  const std::vector<double> heights =
      skyline("blur = { steps = 4, distance = 0.125, edge_pow = 0.78125, blur_alpha = 0.25 }");
  EXPECT_NEAR(heights[2], 1, 0.01);
  EXPECT_NEAR(heights[46], 1.11, 0.015);
  EXPECT_NEAR(heights[17], 1.11, 0.015);
}

TEST(Terrain, HasNoTrailOutsideItsWindow) {
  const Image pressed = render_frame({8, 8},
                                     from_above(8) +
                                         "pass = [{ stage = 'terrain', trail = 'source', size = 8, cells = "
                                         "32, window = 4, snow_color = 0 }]",
                                     painted({1, 1}, [](int, int) { return Color{1, 1, 1, 1}; }));
  EXPECT_EQ(blob_of(pressed, [](const Color& color) { return color[0]; }).count, 16);
}

TEST(Terrain, CoversItsSquareOnceAtAnyNumberOfCells) {
  for (const int cells : {1, 31, 33, 67, 100}) {
    const Image layers = trench_view({50, 50}, from_above(10),
                                     fmt::format("cells = {}, blend = 'add', snow_color = 1, ground_color = "
                                                 "1, light = {{ color = 0, sky = 1, bounce = 1 }}",
                                                 cells));
    EXPECT_EQ(blob_of(layers, [](const Color& color) { return std::abs(color[0] - 1) < 1e-4; }).count,
              40 * 40)
        << cells;
  }
}

TEST(Terrain, NormalsFollowTheDisplacedSurface) {
  // A trail that deepens from 0 to 1 along x makes a plane of slope -6/8, which faces (0.6, 0.8, 0).
  const auto light_from = [](std::string_view direction) {
    return render_frame(
               {16, 16},
               from_above(8) +
                   fmt::format("pass = [{{ stage = 'terrain', trail = 'source', size = 8, cells = 16, "
                               "displacement_height = 6, snow_color = 1, ground_color = 1, "
                               "light = {{ direction = {}, color = 1, sky = 0, bounce = 0 }} }}]",
                               direction),
               painted({32, 1}, [](int x, int) { return Color{(x + 0.5F) / 32, 0, 0, 1}; }))
        .pixel(8, 8)[0];
  };
  EXPECT_NEAR(light_from("[1, 0, 0]"), 0.6, 1e-4);
  EXPECT_NEAR(light_from("[0, 1, 0]"), 0.8, 1e-4);
  EXPECT_NEAR(light_from("[0, 0, 1]"), 0, 1e-4);
}

TEST(Terrain, EdgeNoiseStaysInTheWorldAsTheWindowMoves) {
  const auto view = [](double z) {
    return trench_view({32, 32}, "image.grit.noise.cells = 8\n" + from_above(4),
                       fmt::format("cells = 32, window = {{ center = [0, {}], size = 8 }}, "
                                   "blur = {{ steps = 2, edge_noise = 'grit', edge_noise_tex_pow = 0 }}",
                                   z));
  };
  EXPECT_TRUE(view(0) == view(1.125));
  EXPECT_NE(view(0).pixel(16, 8), view(0).pixel(16, 20));
}

TEST(Terrain, AListedMeshCastsItsShadowAwayFromTheSun) {
  const Image view = trench_view({64, 64}, from_above(8),
                                 "cells = 8, displacement_height = 0, shadow.meshes = ['roof'], light = { "
                                 "direction = [-1, 1, 0.5], sky = 0, bounce = 0 }",
                                 "{ stage = 'mesh', name = 'roof', target = 'unseen', object = [{ model = "
                                 "'plane', position = [0, 2, 0] }] }");
  const Blob shadow = blob_of(view, [](const Color& color) { return color[0] == 0; });
  EXPECT_EQ(shadow.count, 64);
  EXPECT_EQ(shadow.x, 32 + 16);
  EXPECT_EQ(shadow.y, 32 - 8);
}

TEST(Terrain, RefusesMoreTrianglesThanAFrameMayHave) {
  EXPECT_THAT(error_of([] { trench_view({8, 8}, "", "cells = 5001"); }), testing::HasSubstr("50000000"));
}

}  // namespace
}  // namespace assay::test
