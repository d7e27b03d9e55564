#include <gmock/gmock.h>

#include "debug/pixels/watch_picture.hpp"
#include "tests/debug/shader_scene.hpp"

namespace assay::test {
namespace {

constexpr std::string_view watched_body = R"(vec2 twice = gl_FragCoord.xy * 2.0;
    int turns = 0;
    while (turns < int(gl_FragCoord.x)) turns++;
    color = vec4(dFdx(twice.x));
    if (twice.x > 8.0) { float root = sqrt(twice.x - 10.0); color.x = root + float(turns); })";

TEST(Watch, GivesEachPixelsLastValueOnEveryInstructionSet) {
  const Scene scene = ShaderScene(watched_body).load();
  for (const Simd simd : available_simd()) {
    const auto values_of = [&](const char* name) {
      return debug::plain_values(debug::watch(scene, name, "", {{.simd = simd}}));
    };
    const Image twice = values_of("twice");
    const Image row = values_of("twice.y");
    const Image turns = values_of("turns");
    for (int i = 0; i < 128; ++i) {
      const int x = i % 16;
      const int y = i / 16;
      ASSERT_EQ(twice.pixel(x, y)[0], 2 * x + 1);
      ASSERT_EQ(row.pixel(x, y)[0], twice.pixel(x, y)[1]);
      ASSERT_EQ(turns.pixel(x, y)[0], x);
    }
  }
}

TEST(Watch, MarksPixelsWithoutAValueAndThoseWithNan) {
  const debug::WatchedValue root = debug::watch(ShaderScene(watched_body).load(), "root", "test", {});
  const debug::WatchSummary summary = debug::summarise(root);
  EXPECT_EQ(summary.assigned_pixels, 12 * 8);
  EXPECT_EQ(summary.non_finite_pixels, 8);
  EXPECT_EQ(summary.range.low, 1);
  EXPECT_EQ(summary.range.high, std::sqrt(21.0F));
  EXPECT_EQ(debug::plain_values(root).pixel(3, 0), (Color{0, 0, 0, 0}));

  const Image picture = debug::false_colors(root, summary.range);
  EXPECT_EQ(picture.pixel(4, 0), (Color{1, 0, 1, 1}));
  for (int x = 6; x < 16; ++x) EXPECT_GT(picture.pixel(x, 0)[1], picture.pixel(x - 1, 0)[1]);
  EXPECT_GT(picture.height(), 8);
}

TEST(Watch, ListsTheNamesThatThereAre) {
  const Scene scene = ShaderScene(watched_body).load();
  EXPECT_THAT(error_of([&] { debug::watch(scene, "rot", "", {}); }),
              testing::HasSubstr("root, turns, twice"));
  EXPECT_THAT(error_of([&] { debug::watch(scene, "twice.z", "", {}); }),
              testing::HasSubstr("no component 'z'"));
}

}  // namespace
}  // namespace assay::test
