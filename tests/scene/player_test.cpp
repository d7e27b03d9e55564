#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

class CountingBackend final : public Backend {
 public:
  void create(std::span<const ImageInfo> images) override { cpu_->create(images); }
  void clear(ImageId image, const Color& color) override {
    ++clears;
    cpu_->clear(image, color);
  }
  void draw(const Draw& draw) override {
    ++draws;
    cpu_->draw(draw);
  }
  void swap(ImageId a, ImageId b) override { cpu_->swap(a, b); }
  void write(ImageId image, const Image& pixels) override { cpu_->write(image, pixels); }
  const Image& read(ImageId image) override { return cpu_->read(image); }
  void finish() override { cpu_->finish(); }

  int clears = 0;
  int draws = 0;

 private:
  std::unique_ptr<Backend> cpu_ = make_cpu_backend({.threads = 1});
};

// Step n leaves n + 1 in `sum`.
constexpr std::string_view counter_scene = R"(
size = 4
rate = 10
image.one.solid = [1, 1, 1]
image.sum.format = 'r32f'
image.frame.format = 'r32f'
pass = [{stage = 'copy', source = {image = 'sum', previous = true}, target = 'sum'},
        {stage = 'copy', source = 'one', target = 'sum', blend = 'add'},
        {stage = 'copy', source = 'sum'}])";

// A trail at one rate, fed back at another.
constexpr std::string_view walker_scene = R"(
size = 32
rate = 8
image.trail.size = 32
image.sum.format = 'r32f'
output = 'sum'
pass = [{stage = 'trail', target = 'trail', meshes = ['ball'], window = 4, rate = 11, follow = {keys = [[0, 0], [2, [1, 0, 0]]]}},
        {stage = 'mesh', name = 'ball', object = [{model = 'cube', position = {keys = [[0, [0, 0.5, -1]], [2, [2, 0.5, 1]]]}}]},
        {stage = 'copy', source = {image = 'sum', previous = true}, target = 'sum'},
        {stage = 'copy', source = 'trail', target = 'sum', blend = 'add'}])";

TEST(Player, PreviousReadsTheLastStep) {
  CountingBackend backend;
  Player player(test::scene_from(counter_scene), backend);
  for (const auto& [time, sum] :
       {std::pair(0.F, 1), {0.7F, 8}, {0.75F, 9}, {0.8F, 9}, {0.2F, 3}, {0.2F, 3}, {-1.F, 1}}) {
    EXPECT_EQ(player.render(time).pixel(1, 1)[0], sum) << time;
  }
}

TEST(Player, AFrameAloneEqualsTheSameFrameOfASequence) {
  const Scene scene = test::scene_from(walker_scene);
  for (const double fps : {8, 30}) {
    CountingBackend backend;
    Player sequence(scene, backend);
    for (const int frame : {0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 6, 14}) {
      const auto time = static_cast<float>(frame / fps);
      CountingBackend fresh;
      ASSERT_TRUE(sequence.render(time) == Player(scene, fresh).render(time)) << frame << " at " << fps;
    }
    const Image later = sequence.render(1).clone();
    EXPECT_FALSE(later == sequence.render(0));
  }
}

TEST(Player, ASequenceCostsTheSameForEachFrame) {
  const auto draws_for = [](std::string_view toml, int frames, double fps) {
    CountingBackend backend;
    Player player(test::scene_from(toml), backend);
    for (int frame = 0; frame < frames; ++frame) player.draw(static_cast<float>(frame / fps));
    return backend.draws;
  };
  EXPECT_EQ(draws_for(counter_scene, 100, 10), 300);
  for (const double fps : {5, 8, 30})
    EXPECT_LE(draws_for(walker_scene, 80, fps), 4.4 * draws_for(walker_scene, 20, fps)) << fps;
}

TEST(Player, ClearsOnlyWhatADrawDoesNotReplace) {
  const auto clears_with = [](const std::string& blend) {
    CountingBackend backend;
    Player player(
        test::scene_from(
            "size = 4\nimage.a.solid = [0.2, 0, 0]\npass = [{stage = 'copy', source = 'a', blend = '" +
            blend + "'}]"),
        backend);
    player.draw(0);
    EXPECT_EQ(player.render(0).code(0, 0, 0), 51);
    return backend.clears;
  };
  EXPECT_EQ(clears_with("replace"), 0);
  EXPECT_EQ(clears_with("add"), 2);
}

TEST(Player, NamedBlendsKeepAnOpaqueTargetOpaque) {
  const std::vector<std::pair<std::string, float>> reds = {
      {"'alpha'", 0.375F},
      {"'premultiplied'", 0.625F},
      {"'add'", 0.5F},
      {"'max'", 0.5F},
      {"{source = 'target_color', target = 'zero', alpha_source = 'zero', alpha_target = 'one'}", 0.125F}};
  for (const auto& [blend, red] : reds) {
    const Image image = test::render_toml(
        "size = 1\nimage.a = {solid = [0.5, 0, 0, 0.5], format = 'rgba32f'}\nimage.frame = {format = "
        "'rgba16f', clear = [0.25, 0, 0]}\n"
        "pass = [{stage = 'copy', source = 'a', blend = " +
        blend + "}]");
    EXPECT_EQ(image.pixel(0, 0), (Color{red, 0, 0, 1})) << blend;
  }
}

TEST(Player, AnInputTakesTheImagesPlace) {
  auto pixels = std::make_shared<Image>(Size{4, 4}, Format::r32f);
  pixels->set_pixel(2, 1, {42, 0, 0, 1});
  EXPECT_EQ(test::render_toml(counter_scene, {.inputs = {{"sum", pixels}}}).pixel(2, 1)[0], 42);
  EXPECT_THAT(test::error_of([&] {
                test::scene_from(counter_scene, {.size = Size{5, 5}, .inputs = {{"sum", pixels}}});
              }),
              testing::HasSubstr("is 4x4, but that target is 5x5"));
}

TEST(Player, RefusesEndlessStepsAndCarriesOn) {
  CountingBackend backend;
  Player player(test::scene_from(counter_scene), backend);
  EXPECT_THAT(test::error_of([&] { player.draw(1e20F); }), testing::HasSubstr("past the limit of 1000000"));
  EXPECT_EQ(player.render(0.3F).pixel(0, 0)[0], 4);
}

}  // namespace
}  // namespace assay
