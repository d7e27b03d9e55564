#include "pictures.hpp"

namespace assay::test {
namespace {

/// A trail of 64 texels over 8 world units. At the origin, the window's middle is x = z = 1/16.
Scene trail_scene(double time, std::string_view trail_keys, std::string_view objects,
                  std::string_view more = "") {
  return scene_from(
      fmt::format("size = [64, 64]\ntime = {}\n{}image.trail.size = [64, 64]\n"
                  "pass = [{{ stage = 'trail', target = 'trail', window = 8, {} }},\n"
                  "  {{ stage = 'mesh', name = 'all', target = 'unseen', object = [{}] }}, {}]",
                  time, from_above(8), trail_keys, objects, more));
}

Image trail_of(double time, std::string_view trail_keys, std::string_view objects) {
  return render_scene(trail_scene(time, trail_keys, objects), "trail");
}

Blob prints_in(const Image& trail) {
  return blob_of(trail, [](const Color& color) { return color[0]; });
}

TEST(Trail, OnlyListedMeshesLeaveAPrint) {
  const std::string_view cubes =
      "{ name = 'foot', model = 'cube', position = [-1.9375, 0, 1.0625] }, { model = 'cube', position = "
      "[2.0625, 0, 0.0625] }";
  const Blob foot = prints_in(trail_of(0, "meshes = ['foot']", cubes));
  EXPECT_EQ(foot.count, 64);
  EXPECT_EQ(foot.x, 16);
  EXPECT_EQ(foot.y, 40);
  EXPECT_EQ(prints_in(trail_of(0, "meshes = ['all']", cubes)).count, 128);
  EXPECT_EQ(prints_in(trail_of(0, "meshes = []", cubes)).count, 0);
  EXPECT_THAT(error_of([&] { trail_of(0, "meshes = ['feet']", cubes); }), testing::HasSubstr("\"foot\""));
}

TEST(Trail, MeasuresTheLowestSurfaceFromTheGround) {
  for (const auto& [bottom, mask] :
       {std::pair{-3.0, 1.0F}, {2.0, 1.0F}, {2.125, 0.75F}, {2.5, 0.0F}, {9.0, 0.0F}}) {
    const std::string cube = fmt::format("{{ model = 'cube', position = [0, {}, 0] }}", bottom + 0.5);
    EXPECT_NEAR(trail_of(0, "meshes = ['all'], ground = 2, range = 0.5", cube).pixel(32, 32)[0], mask, 1e-3);
  }
}

TEST(Trail, AddDeepensWithEachStepAndMaxDoesNot) {
  const auto depth = [](std::string_view accumulate, double time) {
    return trail_of(time,
                    fmt::format("meshes = ['all'], range = 1, rate = 10, accumulate = '{}'", accumulate),
                    "{ model = 'cube', position = [0, 1.375, 0] }")
        .pixel(32, 32)[0];
  };
  EXPECT_NEAR(depth("max", 0.25), 0.125, 1e-3);
  EXPECT_NEAR(depth("add", 0.25), 3 * 0.125, 1e-3);
  EXPECT_EQ(depth("add", 2), 1);
}

constexpr std::string_view wandering =
    "meshes = ['all'], rate = 100, follow = { tangents = 'smooth', keys = "
    "[[0, [0, 0, 0]], [1, [1.9, 0, -1.3]], [2.5, [-1.7, 0, 1.1]], [4, [0.3, 0, 1.8]], [5, [1.3, 0, -0.7]]] }";
constexpr std::string_view one_stamp =
    "{ model = 'sphere', scale = [2, 0.4, 1.5], position = { tangents = 'step', keys = "
    "[[0, [0.3, 0.2, 0.2]], [0.005, [0, 9, 0]]] } }";

TEST(Trail, APrintStaysInTheWorldUnsmearedAfter500Steps) {
  const Image first = trail_of(0, wandering, one_stamp);
  const Image last = trail_of(5, wandering, one_stamp);
  ASSERT_GT(prints_in(first).count, 100);
  // The window has moved by floor(1.3 * 8) and floor(-0.7 * 8) texels.
  EXPECT_TRUE(last == painted({64, 64}, Format::r16f, [&](int x, int y) {
                return x + 10 < 64 && y >= 6 ? first.pixel(x + 10, y - 6) : Color{};
              }));
}

TEST(Trail, TerrainShowsAPrintWhereItWasMade) {
  const auto dent_at = [](double time) {
    const Scene scene = trail_scene(
        time, wandering, one_stamp,
        "{ stage = 'terrain', trail = 'trail', size = 8, cells = 64, snow_color = 0, ground_color = 1, "
        "light = { color = 0, sky = 1, bounce = 1 } }");
    return prints_in(render_scene(scene));
  };
  for (const double time : {0.0, 0.387, 0.987}) {
    EXPECT_NEAR(dent_at(time).x, 32 + 0.3 * 8, 0.1) << time;
    EXPECT_NEAR(dent_at(time).y, 32 + 0.2 * 8, 0.1) << time;
  }
}

TEST(Trail, AFrameIsTheSameAloneOrInASequence) {
  const auto scene_at = [](double time) {
    return trail_scene(time, "meshes = ['all'], rate = 7, follow.keys = [[0, [0, 0, 0]], [2, [3, 0, 1]]]",
                       "{ model = 'sphere', position.keys = [[0, [-2, 0.4, 0]], [2, [3, 0.4, 2]]] }",
                       "{ stage = 'terrain', trail = 'trail', size = 8, cells = 40, blur.steps = 2 }");
  };
  const std::unique_ptr<Backend> backend = make_cpu_backend({});
  Player player(scene_at(0), *backend);
  for (const float time : {0.0F, 0.25F, 0.5F, 1.75F, 0.75F}) {
    EXPECT_TRUE(player.render(time) == render_scene(scene_at(time))) << time;
  }
}

}  // namespace
}  // namespace assay::test
