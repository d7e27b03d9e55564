#include <gmock/gmock.h>

#include "debug/scan.hpp"
#include "debug/trace.hpp"
#include "number/half.hpp"
#include "number/traced_checks.hpp"
#include "tests/debug/shader_scene.hpp"

namespace assay::test {
namespace {

const debug::DebugOptions in_half{.precision = debug::FloatPrecision::half};

Image render_in_half(const Scene& scene) {
  debug::ProbingBackend backend(in_half);
  return Player(scene, backend).render(scene.time).clone();
}

TEST(HalfPrecision, RoundsToTheNearestHalfWithTiesToEven) {
  for (std::uint32_t code = 0; code < 0x7c00; ++code) {
    const float below = from_half(code);
    const float above = from_half(code + 1);
    const float middle = code == 0x7bff ? 65520 : (below + above) / 2;
    ASSERT_EQ(tracing::round_to_half(-below), -below);
    ASSERT_EQ(tracing::round_to_half(std::nextafter(middle, 0.0F)), below);
    ASSERT_EQ(tracing::round_to_half(middle), code % 2 == 0 ? below : above);
    ASSERT_EQ(tracing::round_to_half(std::nextafter(middle, infinity)), above);
  }
  EXPECT_TRUE(std::isnan(tracing::round_to_half(canonical_nan)));
}

TEST(HalfPrecision, AClockStopsAtTenMinutes) {
  const Scene scene = ShaderScene("float next = zero + 1.0 / 60.0;\ncolor = vec4(next);",
                                  "uniforms.zero = { builtin = 'time' }")
                          .load({.time = 600});
  EXPECT_EQ(render_scene(scene).pixel(0, 0)[0], 600 + 1.0F / 60);
  EXPECT_EQ(render_in_half(scene).pixel(0, 0)[0], 600);
}

TEST(HalfPrecision, ScanFindsWhatOverflowsOnlyThere) {
  const Scene scene = ShaderScene("color = vec4(length(vec2(300.0 * one, uv.x)) / 300.0);").load();
  EXPECT_THAT(debug::scan(scene, {}), testing::IsEmpty());
  const std::vector<debug::Finding> findings = debug::scan(scene, in_half);
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].kind, Hazard::infinite);
}

TEST(HalfPrecision, LeavesACoordinateThatGoesStraightToATextureAlone) {
  const Scene scene = scene_from(
      "size = [3000, 2]\nimage.a.noise.cells = 900\n[[pass]]\nstage = 'copy'\nsource = { image = 'a', filter "
      "= 'nearest' }");
  EXPECT_TRUE(render_in_half(scene) == render_scene(scene));
}

TEST(HalfPrecision, TracesWhatItRenders) {
  for (const char* path : {"scenes/shockwave_float.toml", "scenes/beams_hdr.toml"}) {
    const Scene scene = load_scene(path, builtin_stages());
    const Image half = render_in_half(scene);
    EXPECT_FALSE(half == render_scene(scene));
    std::vector<debug::Pixel> row;
    for (int x = 0; x < half.width(); x += 2) row.push_back({x, half.height() / 2});
    for (const debug::PixelTrace& trace :
         debug::trace_pixels(scene, scene.output, row, {.debug = in_half, .explained = false})) {
      ASSERT_EQ(trace.traced.codes, debug::StoredPixel::at(half, trace.pixel).codes) << path;
    }
  }
}

}  // namespace
}  // namespace assay::test
