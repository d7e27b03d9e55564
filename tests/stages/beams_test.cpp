#include <numbers>

#include "pictures.hpp"
#include "stages/beams/path.hpp"

namespace assay::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

TEST(BeamPath, FollowsTheFiveKeyCurveInItsOwnFrame) {
  const BeamPath path{.start = {1, 2, 3}, .end = {17, 2, 7}, .forward = {1, 0, 0}};
  const std::vector<Float3> points = path.points(16);
  EXPECT_EQ(points[1], (Float3{2, 2, 3 + 4 * 0.0126953125F}));
  EXPECT_EQ(points[9], (Float3{10, 2, 3 + 4 * 0.31640625F}));
  EXPECT_EQ(points[15], (Float3{16, 2, 3 + 4 * 0.8876953125F}));
}

TEST(BeamPath, IsStraightWithoutAMuzzleOrToAnEndBehindIt) {
  for (const Float3& forward : {Float3{0, 0, 0}, Float3{-1, 0, 0}, Float3{0, 1, 0}}) {
    EXPECT_EQ((BeamPath{.end = {8, 0, 4}, .forward = forward}.points(4)[1]), (Float3{2, 0, 1}));
  }
}

TEST(BeamPath, WavesInWorldUnitsDeadAheadAndKeepsItsEnds) {
  BeamPath path{.start = {0.1F, 0, 0}, .end = {9.7F, 0, 0}, .forward = {1, 0, 0}, .wave = {0.5F, 1, 0}};
  EXPECT_FLOAT_EQ(path.points(4)[1][2], 0.5F);
  path.wave.phase = 0.25F;
  const std::vector<Float3> later = path.points(4);
  EXPECT_FLOAT_EQ(later[2][2], 0.5F);
  EXPECT_EQ(later.front(), path.start);
  EXPECT_EQ(later.back(), path.end);

  for (const float aside : {-0.01F, 0.01F}) {
    path.end[2] = aside;
    EXPECT_NEAR(path.points(4)[2][2], 0.5F, 0.01) << "the wave flips as the target crosses";
  }
}

TEST(BeamAim, TakesTheNearestTargetInsideRangeAndCone) {
  const std::vector<Float3> targets = {{9, 0, 0}, {-1, 0, 0}, {2, 0, 2}, {6, 1, 0}, {7, 0, 0}};
  EXPECT_EQ(aim({0, 0, 0}, {1, 0, 0}, targets, 20, 30), targets[3]);
  EXPECT_EQ(aim({0, 0, 0}, {1, 0, 0}, targets, 20, 45), targets[2]);
  EXPECT_EQ(aim({0, 0, 0}, {1, 0, 0}, targets, 7, 0), targets[4]);
  EXPECT_EQ(aim({0, 0, 0}, {1, 0, 0}, targets, 6, 30), std::nullopt);
}

/// A world unit is 8 pixels, and the origin is the corner of pixel (64, 32).
Image beam_picture(std::string_view beam, std::string_view blend = "replace", double time = 0) {
  return render_frame(
      {128, 64}, fmt::format("time = {}\n{}pass = [{{ stage = 'beams', blend = '{}', beam = [{{ {} }}] }}]",
                             time, from_above(8), blend, beam));
}

TEST(Beams, EndsOnTheTargetThatItAimsAt) {
  const std::string muzzle = "style = 'glow', radius = 0.5, start = [-7, 0, 0], forward = [1, 0, 0], ";
  const Image aimed =
      beam_picture(muzzle + "cone = 20, targets = [[7, 0, 0], [4.0625, 0, 2.0625], [-5, 0, 3]]", "max");
  EXPECT_TRUE(aimed == beam_picture(muzzle + "end = [4.0625, 0, 2.0625]", "max"));
  EXPECT_NEAR(aimed.pixel(96, 48)[3], 1, 1e-3);
  EXPECT_EQ(aimed.pixel(101, 50)[3], 0);
}

TEST(Beams, WithNoTargetRunsAheadTaperingAndFading) {
  const Image stray = beam_picture(
      "style = 'no_blur', radius = 1, start = [-6, 0, 0], forward = [1, 0, 0], range = 12, targets = []",
      "max");
  const auto width_at = [&](int x) {
    int count = 0;
    for (int y = 0; y < 64; ++y) count += stray.pixel(x, y)[3] > 0 ? 1 : 0;
    return count;
  };
  EXPECT_NEAR(covered(stray).y, 32, 0.1);
  EXPECT_EQ(width_at(16), 16);
  EXPECT_LT(width_at(100), 7);
  EXPECT_GT(stray.pixel(16, 32)[3], 0.99);
  EXPECT_NEAR(stray.pixel(64, 32)[3], 0.5, 0.15);
  EXPECT_LT(stray.pixel(111, 32)[3], 0.01);
}

TEST(Beams, CoversACapsuleOnceWithNoSeam) {
  const std::string white = "style = 'no_blur', segments = 1, radius = 2, color = [1, 1, 1], ";
  const Image capsule = beam_picture(white + "start = [-4, 0, -1], end = [4, 0, 1]", "add");
  const double cap_area = 12 * std::sin(std::numbers::pi / 12) * 16 * 16;
  EXPECT_NEAR(blob_of(capsule, [](const Color& c) { return c[0]; }).count, cap_area + 32 * std::hypot(64, 16),
              8);
  EXPECT_EQ(blob_of(capsule, [](const Color& c) { return c[0] - 1; }).count, 0);

  const Blob disc = covered(beam_picture(white + "start = [1, 0, 0], end = [1, 0, 0]"));
  EXPECT_NEAR(disc.count, cap_area, 8);
  EXPECT_EQ(disc.width, disc.height);
}

TEST(Beams, HasItsWidthInTheXZPlane) {
  const auto edge_on =
      "camera = { eye = [0, 0, 9], ortho_height = 8 }\n"
      "pass = [{ stage = 'beams', beam = [{ start = [-3, 0, 0], end = [3, 0, 0], radius = 2 }] }]";
  EXPECT_EQ(covered(render_frame({32, 32}, edge_on)).count, 0);
}

TEST(Beams, StylesFollowTheirFormulas) {
  constexpr double time = 0.37;
  constexpr double x = (70.5 - 32) / 8;
  for (const int row : {33, 45, 63}) {
    const double rho = (row + 0.5 - 32) / 32;
    const double edge = rho < 0.97 ? 1 : 1 - (rho - 0.97) / (1 - 0.97);
    const auto expect = [&](std::string_view style, double rgb, double alpha) {
      const std::string beam = fmt::format(
          "style = '{}', segments = 1, radius = 4, start = [-4, 0, 0], end = [4, 0, 0], color = [1, 0.5, 0, "
          "0.5]",
          style);
      const std::array<double, 4> wanted = {rgb, rgb / 2, 0, alpha / 2};
      EXPECT_THAT(beam_picture(beam, "replace", time).pixel(70, row), Pointwise(FloatNear(1e-4F), wanted))
          << style;
    };
    expect("standard", 1, edge);
    expect("no_blur", 1, 1);
    expect("glow", 1, 1 - rho);
    expect("tubular", 1, rho * edge);
    expect("modern", 1, rho < 0.25 ? 1 : (rho - 0.25) / 0.75);
    expect("animated_linear", 0.5 + 0.5 * std::sin(80 * std::numbers::pi * (0.1 * x + 0.05 * time)), edge);
    expect("animated_radial", 0.5 + 0.5 * std::sin(20 * std::numbers::pi * (-0.1 * rho + 0.05 * time)), edge);
  }
}

TEST(Beams, SmoothGlowHasAHotCoreAndFallsToZero) {
  const Image glow =
      beam_picture("segments = 1, radius = 4, start = [-4, 0, 0], end = [4, 0, 0], color = [0, 0, 1]");
  EXPECT_GT(glow.pixel(64, 32)[0], 0.8);
  EXPECT_EQ(glow.pixel(64, 32)[3], 1);
  for (int y = 33; y < 64; ++y) EXPECT_LE(glow.pixel(64, y)[3], glow.pixel(64, y - 1)[3]);
  EXPECT_LT(glow.pixel(64, 63)[3], 0.001);
}

double largest_difference(const Image& a, const Image& b) {
  double largest = 0;
  for (int i = 0; i < a.width() * a.height(); ++i) {
    const auto alpha = [&](const Image& image) { return image.pixel(i % a.width(), i / a.width())[3]; };
    largest = std::max<double>(largest, std::abs(alpha(a) - alpha(b)));
  }
  return largest;
}

TEST(Beams, PlasmaMovesAndRunsOnAcrossJoints) {
  const std::string plasma =
      "style = 'plasma', radius = 1.5, start = [-6, 0, 0], end = [6, 0, 0], segments = ";
  const Image whole = beam_picture(plasma + "1", "max", 1);
  EXPECT_LT(largest_difference(whole, beam_picture(plasma + "12", "max", 1)), 0.002);
  EXPECT_GT(largest_difference(whole, beam_picture(plasma + "1", "max", 1.1)), 0.3);
}

TEST(Beams, JointsBlendTwiceUnlessTheBlendIsMax) {
  const std::string glow = "style = 'glow', radius = 1, start = [-6, 0, 0], end = [6, 0, 0], segments = ";
  EXPECT_GT(largest_difference(beam_picture(glow + "1", "alpha"), beam_picture(glow + "6", "alpha")), 0.2);
  EXPECT_LT(largest_difference(beam_picture(glow + "1", "max"), beam_picture(glow + "6", "max")), 1e-3);
}

TEST(Beams, RefusesAnAimThatMakesNoSense) {
  const auto error = [](std::string_view beam) { return error_of([&] { beam_picture(beam); }); };
  EXPECT_THAT(error("start = [0, 0, 0]"), testing::HasSubstr("either \"end\" or \"targets\""));
  EXPECT_THAT(error("start = [0, 0, 0], targets = [[1, 0, 0]]"), testing::HasSubstr("needs \"forward\""));
  EXPECT_THAT(error("start = [0, 0, 0], end = [1, 0, 0], forward = [0, 0, 0]"),
              testing::HasSubstr("not be zero"));
  EXPECT_THAT(error("start = [0, 0, 0], end = [1, 0, 0], segments = 4097"), testing::HasSubstr("4096"));
}

}  // namespace
}  // namespace assay::test
