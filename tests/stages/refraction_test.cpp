// The shockwave and haze stages, measured by the offsets that they give a ramp of texture coordinates.
#include "pictures.hpp"

namespace assay::test {
namespace {

Image offsets_of(Size size, std::string_view body) {
  const auto uv = [&](int x, int y) {
    return Color{(x + 0.5F) / size.width, (y + 0.5F) / size.height, 0, 1};
  };
  const Image read = render_frame(size, body, painted(size, uv));
  return painted(size, [&](int x, int y) {
    return Color{read.pixel(x, y)[0] - uv(x, y)[0], read.pixel(x, y)[1] - uv(x, y)[1], 0, 1};
  });
}

Blob moved(const Image& offsets) {
  return blob_of(offsets,
                 [](const Color& offset) { return std::hypot(offset[0], offset[1]) > 1e-5 ? 1 : 0; });
}

std::string wave_pass(std::string_view list) {
  return fmt::format("pass = [{{ stage = 'shockwave', source = 'source', wave = [{}] }}]\n", list);
}

TEST(Shockwave, GivesTheKnownOffsets) {
  // The centre is that of pixel (80, 40), and a pixel is 1/80 of v.
  const Image offsets =
      offsets_of({160, 80}, wave_pass("{ center = [0.503125, 0.50625], radius = 0.25, width = 0.1 }"));
  EXPECT_NEAR(offsets.pixel(80, 64)[1], 0.0212825, 3e-7);
  EXPECT_NEAR(offsets.pixel(80, 62)[1], 0.0167531, 3e-7);
  EXPECT_NEAR(offsets.pixel(80, 56)[1], -0.0212825, 3e-7);
  EXPECT_NEAR(offsets.pixel(104, 40)[0], 0.0212825 / 2, 3e-7);
  EXPECT_NEAR(offsets.pixel(80, 69)[1], 0, 3e-7);
}

TEST(Shockwave, CentresOnTheProjectedPointAndIsRoundAt21By9) {
  // At 90 degrees and a distance of 10, a world unit is 1/20 of v: 4.5 pixels.
  const Blob ring =
      moved(offsets_of({210, 90}, "camera = { eye = [0, 0, 10], fov = 90 }\n" +
                                      wave_pass("{ position = [8, 2, 0], radius = 5, width = 1 }")));
  EXPECT_NEAR(ring.x, 105 + 8 * 4.5, 0.05);
  EXPECT_NEAR(ring.y, 45 - 2 * 4.5, 0.05);
  EXPECT_EQ(ring.width, 54);
  EXPECT_EQ(ring.height, 54);
}

TEST(Shockwave, BehindTheCameraChangesNothing) {
  const Size size{75, 41};
  const Image offsets = offsets_of(
      size, "camera.eye = [0, 0, 10]\n" + wave_pass("{ position = [1, 0, 20], radius = 2, width = 1 }"));
  EXPECT_TRUE(offsets == painted(size, [](int, int) { return Color{0, 0, 0, 1}; }));
}

TEST(Shockwave, LeavesItsOwnCentreAlone) {
  const Image offsets =
      offsets_of({16, 16}, wave_pass("{ center = [0.53125, 0.53125], radius = 0.1, width = 0.3 }"));
  EXPECT_EQ(offsets.pixel(8, 8), (Color{0, 0, 0, 1}));
  EXPECT_NE(offsets.pixel(9, 8)[0], 0);
}

TEST(Shockwave, AddsTheOffsetsOfOverlappingWaves) {
  const std::string a = "{ center = [0.45, 0.5], radius = 0.2, width = 0.1 }";
  const std::string b = "{ center = [0.55, 0.45], radius = 0.2, width = 0.15, strength = -0.5 }";
  const auto at = [](const std::string& list) {
    return offsets_of({64, 64}, wave_pass(list)).pixel(32, 46)[1];
  };
  EXPECT_GT(std::min(std::abs(at(a)), std::abs(at(b))), 0.005);
  EXPECT_NEAR(at(a + "," + b), at(a) + at(b), 1e-6);
}

TEST(Shockwave, GrowsAndFadesWithItsCurves) {
  const std::string wave = wave_pass(
      "{ center = [0.5, 0.5], width = 0.1, radius.keys = [[0, 0], [2, 0.4]], strength.keys = [[0, 1], [2, "
      "0]] }");
  EXPECT_EQ(moved(offsets_of({60, 60}, "time = 0.5\n" + wave)).width, 24);
  EXPECT_EQ(moved(offsets_of({60, 60}, "time = 1.5\n" + wave)).width, 48);
  EXPECT_EQ(moved(offsets_of({60, 60}, "time = 2\n" + wave)).count, 0);
}

TEST(Shockwave, NeedsExactlyOneKindOfCentre) {
  EXPECT_THAT(load_error("image.source.solid = [0, 0, 0]\n" + wave_pass("{ radius = 1 }")),
              testing::MatchesRegex("scene.toml:2:.*either \"position\".*"));
}

Image haze_offsets(double time, std::string_view plume, const std::string& camera = from_above(8)) {
  return offsets_of({96, 48},
                    fmt::format("time = {}\n{}pass = [{{ stage = 'haze', source = 'source', plume = [{}] }}]",
                                time, camera, plume));
}

constexpr std::string_view rightward_plume =
    "{ position = [-4, 0, 0], direction = [3, 0, 0], length = 8, radius = 1, spread = 2 }";

TEST(Haze, StaysInsideItsPlume) {
  // A world unit is 6 pixels. The plume reaches one radius behind its nozzle.
  const Blob plume = moved(haze_offsets(0.3, rightward_plume));
  EXPECT_NEAR(plume.width, 9 * 6, 2);
  EXPECT_NEAR(plume.height, 4 * 6, 3);
  EXPECT_NEAR(plume.y, 24, 0.5);
  EXPECT_NEAR(plume.x, 49, 3);
}

TEST(Haze, MovesWithTimeAndHasAMeanOffsetOfZero) {
  EXPECT_FALSE(haze_offsets(0, rightward_plume) == haze_offsets(0.02, rightward_plume));
  std::array<double, 2> sum{};
  std::array<double, 2> magnitude{};
  constexpr int frames = 8;
  constexpr double period = 256 * 0.4 / 6;  // cells, times the default grain, over the default speed
  for (int frame = 0; frame < frames; ++frame) {
    const Image offsets = haze_offsets(frame * period / frames, rightward_plume);
    for (int i = 0; i < 96 * 48 * 2; ++i) {
      const float offset = offsets.pixel(i / 2 % 96, i / 2 / 96)[i % 2];
      sum[i % 2] += offset;
      magnitude[i % 2] += std::abs(offset);
    }
  }
  for (int axis = 0; axis < 2; ++axis) EXPECT_LT(std::abs(sum[axis]), 0.001 * magnitude[axis]);
}

TEST(Haze, BehindTheCameraChangesNothingButEndOnItShimmers) {
  const std::string camera = "camera.eye = [0, 0, 10]\n";
  EXPECT_EQ(moved(haze_offsets(0, "{ position = [0, 0, 12], direction = [0.2, 0, 1] }", camera)).count, 0);
  EXPECT_GT(moved(haze_offsets(0, "{ position = [0, 0, 0], direction = [0, 0, -1] }", camera)).count, 20);
  EXPECT_GT(moved(haze_offsets(0, "{ position = [0, 0, 6], direction = [0, 0, 1] }", camera)).count, 20);
}

}  // namespace
}  // namespace assay::test
