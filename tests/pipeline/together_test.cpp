// Draws that go through the tiles together, against painting their boxes one pixel at a time.
#include "tests/pipeline/canvas.hpp"

namespace assay {
namespace {

struct Box {
  int left;
  int top;
  int right;
  int bottom;
  float depth;
  float red;
};

struct BoxDraw {
  Draw draw;
  std::vector<Box> boxes;
  float discarded_red = -1;
};

const Canvas board{{150, 70}};

/// Few depths, so that many tie. Green is the same in all boxes, and red in those of some draws.
std::vector<Box> random_boxes(std::mt19937& random) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int reds = below(2) == 0 ? 1 : 9;
  const int first_red = below(50);
  const int longest = below(3) == 0 ? 150 : 9;
  std::vector<Box> boxes(1 + below(below(8) == 0 ? 700 : 6));
  for (Box& box : boxes) {
    box = {.left = below(150), .top = below(70)};
    box.right = std::min(box.left + 1 + below(longest), 150);
    box.bottom = std::min(box.top + 1 + below(longest), 70);
    box.depth = static_cast<float>(1 + below(15)) / 16;
    box.red = static_cast<float>(first_red + below(reds));
  }
  return boxes;
}

std::shared_ptr<const Mesh> mesh_of_boxes(const std::vector<Box>& boxes) {
  std::vector<TestVertex> vertices;
  for (const Box& box : boxes) {
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
      vertices.push_back({board.at(static_cast<float>(corner % 2 == 0 ? box.left : box.right),
                                   static_cast<float>(corner / 2 == 0 ? box.top : box.bottom), box.depth),
                          {box.red, 1, 0, 1}});
    }
  }
  return mesh_of(vertices);
}

/// Runs of draws with one state, of which some are longer than the backend takes at once.
std::vector<BoxDraw> random_draws(std::mt19937& random) {
  static const auto smooth = shader_of("color = value;");
  static const auto flat = shader_of("color = value;", "flat");
  static const auto discarding = shader_of("if (value.x == 7) discard; color = value;");
  std::vector<BoxDraw> draws;
  for (int run = 0; run < 6; ++run) {
    Draw state{.blend = random() % 4 == 0 ? additive : Blend{}, .depth_write = random() % 4 != 0};
    if (random() % 6 != 0) state.depth = 1;
    for (int left = random() % 8 == 0 ? 140 : 4; left > 0; --left) {
      BoxDraw& next = draws.emplace_back(state, random_boxes(random));
      next.draw.mesh = mesh_of_boxes(next.boxes);
      next.draw.shader = random() % 2 == 0 ? smooth : flat;
      if (left == 1 && random() % 3 == 0) {
        next.draw.shader = discarding;
        next.discarded_red = 7;
      }
    }
  }
  return draws;
}

struct Painted {
  Color color{};
  float depth = 0.75F;

  void paint(const Draw& draw, const Box& box) {
    if (draw.depth && box.depth >= depth) return;
    if (draw.depth && draw.depth_write) depth = box.depth;
    const Color under = draw.blend.replaces() ? Color{} : color;
    color = {under[0] + box.red, under[1] + 1, 0, under[3] + 1};
  }
};

std::vector<Painted> paint_all(const std::vector<BoxDraw>& draws) {
  std::vector<Painted> pixels(150 * 70);
  for (const auto& [draw, boxes, discarded_red] : draws) {
    for (const Box& box : boxes) {
      for (int y = box.top; y < box.bottom && box.red != discarded_red; ++y) {
        for (int x = box.left; x < box.right; ++x) pixels[y * 150 + x].paint(draw, box);
      }
    }
  }
  return pixels;
}

TEST(Together, DrawsGiveWhatEachWouldInTurn) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 random(seed);
    const std::vector<BoxDraw> scene = random_draws(random);
    const std::vector<Painted> expected = paint_all(scene);
    std::vector<Draw> draws;
    draws.reserve(scene.size());
    for (const BoxDraw& each : scene) draws.push_back(each.draw);
    for (const Simd simd : available_simd()) {
      const std::unique_ptr<Backend> backend = make_cpu_backend({Profile::ideal, simd, 2});
      backend->create(std::vector<ImageInfo>{{"target", board.size, Format::rgba32f},
                                             {"depth", board.size, Format::r32f, true}});
      for (const DepthAfter after : {DepthAfter::spent, DepthAfter::kept}) {
        backend->clear(0, {});
        backend->clear(1, {Painted{}.depth});
        backend->draw_all(draws, after);
        const Image& colors = backend->read(0);
        const Image& depths = backend->read(1);
        for (int i = 0; i < 150 * 70; ++i) {
          ASSERT_EQ(colors.pixel(i % 150, i / 150), expected[i].color)
              << seed << ' ' << name_of(simd) << ' ' << i;
          if (after == DepthAfter::spent) continue;
          ASSERT_EQ(depths.pixel(i % 150, i / 150)[0], expected[i].depth)
              << seed << ' ' << name_of(simd) << ' ' << i;
        }
      }
    }
  }
}

TEST(Together, AHiddenFragmentThatLoopsForEverIsStillAnError) {
  const auto shader = shader_of("color = value; while (color.x > 0) color.y += 1;");
  EXPECT_ANY_THROW(static_cast<void>(
      Canvas({{4, 4}}).draw({.shader = shader, .mesh = mesh_of(sheet(0.5F, {1}) + sheet(0.5F, {0}))})));
}

}  // namespace
}  // namespace assay
