#include "pictures.hpp"

namespace assay::test {
namespace {

constexpr Size blur_size{32, 32};

Image blurred(std::string_view keys, Image source) {
  return render_frame(blur_size,
                      fmt::format("image.gray.solid = [0.25, 0.5, 1]\nimage.gray.format = 'rgba16f'\n"
                                  "pass = [{{ stage = 'blur4', source = 'source', {} }}]",
                                  keys),
                      std::move(source));
}

Color blurred_white(std::string_view keys) {
  return blurred(keys, painted(blur_size, [](int, int) { return Color{1, 1, 1, 0.5F}; })).pixel(7, 9);
}

TEST(Blur4, GivesTheKnownProfileOfAnEdge) {
  const std::array<float, 12> known = {4, 4, 4.5F, 4.25F, 3.75F, 3, 1, 0.25F, -0.25F, -0.5F, 0, 0};
  const std::string_view keys =
      "steps = 4, distance = 0.125, edge_pow = 0.25, displacement_height = 50, blur_alpha = 1";
  for (const Format format : {Format::rgba8, Format::r32f}) {
    const auto step_at = [](int position) { return position <= 15 ? Color{1, 1, 1, 1} : Color{0, 0, 0, 0}; };
    const Image across = blurred(keys, painted(blur_size, format, [&](int x, int) { return step_at(x); }));
    const Image down = blurred(keys, painted(blur_size, format, [&](int, int y) { return step_at(y); }));
    for (int i = 0; i < 12; ++i) {
      const float others = format == Format::rgba8 ? known[i] : 0;
      EXPECT_EQ(across.pixel(10 + i, 3), (Color{known[i], others, others, 1})) << "x = " << i - 5;
      EXPECT_EQ(down.pixel(3, 10 + i)[0], known[i]) << "y = " << i - 5;
    }
  }
}

TEST(Blur4, HasNoCentreTap) {
  const Image dot =
      painted(blur_size, [](int x, int y) { return Color{x == 16 && y == 16 ? 1.0F : 0, 0, 0, 1}; });
  const Image result = blurred("steps = 4, distance = 0.125, blur_alpha = 1", dot.clone());
  EXPECT_EQ(result.pixel(16, 16)[0], 0);
  EXPECT_EQ(result.pixel(17, 16)[0], 0.75F);
  EXPECT_EQ(result.pixel(17, 17)[0], 0);
}

TEST(Blur4, FractionalStepsHaveNoRimAndOneStepHasNothingElse) {
  EXPECT_FLOAT_EQ(blurred_white("steps = 2.5, edge_pow = 9, blur_alpha = 1")[0], 4 * (0.6F + 0.2F));
  EXPECT_EQ(blurred_white("steps = 1, edge_pow = 0.5, blur_alpha = 1")[0], -2);
  EXPECT_EQ(blurred_white("steps = -3, edge_pow = 0.5, blur_alpha = 1")[0], -2);
}

TEST(Blur4, ByDefaultKeepsAFlatSource) {
  for (const char* steps : {"steps = 2", "steps = 5.5", "steps = 40"})
    EXPECT_NEAR(blurred_white(steps)[0], 1, 1e-5);
}

TEST(Blur4, EdgeNoiseIsBiasedAndSaturated) {
  EXPECT_EQ(blurred_white(
                "steps = 2, edge_pow = 0.25, blur_alpha = 1, edge_noise = 'gray', edge_noise_tex_pow = 0.25"),
            (Color{0.5F, 0.75F, 1, 1}));
}

TEST(Blur4, RefusesStepsPastTheLimit) {
  EXPECT_THAT(error_of([] { blurred_white("steps = 1025"); }), testing::HasSubstr("1024"));
}

}  // namespace
}  // namespace assay::test
