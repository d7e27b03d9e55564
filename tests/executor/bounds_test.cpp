// The executor over intervals, where a lane may take both sides of a branch.
#include <cmath>

#include "tests/executor/rig.hpp"

namespace assay::test {
namespace {

/// The red channel's bounds. `doubt` is a sine that a GPU may round to either side of 0.
std::array<float, 2> red_bounds(const std::string& functions, const std::string& statements) {
  const Rig rig(functions + "void main() { float doubt = sin(hide(3.14159265)); color = vec4(0);" +
                statements + "}");
  const std::array<Image, 2> bounds = rig.bound();
  return {bounds[0].pixel(3, 3)[0], bounds[1].pixel(3, 3)[0]};
}

using RedRange = std::array<float, 2>;

TEST(Bounds, ADoubtfulBranchGivesTheHullOfItsSides) {
  EXPECT_EQ(red_bounds("", "if (doubt > 0) color.r = 5; else color.r = 2;"), (RedRange{2, 5}));
}

TEST(Bounds, ASureBranchInsideADoubtfulOneStaysSure) {
  EXPECT_EQ(red_bounds("", "color.r = 4; if (doubt > 0) { if (X == 3) color.r = 5; else color.r = 99; }"),
            (RedRange{4, 5}));
}

TEST(Bounds, AReturnThatIsSureShutsOutWhatFollows) {
  EXPECT_EQ(
      red_bounds("float f(float d) { float v = 2; if (d > 0) { if (X == 3) return 3; v = 99; } return v; }",
                 "color.r = f(doubt);"),
      (RedRange{2, 3}));
}

TEST(Bounds, ALoopGivesOnlyTheExitsThatMayBeTaken) {
  EXPECT_EQ(red_bounds(
                "", "int i = 0; for (; i < 9; ++i) if (i == 6 || (i == 4 && doubt > 0)) break; color.r = i;"),
            (RedRange{4, 6}));
  EXPECT_EQ(red_bounds("", "color.r = 3; if (doubt > 0) { int i = 0; while (i < X) ++i; color.r = i; }"),
            (RedRange{3, 3}));
}

TEST(Bounds, ADoubtfulIndexReachesOnlyItsNeighbours) {
  EXPECT_EQ(red_bounds("", "float a[4] = float[](99, 7, 5, -99); color.r = a[int(2 + doubt)];"),
            (RedRange{5, 7}));
  EXPECT_EQ(red_bounds("", "float a[3] = float[](1, 1, 1); a[int(2 + doubt)] = 4; color.r = a[0] + a[1];"),
            (RedRange{2, 5}));
}

TEST(Bounds, ADoubtfulDiscardMayLeaveTheTarget) {
  EXPECT_EQ(red_bounds("", "if (doubt > 0) discard; color.r = 2;")[0], Rig::background[0]);
}

TEST(Bounds, ADoubtfulFloorIsFollowedBothWays) {
  EXPECT_EQ(red_bounds("", "float cell = floor(doubt + 3); color.r = cell * 2 - cell;"), (RedRange{2, 3}));
  EXPECT_EQ(red_bounds("", "color.r = uint(floor(doubt + 3)) * 0x9e3779b1u >> 28;"), (RedRange{3, 13}));
}

TEST(Bounds, ChoicesPastTheLimitStayInDoubt) {
  EXPECT_EQ(red_bounds("", "for (int i = 1; i <= 7; ++i) color.r += floor(doubt * i + 1);"),
            (RedRange{0, 7}));
}

TEST(Bounds, ALoopThatSettlesHasNarrowBounds) {
  // Plain ranges would grow at each turn, while the true error shrinks.
  const RedRange root = red_bounds(
      "", "float x = 1 + doubt; for (int i = 0; i < 20 * X; ++i) x += 0.3 * (2 - x * x); color.r = x;");
  EXPECT_LE(root[0], std::sqrt(2.0));
  EXPECT_GE(root[1], std::sqrt(2.0));
  EXPECT_LT(root[1] - root[0], 1e-5);
}

TEST(Bounds, ALoopThatTurnsAVectorDoesNotWrapItsError) {
  const RedRange size = red_bounds("", R"(vec2 v = vec2(1, 0.01 * doubt);
    for (int i = 0; i < 20 * X; ++i) v = mat2(0.6, 0.8, -0.8, 0.6) * v;
    color.r = length(v);)");
  EXPECT_TRUE(size[0] < 1 && size[1] > 1 && size[1] - size[0] < 0.01) << size[0] << " to " << size[1];
}

TEST(Bounds, ALimitOnALoopKeepsAChaoticOrbitFinite) {
  const RedRange end = red_bounds("", R"(float x = 0.3 + doubt;
    for (int i = 0; i < 20 * X; ++i) { if (abs(x) > 2) break; x = x * x - 1.9; }
    color.r = x;)");
  EXPECT_TRUE(end[0] <= -1.89F && end[0] > -3 && end[1] >= 1.7F && end[1] < 3) << end[0] << " to " << end[1];
}

TEST(Bounds, ALoopsResultIsCutUntilWhatFollowsIsBounded) {
  const RedRange ratio = red_bounds("", R"(float x = 2 + 1000 * doubt;
    for (int i = 0; i < X; ++i) x = 0.5 * x + 0.5 * x;
    color.r = 1 / (exp(x) - exp(x - 0.1));)");
  EXPECT_TRUE(ratio[0] > 0 && ratio[0] < 0.64F && ratio[1] > 3.1F) << ratio[0] << " to " << ratio[1];
}

TEST(Bounds, APixelsCutsDoNotDependOnItsNeighbours) {
  const std::string source = R"(void main() {
    float x = 2 + 1000 * sin(hide(3.14159265));
    for (int i = 0; i < X; ++i) x = 0.5 * x + 0.5 * x;
    color = vec4(1 / (exp(x) - exp(x - 0.1)));
  })";
  EXPECT_EQ(Rig(source, {2, 1}).bound()[1].pixel(1, 0), Rig(source, {16, 16}).bound()[1].pixel(1, 0));
}

TEST(Bounds, AShareOfASumRisesWithItsTerm) {
  const RedRange share = red_bounds("", "float a = 3 + 1000 * doubt; color.r = a / (1 + a);");
  EXPECT_NEAR(share[0], 2.2 / 3.2, 0.001);
  EXPECT_NEAR(share[1], 3.8 / 4.8, 0.001);
}

TEST(Bounds, AMeanOfEqualValuesDoesNotDependOnItsWeights) {
  const RedRange mean = red_bounds("", R"(float sum = hide(5.0), total = 1;
    for (int i = 1; i < 4; ++i) { float weight = i + 20 * doubt; sum += hide(5.0) * weight; total += weight; }
    color.r = sum / total;)");
  EXPECT_TRUE(mean[0] < 5 && mean[1] > 5 && mean[1] - mean[0] < 1e-3) << mean[0] << " to " << mean[1];
}

TEST(Bounds, AMeanMovesWithTheWeightsOfUnequalValues) {
  const RedRange mean =
      red_bounds("", "float a = 1 + 50 * doubt, b = 1 - 50 * doubt; color.r = (2 * a + 4 * b) / (a + b);");
  EXPECT_TRUE(mean[0] <= 2.96F && mean[0] > 2.95F && mean[1] >= 3.04F && mean[1] < 3.05F)
      << mean[0] << " to " << mean[1];
}

TEST(Bounds, ASineHashIsUnbounded) {
  EXPECT_TRUE(std::isnan(
      red_bounds("", "color.r = fract(sin(dot(gl_FragCoord.xy, vec2(12.9898, 78.233))) * 43758.5453);")[0]));
}

TEST(Bounds, ALoopThatNeverSurelyEndsIsUnbounded) {
  EXPECT_TRUE(std::isnan(red_bounds("", "while (doubt > 0) doubt = -doubt;")[0]));
}

}  // namespace
}  // namespace assay::test
