#include "pictures.hpp"

namespace assay::test {
namespace {

/// From above, a world unit is 4 pixels.
Image mesh_view(std::string_view objects, std::string_view light = "color = 0, sky = 1, bounce = 1") {
  return render_frame(
      {32, 32},
      from_above(8) +
          fmt::format("pass = [{{ stage = 'mesh', light = {{ {} }}, object = [{}] }}]", light, objects),
      painted({2, 2},
              [](int x, int y) { return Color{static_cast<float>(x), static_cast<float>(y), 1, 1}; }));
}

TEST(MeshStage, KeepsTheNearestSurfaceInAnyOrder) {
  const std::string low = "{ model = 'plane', scale = 4, color = [1, 0, 0] }";
  const std::string high = "{ model = 'plane', scale = 2, position = [0, 1, 0], color = [0, 1, 0] }";
  const Image view = mesh_view(high + "," + low);
  EXPECT_TRUE(view == mesh_view(low + "," + high));
  EXPECT_EQ(blob_of(view, [](const Color& color) { return color[1]; }).count, 64);
}

TEST(MeshStage, PlacesInstancesWithinTheirObject) {
  const Image view = mesh_view(
      "{ model = 'cube', position = [1, 0, 0], rotation = [0, 90, 0], instance = ["
      "{ position = [2, 0, 0], color = [1, 0, 0] }, { position = [0, 0, -3], scale = 2, color = [0, 1, 0] }] "
      "}");
  const Blob red = blob_of(view, [](const Color& color) { return color[0] > 0; });
  const Blob green = blob_of(view, [](const Color& color) { return color[1] > 0; });
  EXPECT_EQ((std::array{red.x, red.y, 1.0 * red.count}), (std::array{20.0, 8.0, 16.0}));
  EXPECT_EQ((std::array{green.x, green.y, 1.0 * green.count}), (std::array{8.0, 16.0, 64.0}));
}

TEST(MeshStage, ScattersBySeedInsideItsEllipsoid) {
  const auto cloud = [](int seed) {
    return mesh_view(fmt::format(
        "{{ model = 'cube', scatter = {{ count = 400, radius = [3, 1, 1.5], size = 0.3, seed = {} }} }}",
        seed));
  };
  EXPECT_NEAR(covered(cloud(1)).width, 24, 2);
  EXPECT_NEAR(covered(cloud(1)).height, 12, 2);
  EXPECT_TRUE(cloud(1) == cloud(1));
  EXPECT_FALSE(cloud(1) == cloud(2));
}

TEST(MeshStage, MapsATextureFromItsTopLeft) {
  const Image view =
      mesh_view("{ model = 'plane', scale = 8, texture = { image = 'source', filter = 'nearest' } }");
  EXPECT_THAT(view.pixel(28, 4), testing::Pointwise(testing::FloatNear(1e-6F), Color{1, 0, 1, 1}));
  EXPECT_THAT(view.pixel(4, 28), testing::Pointwise(testing::FloatNear(1e-6F), Color{0, 1, 1, 1}));
}

TEST(MeshStage, LightsByTheCosineAtAnyScale) {
  const std::string_view sun = "direction = [0, 1, 0], color = 1, sky = 0, bounce = 0";
  for (const std::string_view scale : {"4", "[4, 1e-6, 4]", "[1e4, 1, 1e4]"}) {
    const Image view =
        mesh_view(fmt::format("{{ model = 'plane', scale = {}, rotation = [60, 0, 0] }}", scale), sun);
    EXPECT_NEAR(view.pixel(16, 16)[0], 0.5, 1e-5) << scale;
  }
}

TEST(MeshStage, LampsReachAsFarAsTheirRangeAndFogGrowsWithDistance) {
  const std::string_view floor = "{ model = 'plane', scale = 8 }";
  const Image lamp =
      mesh_view(floor, "color = 0, sky = 0, bounce = 0, lamp = [{ position = [0, 1.5, 0], range = 2.5 }]");
  EXPECT_EQ(blob_of(lamp, [](const Color& color) { return color[0]; }).width, 16);
  const Image fog =
      mesh_view(floor, "color = 0, sky = 0, bounce = 0, fog = { color = 1, start = 40, depth = 40 }");
  EXPECT_NEAR(fog.pixel(16, 16)[0], 0.25, 1e-4);
}

TEST(MeshStage, TakesTheLightOfAnEarlierPass) {
  const Image view = render_frame({4, 4}, from_above(1) +
                                              "pass = [{ stage = 'mesh', light = { color = 0, sky = 0.25 } },"
                                              "{ stage = 'mesh', object = [{ model = 'plane' }] },"
                                              "{ stage = 'mesh', light.sky = 9 }]");
  EXPECT_NEAR(view.pixel(1, 1)[0], 0.25, 1e-6);
}

TEST(MeshStage, DrawsEveryPublicObjFile) {
  if (test_data().empty()) GTEST_SKIP() << "ASSAY_TEST_DATA is not set";
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test_data() / "obj")) {
    if (entry.path().extension() != ".obj") continue;
    const Image view =
        render_frame({48, 48}, fmt::format("camera.eye = [1, 1, 1.6]\npass = [{{ stage = 'mesh', object = "
                                           "[{{ model = {{ model = '{}', fit = true }} }}] }}]",
                                           entry.path().string()));
    EXPECT_GT(blob_of(view, [](const Color& color) { return color[0] + color[1] + color[2] > 0.1; }).count,
              100)
        << entry.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace assay::test
