#include <random>

#include "pictures.hpp"

namespace assay::test {
namespace {

TEST(Copy, IsAnIdentityAtEqualSizesInEveryFormat) {
  std::mt19937 random(1);
  const auto any_value = [&] {
    return std::ldexp(static_cast<float>(random() % 2001) - 500, -6 - random() % 12);
  };
  for (std::size_t index = 0; index < format_table.size(); ++index) {
    const auto format = static_cast<Format>(index);
    const Image source = painted({53, 29}, format, [&](int, int) {
      return Color{any_value(), any_value(), any_value(), any_value()};
    });
    EXPECT_TRUE(source == render_frame(source.size(), "pass = [{ stage = 'copy', source = 'source' }]",
                                       source.clone(), format))
        << name_of(format);
  }
}

TEST(Copy, AveragesAtHalfSizeThenSubtractsAndTints) {
  const Image result = render_frame(
      {1, 1}, "pass = [{ stage = 'copy', source = 'source', subtract = [0.5, 1, 2], tint = [2, 3, 4, 0.5] }]",
      painted({2, 2}, [](int x, int y) {
        const auto value = static_cast<float>(x + 2 * y);
        return Color{value, value, value, 1};
      }));
  EXPECT_EQ(result.pixel(0, 0), (Color{2, 1.5F, -2, 0.5F}));
}

}  // namespace
}  // namespace assay::test
