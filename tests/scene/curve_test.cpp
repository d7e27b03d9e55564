#include "scene/curve.hpp"

#include <gtest/gtest.h>

#include <array>

namespace assay {
namespace {

Curve curve_of(std::vector<CurveKey> keys, Tangents mode) {
  Curve curve{std::move(keys)};
  curve.compute_tangents(mode);
  return curve;
}

TEST(Curve, GivesMonoGamesKnownAnswers) {
  EXPECT_EQ(curve_of({{1, -1}, {2, 2}, {3, 4}}, Tangents::flat).at(1.25F), -0.53125F);

  const Curve smooth = curve_of({{-0.5F, 1.5F}, {1.1F, 2.3F}, {2.25F, 4.4F}}, Tangents::smooth);
  const std::array<float, 6> tangents = {0, 0.799999952F, 1.68727279F, 1.21272731F, 2.10000014F, 0};
  for (int k = 0; k < 3; ++k) {
    EXPECT_EQ(smooth.keys[k].tangent_in, tangents[2 * k]);
    EXPECT_EQ(smooth.keys[k].tangent_out, tangents[2 * k + 1]);
  }
}

TEST(Curve, GivesExactValuesOnTheBeamsFiveKeys) {
  const std::array<float, 6> x = {.0625F, .125F, .375F, .5625F, .875F, .9375F};
  const std::array<std::array<float, 6>, 3> y = {
      {{.009765625F, .03125F, .15625F, .298828125F, .78125F, .931640625F},
       {.015625F, .03125F, .15625F, .328125F, .78125F, .890625F},
       {.0126953125F, .0234375F, .140625F, .31640625F, .7734375F, .8876953125F}}};
  for (int mode = 0; mode < 3; ++mode) {
    const Curve curve =
        curve_of({{0, 0}, {.25F, .0625F}, {.5F, .25F}, {.75F, .5625F}, {1, 1}}, static_cast<Tangents>(mode));
    for (int i = 0; i < 6; ++i) EXPECT_EQ(curve.at(x[i]), y[mode][i]) << mode << " at " << x[i];
  }
}

TEST(Curve, HandlesFewKeysAndEmptySegments) {
  EXPECT_EQ(Curve().at(3), 0);
  EXPECT_EQ(curve_of({{1, 7}}, Tangents::smooth).at(-3), 7);
  EXPECT_EQ(curve_of({{1, 7}, {1, 9}}, Tangents::smooth).at(1), 7);
}

TEST(Curve, StepsAtTheEndOfItsSegment) {
  const Curve curve{{{.position = 2, .value = 5, .step = true}, {.position = 4, .value = 9}}};
  EXPECT_EQ(curve.at(3.99F), 5);
  EXPECT_EQ(curve.at(4), 9);
}

TEST(Curve, LoopsOutsideItsKeys) {
  Curve curve{{{1, 10, 3, 4}, {3, 14, 4, 5}}};
  const auto both_sides = [&](CurveLoop loop) {
    curve.before = curve.after = loop;
    return std::pair(curve.at(0.5F), curve.at(3.5F));
  };
  EXPECT_EQ(both_sides(CurveLoop::constant), std::pair(10.F, 14.F));
  EXPECT_EQ(both_sides(CurveLoop::cycle), std::pair(13.F, 11.F));
  EXPECT_EQ(both_sides(CurveLoop::cycle_offset), std::pair(9.F, 15.F));
  EXPECT_EQ(both_sides(CurveLoop::oscillate), std::pair(11.F, 13.F));
  EXPECT_EQ(both_sides(CurveLoop::linear), std::pair(8.5F, 16.5F));
}

TEST(Curve, StaysOnALevelSegment) {
  const Curve curve = curve_of({{0, 0.97F}, {1, 0.97F}}, Tangents::linear);
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(curve.at(i / 1000.F), 0.97F);
}

}  // namespace
}  // namespace assay
