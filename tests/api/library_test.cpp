#include <assay/gtest.hpp>
#include <cfenv>
#include <cstring>
#include <locale>

#include "tests/support/files.hpp"

namespace assay {
namespace {

using testing::HasSubstr;

std::string ring_scene() {
  SceneBuilder scene;
  scene.set("size", {40, 24}).set("image.my \"floor\".noise.channels", 3);
  SceneBuilder& pass = scene.add("pass").set("stage", "shockwave").set("source", "my \"floor\"");
  pass.add("wave").set("center", {0.4, 0.5}).set("width", 0.2F).set("radius.keys", {{0, 0.1}, {1, 0.6}});
  return scene.toml();
}

// As OpenGL might read it back from a window: bottom row first, blue first, and padded.
std::vector<std::byte> as_read_back(const Frame& frame, std::size_t pitch) {
  std::vector<std::byte> bytes(pitch * frame.height, std::byte{0xee});
  for (int y = 0; y < frame.height; ++y) {
    std::byte* row = &bytes[pitch * (frame.height - 1 - y)];
    std::memcpy(row, &frame.bytes[4 * frame.width * y], 4 * frame.width);
    for (int x = 0; x < frame.width; ++x) std::swap(row[4 * x], row[4 * x + 2]);
  }
  return bytes;
}

TEST(Library, RendersWhatTheProgramRenders) {
  const test::TempFolder folder;
  const std::filesystem::path scene = folder.write("ring.toml", ring_scene());
  ASSERT_EQ(test::run_assay({"render", scene, "--time", "0.5", "-o", folder / "ring.png"}).status, 0);
  Reference reference = Reference::load(scene);
  const Frame first = reference.render();
  reference.set_time(0.5F);
  EXPECT_EQ(reference.render().bytes, read_frame(folder / "ring.png").bytes);
  EXPECT_NE(reference.render().bytes, first.bytes);
}

TEST(Library, JudgesAFrameInTheCallersLayout) {
  Reference reference = Reference::parse(ring_scene());
  const std::vector<std::byte> bytes = as_read_back(reference.render(), 257);
  FrameView view{bytes.data(), 40, 24, Format::rgba8, 257, RowOrder::bottom_first, ChannelOrder::bgra};
  EXPECT_THAT(view, InsideEnvelope(reference));

  view.rows = RowOrder::top_first;
  const test::TempFolder folder;
  testing::StringMatchResultListener explanation;
  EXPECT_FALSE(testing::ExplainMatchResult(InsideEnvelope(reference, {.report = folder / "r.html"}), view,
                                           &explanation));
  EXPECT_THAT(explanation.str(), HasSubstr("flip"));
  EXPECT_THAT(test::contents_of(folder / "r.html"), HasSubstr("<html"));
}

TEST(Library, FindsOneWrongPixelUnlessItIsLeftOut) {
  Reference reference = Reference::parse(ring_scene());
  Frame frame = reference.render();
  frame.bytes[4 * (5 * 40 + 30)] ^= std::byte{0x80};
  EXPECT_EQ(reference.validate(frame.view()).outside_pixels, 1);
  EXPECT_THAT(frame, InsideEnvelope(reference, {.region = {{0, 0, 30, 24}}}));
}

TEST(Library, TakesTheCallersInput) {
  const std::array<float, 4> texel = {0.25F, 2, -1, 1};
  Reference reference = Reference::parse(
      "size = 2\nimage.a.file = 'absent.png'\npass = [{stage = 'copy', source = 'a'}]",
      {.set = {"image.frame.format=rgba16f"}, .inputs = {{"a", {texel.data(), 1, 1, Format::rgba32f}}}});
  EXPECT_EQ(reference.render().pixel(1, 1), texel);
}

TEST(Library, ThrowsOnBadInput) {
  Reference reference = Reference::parse(ring_scene());
  const Frame frame = reference.render();
  const auto judge = [&](const FrameView& view) {
    return test::error_of([&] { static_cast<void>(reference.validate(view)); });
  };
  EXPECT_THAT(judge({}), HasSubstr("null"));
  EXPECT_THAT(judge({frame.bytes.data(), 40, 24, Format::rgba8, 40}), HasSubstr("row_pitch is 40"));
  EXPECT_THAT(judge({frame.bytes.data(), -1, 24}), HasSubstr("limit"));
  EXPECT_THAT(test::error_of([&] { static_cast<void>(frame.pixel(40, 0)); }), HasSubstr("outside"));
  EXPECT_THAT(test::error_of([] { Reference::parse("sise = 1"); }), HasSubstr("<scene>:1:1: unknown key"));
}

TEST(Library, IgnoresADecimalCommaLocale) {
  struct Commas : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const auto render_all = [] {
    std::vector<std::vector<std::byte>> frames = {Reference::parse(ring_scene()).render().bytes};
    for (const char* scene : {"src/cli/starter/first.toml", "scenes/showcase_space_battle.toml"}) {
      frames.push_back(Reference::load(scene, {.width = 32, .height = 18}).render().bytes);
    }
    return frames;
  };
  const auto expected = render_all();
  const std::locale callers = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const auto frames = render_all();
  std::locale::global(callers);
  EXPECT_TRUE(frames == expected);
}

TEST(Library, NeitherUsesNorChangesTheCallersRounding) {
  const Settings exact{.set = {"image.frame.format=rgba32f"}, .threads = 2};
  const std::string toml = ring_scene();
  const Frame expected = Reference::parse(toml, exact).render();
  std::fesetround(FE_UPWARD);
  std::feclearexcept(FE_ALL_EXCEPT);
  Reference reference = Reference::parse(toml, exact);
  const Frame frame = reference.render();
  const bool passed = reference.validate(frame.view()).passed;
  const int flags = std::fetestexcept(FE_ALL_EXCEPT);
  const int rounding = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(rounding, FE_UPWARD);
  EXPECT_EQ(flags, 0);
  EXPECT_TRUE(passed);
  EXPECT_EQ(frame.bytes, expected.bytes);
}

}  // namespace
}  // namespace assay
