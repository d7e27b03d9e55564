#include "debug/trace.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <set>
#include <sstream>

#include "tests/debug/shader_scene.hpp"

namespace assay::test {
namespace {

using debug::Fate;
using debug::Invocation;
using debug::PixelTrace;
using debug::Quantity;

PixelTrace traced(const Scene& scene, debug::Pixel pixel, const debug::TraceOptions& options = {}) {
  return std::move(debug::trace_pixels(scene, scene.output, {&pixel, 1}, options).front());
}

Invocation last_invocation(const Scene& scene, debug::Pixel pixel, const debug::TraceOptions& options = {}) {
  return traced(scene, pixel, options).fragments.back().invocation.value();
}

float real_of(const Quantity& value) { return std::bit_cast<float>(value.bits); }

const debug::NamedValue& last_called(const Invocation& invocation, std::string_view name) {
  const auto found = std::find_if(invocation.values.rbegin(), invocation.values.rend(),
                                  [&](const auto& value) { return value.name == name; });
  if (found == invocation.values.rend()) throw std::out_of_range(std::string(name));
  return *found;
}

std::vector<debug::Pixel> seeded_pixels(Size size, int count) {
  std::mt19937 random(7);
  std::vector<debug::Pixel> pixels(count);
  for (debug::Pixel& pixel : pixels)
    pixel = {static_cast<int>(random() % size.width), static_cast<int>(random() % size.height)};
  return pixels;
}

std::vector<Scene> shipped_scenes(const LoadOptions& options = {}) {
  const std::vector<std::filesystem::path> folder{"scenes"};
  std::vector<Scene> scenes;
  for (const std::filesystem::path& path : find_scenes(folder))
    scenes.push_back(load_scene(path, builtin_stages(), options));
  return scenes;
}

const std::vector<Scene>& small_scenes() {
  static const std::vector<Scene> scenes = shipped_scenes({.size = Size{96, 54}});
  return scenes;
}

void expect_traces_equal_renders(const std::vector<Scene>& scenes, int pixel_count) {
  std::size_t shaded = 0;
  for (const Scene& scene : scenes) {
    for (const Profile profile : {Profile::ideal, Profile::nvidia}) {
      const Image rendered = render_scene(scene, "", {.profile = profile});
      const debug::TraceOptions options{.debug = {{.profile = profile}}, .explained = false};
      for (const PixelTrace& trace :
           debug::trace_pixels(scene, scene.output, seeded_pixels(rendered.size(), pixel_count), options)) {
        ASSERT_EQ(trace.traced.codes, debug::StoredPixel::at(rendered, trace.pixel).codes)
            << scene.path << ' ' << name_of(profile) << ' ' << trace.pixel.x << ',' << trace.pixel.y;
        shaded += trace.fragments.empty() ? 0 : 1;
      }
    }
  }
  EXPECT_GT(shaded, pixel_count * scenes.size());  // most pixels are drawn
}

TEST(Trace, GivesTheRenderedBitsInEveryScene) { expect_traces_equal_renders(small_scenes(), 20); }

// It takes half a minute, since each pixel runs its draws' vertex stages again.
TEST(Trace, DISABLED_GivesTheRenderedBitsAtAThousandPixels) {
  expect_traces_equal_renders(shipped_scenes(), 1000);
}

TEST(Trace, EveryValueLiesInItsLegalInterval) {
  for (const Scene& scene : small_scenes()) {
    for (const PixelTrace& trace :
         debug::trace_pixels(scene, scene.output, seeded_pixels(scene.images[scene.output].size, 2), {})) {
      const std::optional<std::size_t> chosen = trace.most_telling();
      if (!chosen) continue;
      for (const debug::Step& step : trace.fragments[*chosen].invocation->steps) {
        if (step.result.type != ValueType::real) continue;
        ASSERT_FALSE(real_of(step.result) < step.result.low || real_of(step.result) > step.result.high)
            << scene.path << ' ' << step.place.file << ':' << step.place.line;
      }
    }
  }
}

TEST(Trace, ShowsABuiltInStagesOwnLinesAndNames) {
  const Scene scene = scene_from(R"(size = [100, 100]
      image.flat.solid = [1, 1, 1, 1]
      [[pass]]
      stage = "shockwave"
      source = "flat"
      wave = [{ center = [0.255, 0.505], radius = 0.25, width = 0.1 }])");
  const Invocation invocation = last_invocation(scene, {55, 50});
  const debug::NamedValue& g = last_called(invocation, "g");
  EXPECT_NEAR(g.components[0].shadow, 0.0212825, 1e-7);
  EXPECT_LT(g.components[0].ulps, 16);
  EXPECT_THAT(g.place.file, testing::StartsWith("src/stages/shockwave/"));
  std::istringstream source(contents_of(g.place.file));
  std::string line;
  for (int number = 0; number < g.place.line; ++number) std::getline(source, line);
  EXPECT_THAT(line, testing::HasSubstr("named(\"g\""));
  for (const debug::Step& step : invocation.steps) EXPECT_EQ(step.place.file, g.place.file);
}

TEST(Trace, MeasuresErrorAndPointsAtTheStepThatLosesMost) {
  const Invocation invocation = last_invocation(ShaderScene(R"(float third = one / 3.0;
      float far = third + 1024.0;
      float back = far - 1024.0;
      color = vec4(back * 3.0);)")
                                                    .load(),
                                                {0, 0});
  const Quantity third = last_called(invocation, "third").components[0];
  EXPECT_EQ(third.bits, 0x3eaaaaab);
  EXPECT_EQ(third.shadow, 1.0 / 3);
  EXPECT_NEAR(third.ulps, 1.0 / 3, 1e-6);
  EXPECT_LT(third.low, 1.0 / 3 - 2 * 0x1p-25);  // a GPU's division may be 2.5 ULP off
  EXPECT_LT(third.high - third.low, 16 * 0x1p-25);
  EXPECT_NEAR(last_called(invocation, "back").components[0].ulps, 4096.0 / 3, 0.01);
  const debug::Step& worst = invocation.steps.at(invocation.worst.value());
  EXPECT_EQ(worst.place.line, 4);
  EXPECT_EQ(worst.operation, Operation::subtract);
}

TEST(Trace, ListsEachTurnOfALoopAndOnlyTheBranchTaken) {
  const Scene scene = ShaderScene(R"(float sum = 0.0;
      for (int i = 0; i < int(gl_FragCoord.x); i++) sum += one;
      if (sum > 2.5) { float many = sum; color = vec4(many); } else { float few = sum; color = vec4(few); })")
                          .load();
  for (const int x : {1, 5}) {
    std::vector<float> sums;
    std::set<std::string> names;
    for (const debug::NamedValue& value : last_invocation(scene, {x, 3}).values) {
      names.insert(value.name);
      if (value.name == "sum") sums.push_back(real_of(value.components[0]));
    }
    EXPECT_EQ(sums, x == 1 ? (std::vector<float>{0, 1}) : (std::vector<float>{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(names.contains("many"), x == 5);
    EXPECT_EQ(names.contains("few"), x == 1);
  }
}

TEST(Trace, TakesDerivativesFromTheRealNeighboursOnEveryInstructionSet) {
  const Scene scene =
      ShaderScene("float square = gl_FragCoord.x * gl_FragCoord.x;\ncolor = vec4(dFdx(square));").load();
  for (const Simd simd : available_simd()) {
    const PixelTrace trace = traced(scene, {2, 2}, {.debug = {{.simd = simd}}});
    EXPECT_EQ(trace.traced.color[0], 3.5F * 3.5F - 2.5F * 2.5F);
    EXPECT_EQ(real_of(last_called(*trace.fragments[0].invocation, "square").components[0]), 6.25F);
  }
}

constexpr std::string_view two_copies = R"(size = [32, 32]
    image.noise = { size = [7, 5], noise = { cells = 3 } }
    image.middle = { size = [12, 12], format = "rgba32f" }
    image.frame.format = "rgba32f"
    pass = [{ stage = "copy", name = "first", source = "noise", target = "middle" },
            { stage = "copy", source = "middle" },
            { stage = "copy", name = "later", source = { image = "noise", filter = "nearest" }, target = "middle" }]
    output = "frame")";

TEST(Trace, AFetchIsItsTexelsTimesTheirWeights) {
  const Scene scene = scene_from(two_copies);
  for (const Profile profile : {Profile::ideal, Profile::nvidia}) {
    for (const debug::Pixel pixel : seeded_pixels({32, 32}, 20)) {
      const debug::Fetch fetch =
          last_invocation(scene, pixel, {.debug = {{.profile = profile}}}).fetches.at(0);
      double weights = 0;
      double red = 0;
      for (const debug::Tap& tap : fetch.taps) {
        weights += tap.weight;
        red += tap.weight * tap.color[0];
      }
      EXPECT_NEAR(weights, 1, 1e-12);
      EXPECT_NEAR(red, fetch.result[0], 1e-6);
    }
  }
}

TEST(Trace, FollowsAFetchToTheTexelAsItWasThen) {
  const Scene scene = scene_from(two_copies);
  const debug::FragmentTrace fragment = traced(scene, {9, 20}).fragments.at(0);
  const debug::Fetch& fetch = fragment.invocation->fetches.at(0);
  const PixelTrace texel = debug::follow_fetch(scene, fragment, fetch, {});
  EXPECT_EQ(texel.pixel, (debug::Pixel{3, 7}));
  ASSERT_EQ(texel.fragments.size(), 1);
  EXPECT_EQ(texel.fragments[0].pass, "first");
  EXPECT_EQ(texel.traced.color, std::ranges::max(fetch.taps, {}, &debug::Tap::weight).color);
}

TEST(Trace, TellsWhatBecameOfEachFragment) {
  const ShaderScene files("if (uv.x == 1.0) discard;\ncolor = vec4(1, 1, 1, 0.5);",
                          "vertex = 'test.vert'\nmesh = 'quad'\ninstances = 4\nblend = 'alpha'");
  files.folder.write("test.vert", R"(in vec3 position; out vec2 uv;
      const float depths[4] = float[](0.5, 0.125, 0.75, 0.25);
      void main() { uv = vec2(gl_InstanceID); gl_Position = vec4(position.xy * 4.0, depths[gl_InstanceID], 1); })");
  const Scene scene = files.load();
  const PixelTrace trace = traced(scene, {2, 1});
  std::vector<Fate> fates;
  for (const debug::FragmentTrace& fragment : trace.fragments) {
    EXPECT_EQ(fragment.triangle->instance, fates.size());
    fates.push_back(fragment.fate);
  }
  ASSERT_THAT(fates,
              testing::ElementsAre(Fate::written, Fate::discarded, Fate::failed_depth_test, Fate::written));
  EXPECT_EQ(trace.fragments[3].depth->stored, trace.fragments[0].depth->fragment);
  EXPECT_EQ(trace.fragments[3].before.color[0], 0.5F);
  EXPECT_EQ(trace.traced.color[0], 0.75F);
  EXPECT_TRUE(trace.matches_render());

  const debug::VertexTrace vertex = debug::trace_vertex(scene, "test", {2, 1}, {});
  EXPECT_EQ(real_of(vertex.invocation.outputs.at(1).components[0]), 2);
  EXPECT_THAT(error_of([&] { debug::trace_vertex(scene, "test", {4, 0}, {}); }),
              testing::HasSubstr("instance 4"));
}

TEST(Trace, RefusesAPixelOutsideTheImage) {
  EXPECT_THAT(error_of([] { traced(scene_from(two_copies), {32, 0}); }), testing::HasSubstr("32x32"));
}

}  // namespace
}  // namespace assay::test
