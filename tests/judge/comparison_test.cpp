#include "judge/comparison.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "image/file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr Color black = {0, 0, 0, 1};
constexpr Color white = {1, 1, 1, 1};

/// Each as loose as it can be, and all of them together.
const std::vector<Tolerance> loosest = {{},
                                        {.codes = 65535},
                                        {.absolute = 1e38},
                                        {.ulp = 4e9},
                                        {.pixels = 1 << 30},
                                        {.percent = 100},
                                        {.flip_mean = 1},
                                        {.flip_peak = 1},
                                        {65535, 1e38, 4e9, 1 << 30, 100, 1, 1}};

Image with_pixel(Image image, int x, int y, const Color& color) {
  image.set_pixel(x, y, color);
  return image;
}

Image reds(Format format, float red) { return filled({4, 4}, format, {red, 0, 0, 1}); }

bool passes(const Image& reference, const Image& candidate, const Tolerance& tolerance) {
  return compare_images(reference, candidate, {.tolerance = tolerance}).passed;
}

TEST(Compare, EveryDarkBackgroundDiffersFromBlackByItsCode) {
  for (int code = 1; code < 256; ++code) {
    const Comparison result = compare_images(filled({4, 4}, Format::rgba8, black),
                                             filled({4, 4}, Format::rgba8, from_codes(code, code, code)));
    EXPECT_FALSE(result.passed);
    EXPECT_EQ(result.differing_pixels, 16);
    EXPECT_EQ(result.max_error, code);
    EXPECT_EQ(result.rmse, code);
    EXPECT_NEAR(result.psnr, 20 * std::log10(255.0 / code), 1e-9);
  }
}

TEST(Compare, FindsOneLostSparkWhereverItIs) {
  const Image night = filled({67, 30}, Format::rgba8, black);
  for (int i = 0; i < 67 * 30; i += 7) {
    const Comparison result = compare_images(with_pixel(night.clone(), i % 67, i / 67, white), night);
    ASSERT_FALSE(result.passed);
    ASSERT_EQ(result.failing_region, (Region{i % 67, i / 67, 1, 1}));
    ASSERT_EQ(result.worst->reference, white);
    ASSERT_EQ(result.worst->candidate, black);
  }
}

TEST(Compare, SeesTheLastBitOfEveryChannelOfEveryFormat) {
  for (std::size_t f = 0; f < format_table.size(); ++f) {
    const Image image = filled({3, 3}, static_cast<Format>(f), {0.5F, 0.5F, 0.5F, 0});
    EXPECT_TRUE(passes(image, image, {}));
    for (int c = 0; c < format_table[f].channels; ++c) {
      Image changed = image.clone();
      changed.row(2, format_table[f].first_bit(c) / 32)[2] ^= 1U << format_table[f].first_bit(c) % 32;
      EXPECT_EQ(compare_images(image, changed).failing_pixels, 1) << format_table[f].name << " channel " << c;
    }
  }
}

TEST(Compare, EveryFormatEqualsItsOwnGolden) {
  for (std::size_t f = 0; f < format_table.size(); ++f) {
    const Image image = painted({20, 20}, static_cast<Format>(f), waves);
    const Container container = is_float(image.format()) ? Container::exr : Container::png;
    EXPECT_TRUE(passes(decode_image(encode_image(image, container).bytes).image, image, {}))
        << format_table[f].name;
  }
}

TEST(Compare, DepthsMeetWithoutLosingBits) {
  const auto ramp = [](Format format) {
    return painted({256, 1}, format, [](int x, int) { return from_codes(x, 255 - x, x); });
  };
  EXPECT_TRUE(passes(ramp(Format::rgba8), ramp(Format::rgba16), {}));
  EXPECT_TRUE(passes(ramp(Format::rgba32f), ramp(Format::rgba8), {}));
  const Image just_above = reds(Format::rgba16, 0x8081 / 65535.0F);
  EXPECT_THAT(compare_images(reds(Format::rgba8, 128 / 255.0F), just_above).summary,
              HasSubstr("up to 1 16-bit code"));
  EXPECT_FALSE(passes(reds(Format::rgba16, 0x8000 / 65535.0F), reds(Format::rgba16, 0x8001 / 65535.0F), {}));
  EXPECT_FALSE(passes(reds(Format::rgba8, 1), reds(Format::rgba16f, 1.001F), {}));
  EXPECT_FALSE(passes(reds(Format::rgba16f, 2), reds(Format::rgba16f, 3), {.flip_mean = 1}));
}

TEST(Compare, NoToleranceExcusesNanOrInfinity) {
  for (const Format format : {Format::rgba16f, Format::rgba32f}) {
    for (const Tolerance& tolerance : loosest) {
      for (const float a : {not_a_number, inf, -inf}) {
        for (const float b : {not_a_number, inf, -inf, 0.5F, 0.0F, 65504.0F}) {
          const bool same = a == b || (std::isnan(a) && std::isnan(b));
          EXPECT_EQ(passes(reds(format, a), reds(format, b), tolerance), same) << a << " and " << b;
          EXPECT_EQ(passes(reds(format, b), reds(Format::rgba32f, a), tolerance), same) << b << " and " << a;
        }
      }
    }
  }
}

TEST(Compare, NansAndZerosAreEqualWhateverTheirBits) {
  Image other_nan = reds(Format::r32f, not_a_number);
  other_nan.row(0)[0] = 0xffc00123;
  EXPECT_TRUE(passes(reds(Format::r32f, not_a_number), other_nan, {}));
  EXPECT_TRUE(passes(reds(Format::r32f, 0), reds(Format::r32f, -0.0F), {}));
}

TEST(Compare, OtherSizesFailUnderEveryToleranceAndAreNamed) {
  for (const Tolerance& tolerance : loosest) {
    const auto summary = [&](Size a, Size b) {
      const Comparison result =
          compare_images(Image(a, Format::rgba8), Image(b, Format::rgba8), {.tolerance = tolerance});
      return result.passed ? "passed" : result.summary;
    };
    EXPECT_THAT(summary({64, 64}, {64, 65}), AllOf(HasSubstr("64x64"), HasSubstr("64x65")));
    EXPECT_THAT(summary({32, 128}, {128, 32}), AllOf(HasSubstr("32x128"), HasSubstr("128x32")));
  }
}

TEST(Compare, NoMetricIsNanOnBlackOrBlindingFrames) {
  for (const float blast : {0.0F, 1.0F, 1e-40F, 3e38F, -3e38F, inf, not_a_number}) {
    const Image lit = painted({20, 20}, Format::rgba32f,
                              [&](int, int y) { return y < 2 ? Color{blast, blast, blast, 1} : black; });
    const Comparison result =
        compare_images(filled({20, 20}, Format::rgba32f, black), lit, {.flip = true, .heat_map = true});
    EXPECT_EQ(result.passed, blast == 0);
    for (const double figure :
         {result.max_error, result.rmse, result.psnr, result.flip->mean, result.flip->peak}) {
      EXPECT_FALSE(std::isnan(figure)) << blast;
    }
  }
}

TEST(Tolerance, EachUnitEndsExactlyAtItsLimit) {
  for (int code = 0; code < 253; ++code) {
    const auto red = [&](int step) { return reds(Format::rgba8, static_cast<float>(code + step) / 255); };
    EXPECT_TRUE(passes(red(0), red(2), {.codes = 2}));
    EXPECT_FALSE(passes(red(3), red(0), {.codes = 2}));
  }
  EXPECT_TRUE(passes(reds(Format::r32f, 4), reds(Format::r32f, 4.25F), {.absolute = 0.25}));
  EXPECT_FALSE(passes(reds(Format::r32f, 4), reds(Format::r32f, 4.2501F), {.absolute = 0.25}));
  EXPECT_TRUE(passes(reds(Format::r16f, 1024), reds(Format::r16f, 1026), {.ulp = 2}));
  EXPECT_FALSE(passes(reds(Format::r16f, 1024), reds(Format::r16f, 1027), {.ulp = 2}));
  EXPECT_TRUE(passes(reds(Format::r32f, -0x1p-149F), reds(Format::r32f, 0x1p-149F), {.ulp = 2}));
  EXPECT_FALSE(passes(reds(Format::r32f, -0x1p-149F), reds(Format::r32f, 0x1p-149F), {.ulp = 1}));
}

TEST(Tolerance, CountsAndSharesEndExactlyAtTheirLimits) {
  const Image night = filled({100, 100}, Format::rgba8, black);
  const Image stars =
      painted({100, 100}, Format::rgba8, [](int x, int y) { return y == 0 && x < 29 ? white : black; });
  EXPECT_TRUE(passes(night, stars, {.pixels = 29}));
  EXPECT_FALSE(passes(night, stars, {.pixels = 28}));
  EXPECT_TRUE(passes(night, stars, {.percent = 0.29}));
  EXPECT_FALSE(passes(night, stars, {.percent = 0.289}));
  EXPECT_FALSE(passes(night, stars, {.pixels = 28, .percent = 50}));
}

TEST(Tolerance, AUnitThatTheImagesLackLoosensNothingAndSaysSo) {
  const Comparison result =
      compare_images(reds(Format::r16f, 0.5F), reds(Format::r16f, 0.501F), {.tolerance = {.codes = 9}});
  EXPECT_FALSE(result.passed);
  EXPECT_EQ(result.rules, "exact (float images have no codes)");
  EXPECT_FALSE(passes(reds(Format::rgba8, 0), reds(Format::rgba8, 1), {.ulp = 4e9}));
}

TEST(Selection, JudgesOnlyWhatItShould) {
  const Image night = filled({8, 6}, Format::rgba8, black);
  const Image spark = with_pixel(night.clone(), 5, 1, white);
  const auto passes_with = [&](const Image& candidate, const Selection& selection) {
    return compare_images(spark, candidate, {selection}).passed;
  };
  EXPECT_TRUE(passes_with(night, {.region = Region{0, 0, 5, 6}}));
  EXPECT_FALSE(passes_with(night, {.region = Region{5, 1, 1, 1}}));
  const auto mask = std::make_shared<Image>(with_pixel(filled({8, 6}, Format::rgba8, white), 5, 1, black));
  EXPECT_TRUE(passes_with(night, {.flip_y = true, .mask = mask}));
  EXPECT_FALSE(passes_with(with_pixel(night.clone(), 4, 1, white), {.mask = mask}));
  EXPECT_TRUE(passes_with(flipped_vertically(spark), {.flip_y = true}));
  EXPECT_TRUE(passes_with(with_pixel(spark.clone(), 0, 0, {0, 0, 0, 0}), {.ignore_alpha = true}));
  EXPECT_FALSE(passes_with(with_pixel(spark.clone(), 0, 0, {1, 0, 0, 0}), {.ignore_alpha = true}));
}

TEST(Selection, RefusesToJudgeNothing) {
  const Image night = filled({8, 6}, Format::rgba8, black);
  const auto error = [&](const Selection& selection) {
    return error_of([&] { compare_images(night, night, {selection}); });
  };
  EXPECT_THAT(error({.region = Region{4, 0, 5, 1}}), HasSubstr("outside the 8x6 image"));
  EXPECT_THAT(error({.region = Region{0, 0, 0, 1}}), HasSubstr("empty"));
  EXPECT_THAT(error({.mask = std::make_shared<Image>(night.clone())}), HasSubstr("no pixel to judge"));
  EXPECT_THAT(error({.mask = std::make_shared<Image>(Size{2, 2}, Format::rgba8)}),
              HasSubstr("the mask is 2x2"));
}

TEST(HeatMap, IsOpaqueAndColoursOnlyWhatDiffers) {
  const Image clear(Size{3, 1}, Format::rgba8);
  const Image candidate =
      with_pixel(with_pixel(clear.clone(), 1, 0, from_codes(1, 0, 0, 0)), 2, 0, from_codes(0, 0, 0, 9));
  const auto map = compare_images(clear, candidate, {.tolerance = {.codes = 1}, .heat_map = true}).heat_map;
  for (int x = 0; x < 3; ++x) EXPECT_EQ(map->code(x, 0, 3), 255U);
  EXPECT_EQ(map->code(0, 0, 0), map->code(0, 0, 2));
  EXPECT_LT(map->code(1, 0, 0), map->code(1, 0, 2));
  EXPECT_GT(map->code(2, 0, 0), map->code(2, 0, 2));
}

TEST(Flip, GivesThePublishedAnswerOnAnyThreadCount) {
  if (test_data().empty()) GTEST_SKIP() << "ASSAY_TEST_DATA is not set";
  const Image reference = read_image(test_data() / "flip/tree-ref.png");
  const Image candidate = read_image(test_data() / "flip/tree-test.png");
  const Comparison result = compare_images(reference, candidate, {.flip = true, .threads = 1});
  EXPECT_NEAR(result.flip->mean, 0.133285, 1e-4);
  EXPECT_NEAR(result.flip->peak, 0.983044, 1e-5);
  const Comparison threaded = compare_images(reference, candidate, {.flip = true, .threads = 3});
  EXPECT_EQ(threaded.flip->mean, result.flip->mean);
  EXPECT_EQ(threaded.rmse, result.rmse);
}

TEST(Flip, RunsFromEqualToGreenAgainstBlue) {
  const Image green = filled({9, 9}, Format::rgba8, {0, 1, 0, 1});
  EXPECT_EQ(compare_images(green, green, {.flip = true}).flip->peak, 0);
  EXPECT_NEAR(compare_images(green, filled({9, 9}, Format::rgba8, {0, 0, 1, 1}), {.flip = true}).flip->mean,
              1, 1e-4);
}

TEST(Flip, DecidesOnlyWithALimitAndNeverExcusesAlpha) {
  const Image grey = filled({9, 9}, Format::rgba8, from_codes(90, 90, 90));
  const Image close = filled({9, 9}, Format::rgba8, from_codes(91, 90, 90));
  EXPECT_FALSE(compare_images(grey, close, {.flip = true}).passed);
  EXPECT_TRUE(passes(grey, close, {.flip_mean = 0.05}));
  EXPECT_FALSE(passes(grey, close, {.flip_mean = 0.001}));
  EXPECT_FALSE(passes(grey, with_pixel(grey.clone(), 4, 4, white), {.flip_mean = 1, .flip_peak = 0.1}));
  EXPECT_FALSE(passes(grey, filled({9, 9}, Format::rgba8, from_codes(90, 90, 90, 128)), {.flip_mean = 1}));
}

}  // namespace
}  // namespace assay::test
