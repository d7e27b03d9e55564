#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/render.hpp"

namespace assay {
namespace {

std::shared_ptr<const Image> pattern_of(const std::string& keys, Size size, int threads = 0) {
  return test::scene_from("output = 'a'\n[image.a]\nformat = 'rgba32f'\n" + keys,
                          {.size = size, .threads = threads})
      .images[0]
      .content;
}

TEST(Pattern, CheckerHasSquareCells) {
  const auto image = pattern_of("checker = {cells = 4, colors = [[1, 0, 0], [0, 0, 1, 0.5]]}", {12, 6});
  for (int i = 0; i < 72; ++i) {
    const bool first = (i % 12 / 3 + i / 12 / 3) % 2 == 0;
    ASSERT_EQ(image->pixel(i % 12, i / 12), first ? (Color{1, 0, 0, 1}) : (Color{0, 0, 1, 0.5F})) << i;
  }
}

TEST(Pattern, GradientIsSampledAtPixelCentres) {
  EXPECT_EQ(pattern_of("gradient = {}", {2, 4})->pixel(1, 1), (Color{0.375F, 0.375F, 0.375F, 1}));
  const auto round = pattern_of("gradient = {radial = true}", {16, 8});
  EXPECT_EQ(round->pixel(10, 4), round->pixel(8, 6));
}

TEST(Pattern, NoiseTilesAndCentresOnAHalf) {
  const auto image = pattern_of("noise = {cells = 8, octaves = 2, channels = 2}", {128, 128});
  double sum = 0;
  float largest_step = 0;
  float highest = 0;
  for (int i = 0; i < 128 * 128; ++i) {
    const int x = i % 128;
    const int y = i / 128;
    const float value = image->pixel(x, y)[0];
    sum += value;
    highest = std::max(highest, value);
    largest_step = std::max({largest_step, std::abs(value - image->pixel((x + 1) % 128, y)[0]),
                             std::abs(value - image->pixel(x, (y + 1) % 128)[0])});
  }
  EXPECT_NEAR(sum / (128 * 128), 0.5, 0.02);
  EXPECT_GT(highest, 0.7);
  EXPECT_LT(largest_step, 0.12);
  EXPECT_NE(image->pixel(5, 5)[0], image->pixel(5, 5)[1]);
}

TEST(Pattern, DependsOnTheSeedAndNotOnThreads) {
  for (const std::string name : {"noise", "stars"}) {
    const auto image = pattern_of(name + ".seed = 1", {67, 45}, 1);
    EXPECT_TRUE(*image == *pattern_of(name + ".seed = 1", {67, 45}, 3));
    EXPECT_FALSE(*image == *pattern_of(name + ".seed = 2", {67, 45}, 1));
  }
}

}  // namespace
}  // namespace assay
