// Every shipped scene on both APIs. The bound here only shows that the picture is the same one; how close
// each pixel must be is validate's business.
#include <cmath>

#include "tests/gpu/drivers.hpp"
#include "tests/support/render.hpp"

namespace assay::test {
namespace {

double share_far_apart(const Image& first, const Image& second) {
  int far = 0;
  for (int y = 0; y < first.height(); ++y) {
    for (int x = 0; x < first.width(); ++x) {
      const Color a = first.pixel(x, y);
      const Color b = second.pixel(x, y);
      far += !std::equal(a.begin(), a.end(), b.begin(),
                         [](float p, float q) { return std::abs(p - q) < 0.05F; });
    }
  }
  return static_cast<double>(far) / (first.width() * first.height());
}

TEST_P(OnMesa, DrawsEverySceneAsTheCpuDoes) {
  const std::vector<std::filesystem::path> paths = find_scenes(std::vector<std::filesystem::path>{"scenes"});
  ASSERT_FALSE(paths.empty());
  for (const std::filesystem::path& path : paths) {
    const Scene scene = load_scene(path, builtin_stages(), {.size = Size{101, 57}, .time = 0.25F});
    EXPECT_LT(share_far_apart(Player(scene, *gpu).render(scene.time), render_scene(scene)), 0.02) << path;
  }
}

}  // namespace
}  // namespace assay::test
