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

TEST(Bounds, ALoopThatNeverSurelyEndsIsUnbounded) {
  EXPECT_TRUE(std::isnan(red_bounds("", "while (doubt > 0) doubt = -doubt;")[0]));
}

}  // namespace
}  // namespace assay::test
