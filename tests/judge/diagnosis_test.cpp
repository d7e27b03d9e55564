#include <gmock/gmock.h>

#include <random>

#include "judge/comparison.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr Size canvas = {72, 56};

std::string causes_text(const Image& reference, const Image& candidate) {
  const Comparison result = compare_images(reference, candidate);
  std::string text = result.passed ? "passed" : "";
  for (const Cause& cause : result.diagnosis) text += cause.kind + ": " + cause.text + '\n';
  return text;
}

Color disc(float x, float y) {
  return std::hypot(x - 30.2F, y - 24.7F) < 17.3F ? Color{1, 0.6F, 0.1F, 1} : Color{0, 0, 0.2F, 1};
}

Color sparks(int x, int y) {
  return (x * x * 7 + y * 13 + x * y) % 97 == 0 ? Color{1, 0.7F, 0.3F, 1} : Color{0, 0, 0, 1};
}

Painter mapped(const Painter& painter, const std::function<float(float value, float alpha)>& map) {
  return [=](int x, int y) {
    const Color c = painter(x, y);
    return Color{map(c[0], c[3]), map(c[1], c[3]), map(c[2], c[3]), c[3]};
  };
}

struct Medium {
  Format format;
  /// The candidate is also up to a code off, as a GPU's is.
  bool noisy;
};

class Diagnosis : public testing::TestWithParam<Medium> {
 protected:
  static std::string causes(const Painter& reference, const Painter& candidate) {
    std::minstd_rand random(3);
    const auto noise = [&](float value, float) {
      return value + (GetParam().noisy ? static_cast<float>(random() % 3) - 1 : 0) / 255;
    };
    return causes_text(painted(canvas, GetParam().format, reference),
                       painted(canvas, GetParam().format, mapped(candidate, noise)));
  }
};

TEST_P(Diagnosis, NamesFlipsAndWholeShifts) {
  for (const Painter& picture : std::vector<Painter>{waves, disc, sparks}) {
    EXPECT_THAT(causes(picture, [&](int x, int y) { return picture(x, 55 - y); }),
                StartsWith("flipped: the candidate is flipped vertically"));
    EXPECT_THAT(causes(picture, [&](int x, int y) { return picture(71 - x, y); }),
                HasSubstr("flipped horizontally"));
    EXPECT_EQ(causes(picture, [&](int x, int y) { return picture(x - 1, y); }),
              "shifted: the candidate is shifted 1 pixel right\n");
    EXPECT_THAT(causes(picture, [&](int x, int y) { return picture(x + 3, y - 5); }),
                HasSubstr("3 pixels left and 5 pixels down"));
  }
}

TEST_P(Diagnosis, NamesHalfPixelShifts) {
  EXPECT_THAT(causes(waves, [](int x, int y) { return waves(x - 0.5F, y); }),
              HasSubstr("shifted half a pixel right\n"));
  EXPECT_THAT(causes(waves, [](int x, int y) { return waves(x + 0.5F, y + 0.5F); }),
              HasSubstr("half a pixel left and half a pixel up"));
  EXPECT_THAT(causes(disc, [](int x, int y) { return disc(x, y - 0.5F); }),
              HasSubstr("shifted half a pixel down\n"));
}

TEST_P(Diagnosis, NamesSwappedChannels) {
  const auto reordered = [](std::array<int, 4> order, bool flip) {
    return causes(waves, [&](int x, int y) {
      const Color c = waves(x, flip ? 55 - y : y);
      return Color{c[order[0]], c[order[1]], c[order[2]], c[order[3]]};
    });
  };
  EXPECT_THAT(reordered({2, 1, 0, 3}, false), AllOf(StartsWith("channels_swapped"), HasSubstr("BGRA")));
  EXPECT_THAT(reordered({3, 0, 1, 2}, false), HasSubstr("ARGB"));
  EXPECT_THAT(reordered({2, 1, 0, 3}, true), AllOf(HasSubstr("vertically"), HasSubstr("BGRA")));
}

TEST_P(Diagnosis, NamesAnSrgbCurveTooManyOrTooFew) {
  // The 2.2 power that engines use in the curve's place must be recognised too.
  const Painter bright = mapped(waves, [](float value, float) { return std::pow(value, 1 / 2.2F); });
  EXPECT_THAT(causes(waves, bright), StartsWith("srgb: the candidate is too bright"));
  EXPECT_THAT(causes(bright, waves), StartsWith("srgb: the candidate is too dark"));
}

TEST_P(Diagnosis, NamesPremultipliedAlpha) {
  const Painter straight = [](int x, int y) {
    return Color{waves(x, y)[0], waves(x, y)[1], 0.9F, static_cast<float>(x) / 71};
  };
  const Painter premultiplied = mapped(straight, std::multiplies<>());
  EXPECT_THAT(causes(straight, premultiplied), StartsWith("premultiplied_alpha: the candidate has"));
  EXPECT_THAT(causes(premultiplied, straight), StartsWith("premultiplied_alpha: the reference has"));
}

TEST_P(Diagnosis, NamesEdges) {
  const Painter antialiased = [](int x, int y) {
    Color sum{};
    for (int i = 0; i < 16; ++i) {
      const Color c =
          disc(x + (static_cast<float>(i % 4) - 1.5F) / 4, y + (static_cast<float>(i >> 2) - 1.5F) / 4);
      for (int k = 0; k < 4; ++k) sum[k] += c[k] / 16;
    }
    return sum;
  };
  EXPECT_THAT(causes(disc, antialiased), StartsWith("edges_only"));
  EXPECT_THAT(causes(antialiased, disc), StartsWith("edges_only"));
}

TEST_P(Diagnosis, NamesNothingWhereNothingFits) {
  EXPECT_EQ(causes(waves, mapped(waves, [](float value, float) { return value * 0.8F; })), "");
  EXPECT_EQ(causes(waves, [](int x, int y) { return waves(y, x); }), "");
  EXPECT_EQ(causes(waves, [](int x, int y) { return waves(x + (y < 28 ? 0.7F : -0.7F), y); }), "");
  EXPECT_EQ(causes(sparks, [](int x, int y) { return x < 20 ? Color{0, 0, 0, 1} : sparks(x, y); }), "");
  EXPECT_EQ(causes(disc, [](int x, int y) { return x < 30 && y < 20 ? disc(0, 0) : disc(x, y); }), "");
}

INSTANTIATE_TEST_SUITE_P(Media, Diagnosis,
                         testing::Values(Medium{Format::rgba8, false}, Medium{Format::rgba8, true},
                                         Medium{Format::rgba16f, false}));

TEST(Causes, AlphaOnly) {
  const Image opaque = filled(canvas, Format::rgba8, {1, 1, 1, 1});
  for (const int alpha : {0, 128, 254}) {
    EXPECT_THAT(causes_text(opaque, filled(canvas, Format::rgba8, from_codes(255, 255, 255, alpha))),
                StartsWith("alpha_only"));
  }
  Image also_color = filled(canvas, Format::rgba8, from_codes(255, 255, 255, 128));
  also_color.set_pixel(70, 50, from_codes(250, 255, 255, 128));
  EXPECT_THAT(causes_text(opaque, also_color), testing::Not(HasSubstr("alpha_only")));
}

TEST(Causes, NanBlankRoundingAndSize) {
  const Image picture = painted(canvas, Format::rgba16f, waves);
  Image poisoned = picture.clone();
  poisoned.set_pixel(5, 7, {0, NAN, 0, 1});
  EXPECT_THAT(causes_text(picture, poisoned), AllOf(StartsWith("nan: the candidate"), HasSubstr("5,7")));
  EXPECT_THAT(causes_text(poisoned, picture), StartsWith("nan: the reference"));
  EXPECT_THAT(causes_text(picture, filled(canvas, Format::rgba8, {0, 0, 0, 1})), StartsWith("blank"));
  EXPECT_THAT(causes_text(picture, painted(canvas, Format::rgba8, waves)), StartsWith("rounding"));
  EXPECT_THAT(causes_text(picture, Image({144, 112}, Format::rgba8)), HasSubstr("2 times the size"));
}

}  // namespace
}  // namespace assay::test
