// Built with -ffast-math, which also turns on flush-to-zero for the whole process.
#include <assay/gtest.hpp>
#include <cstring>

namespace {

bool flushes_to_zero() {
  volatile float tiny = 1e-30F;
  volatile float product = tiny * 1e-10F;
  return product == 0;
}

TEST(Engine, RendersTheGoldensBitsAndValidatesThem) {
  auto reference = assay::Reference::load("scenes/first.toml");
  assay::Frame frame = assay::read_frame("reference_images/first.png");
  EXPECT_TRUE(reference.render().bytes == frame.bytes);
  EXPECT_THAT(frame, assay::InsideEnvelope(reference));
  frame.bytes[0] ^= std::byte{0x80};
  EXPECT_THAT(frame, testing::Not(assay::InsideEnvelope(reference)));
}

TEST(Engine, KeepsDenormalsAndLeavesFlushToZeroOn) {
  ASSERT_TRUE(flushes_to_zero());
  assay::SceneBuilder scene;
  scene.set("size", 256).set("image.frame.format", "r32f");
  scene.set("image.tiny.solid", {0x1p-140, 0, 0}).set("image.tiny.format", "r32f");
  for (int i = 0; i < 2; ++i)
    scene.add("pass").set("stage", "copy").set("source", "tiny").set("blend", "add");
  const assay::Frame frame = assay::Reference::parse(scene.toml()).render();

  const std::vector<std::uint32_t> doubled(256 * 256, 1U << 10);  // 2^-139
  EXPECT_EQ(std::memcmp(frame.bytes.data(), doubled.data(), frame.bytes.size()), 0);
  EXPECT_TRUE(flushes_to_zero());
}

TEST(Engine, CatchesTheLibrarysErrors) { EXPECT_THROW(assay::Reference::parse("time = nan"), assay::Error); }

}  // namespace
