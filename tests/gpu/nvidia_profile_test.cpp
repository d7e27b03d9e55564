// The nvidia profile against frames that an NVIDIA GPU drew. Each scene in captured/ exercises one unit,
// and docs/gpus.md says how to capture them again.
#include <gtest/gtest.h>

#include "image/file.hpp"
#include "judge/comparison.hpp"
#include "tests/support/render.hpp"

namespace assay::test {
namespace {

TEST(NvidiaProfile, EqualsCapturedFramesWhereIdealDoesNot) {
  for (std::filesystem::path path : find_scenes(std::vector<std::filesystem::path>{"tests/gpu/captured"})) {
    SCOPED_TRACE(path);
    const Scene scene = load_scene(path, builtin_stages(), {});
    path.replace_extension(lossless_extension(scene.images[scene.output].format));
    const Image captured = read_image(path);
    const auto differing_pixels = [&](const CpuOptions& options) {
      return compare_images(captured, render_scene(scene, "", options)).differing_pixels;
    };
    for (const Simd simd : available_simd())
      EXPECT_EQ(differing_pixels({Profile::nvidia, simd}), 0) << name_of(simd);
    EXPECT_GT(differing_pixels({Profile::ideal}), 0);
  }
}

}  // namespace
}  // namespace assay::test
