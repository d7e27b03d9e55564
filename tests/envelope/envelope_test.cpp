#include <gtest/gtest.h>

#include "cpu/envelope_renderer.hpp"
#include "image/file.hpp"
#include "judge/validate/recording.hpp"
#include "judge/validate/validate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

Envelope output_envelope(const Scene& scene, const Precision& precision = {},
                         const CpuOptions& options = {}) {
  EnvelopeRenderer renderer(scene.images, precision, options);
  for (const Call& call : record_frame(scene)) call.replay(renderer);
  const Envelope& output = renderer.read(scene.output);
  Envelope copy(output.size(), output.format());
  copy.bounds() = {output.low().clone(), output.high().clone()};
  return copy;
}

std::pair<int, int> code_bounds(const Envelope& envelope, int x, int y, int channel = 0) {
  return {envelope.low().code(x, y, channel), envelope.high().code(x, y, channel)};
}

std::string solid_copy(float value) {
  return fmt::format(R"(size = [4, 4]
    image.flat = {{ format = "rgba32f", solid = [{}, 0, 1, 1] }}
    pass = [{{ stage = "copy", source = "flat" }}])",
                     value);
}

/// A white beam of one segment across a 64x64 frame, with its centre line through pixel centres.
std::string flat_beam(float alpha) {
  return fmt::format(R"(size = [64, 64]
    camera = {{ eye = [0, 10, 0], look_at = [0, 0, 0], up = [0, 0, -1], ortho_height = 64 }}
    [[pass]]
    stage = "beams"
    beam = [{{ start = [-15.5, 0, 0.5], end = [15.5, 0, 0.5], radius = 8, segments = 1, style = "no_blur", color = [1, 1, 1, {}] }}])",
                     alpha);
}

TEST(Envelope, HoldsBothCodesOfAValueBetweenThem) {
  EXPECT_EQ(code_bounds(output_envelope(test::scene_from(solid_copy(0.7509804F))), 1, 1),
            std::pair(191, 192));
  EXPECT_EQ(code_bounds(output_envelope(test::scene_from(solid_copy(191.2F / 255))), 1, 1),
            std::pair(191, 191));
}

TEST(Envelope, ACopyOfEightBitTexelsIsExact) {
  const Scene scene = test::scene_from(R"(size = [70, 30]
    image.grain.noise = { cells = [70, 30], channels = 3 }
    pass = [{ stage = "copy", source = "grain" }])");
  const Envelope envelope = output_envelope(scene);
  EXPECT_TRUE(envelope.low() == test::render_scene(scene, "grain"));
  EXPECT_TRUE(envelope.high() == envelope.low());
}

TEST(Envelope, BlendsOnceOnASharedEdgeAndMaybeOnTheOutline) {
  const Envelope envelope = output_envelope(test::scene_from(flat_beam(0.4F)));
  // Row 32 is the centre line, where two triangles meet, and at its ends many do.
  for (int x = 12; x < 52; ++x) {
    EXPECT_GE(code_bounds(envelope, x, 32).first, 101) << x;
    EXPECT_LE(code_bounds(envelope, x, 32).second, 103) << x;
  }
  EXPECT_EQ(code_bounds(envelope, 30, 24).first, 0);
  EXPECT_GE(code_bounds(envelope, 30, 24).second, 102);
  EXPECT_EQ(code_bounds(envelope, 30, 23), std::pair(0, 0));
}

TEST(Envelope, ABlendOfEqualColoursMayLoseACodeUnlessItIsOpaque) {
  const auto bounds = [](int alpha) {
    return code_bounds(output_envelope(test::scene_from(fmt::format(R"(size = [4, 4]
      image.frame.clear = [{0}, 0, 0, 1]
      image.ink.solid = [{0}, 0, 0, {1}]
      pass = [{{ stage = "copy", source = "ink", blend = "alpha" }}])",
                                                                    194 / 255.0, alpha / 255.0))),
                       1, 1);
  };
  // Mesa 22 rounds 176.502 and 17.498 both down.
  EXPECT_EQ(bounds(232), std::pair(193, 194));
  EXPECT_EQ(bounds(255), std::pair(194, 194));
}

TEST(Envelope, FewerSubpixelBitsGiveWiderBounds) {
  const Scene scene = load_scene("scenes/beams_curved.toml", builtin_stages());
  const auto widths = [&](int bits) {
    return validate_backend(scene, *make_cpu_backend({}), {.precision = {.subpixel_bits = bits}})
        .passes.at(0)
        .tally.width_within(0.99);
  };
  EXPECT_LE(widths(8), 10);
  EXPECT_GT(widths(4), widths(8));
}

TEST(Envelope, IsTheSameOnEveryInstructionSetAndThreadCount) {
  for (const char* name :
       {"beams_plasma", "mesh_transparent", "shockwave_float", "terrain_image", "blur4_rim", "copy_formats",
        "copy_blends", "beams_hdr", "terrain_soft_edge", "shaders/julia", "shaders/raymarch",
        "shaders/nebula", "shaders/metals", "shaders/bloom", "shaders/bokeh"}) {
    const Scene scene =
        load_scene(fmt::format("scenes/{}.toml", name), builtin_stages(), {.size = Size{90, 70}});
    const Envelope expected = output_envelope(scene, {}, {.threads = 1});
    for (const Simd simd : available_simd()) {
      const Envelope envelope = output_envelope(scene, {}, {.simd = simd, .threads = 3});
      EXPECT_TRUE(envelope.low() == expected.low() && envelope.high() == expected.high())
          << name << " on " << name_of(simd);
    }
  }
}

TEST(Envelope, BoundsEveryPixelOfTheShadersThatNeedASecondLook) {
  for (const char* name : {"julia", "nebula", "metals", "tonemap", "raymarch", "bokeh"}) {
    const Scene scene = load_scene(fmt::format("scenes/shaders/{}.toml", name), builtin_stages());
    const Validation validation = validate_backend(scene, *make_cpu_backend({.profile = Profile::nvidia}));
    EXPECT_TRUE(validation.passed()) << result_text(validation.result);
    EXPECT_LE(validation.passes.back().tally.width_within(0.99), 4) << name;
  }
}

TEST(Envelope, IsNarrowOnVerticesInDoubtAndOnSlivers) {
  for (const auto& [name, pass, width] :
       {std::tuple("terrain_soft_edge", "terrain", 4), {"trail_add", "ring", 5}}) {
    const Scene scene = load_scene(fmt::format("scenes/{}.toml", name), builtin_stages());
    const Validation validation = validate_backend(scene, *make_cpu_backend({.profile = Profile::nvidia}));
    EXPECT_TRUE(validation.passed()) << result_text(validation.result);
    const auto verdict = std::ranges::find(validation.passes, pass, &PassVerdict::pass);
    ASSERT_NE(verdict, validation.passes.end());
    EXPECT_LE(verdict->tally.width_within(0.99), width) << name;
  }
}

TEST(Envelope, CannotBeNarrowWhereALegalReciprocalMovesAStripe) {
  const test::TempFolder folder;
  const std::string call = "fmod(floor(uv.x * ScreenSize.x), 3)";
  std::string text = test::contents_of("scenes/shaders/crt.fx");
  // A third that is one ULP low, as Vulkan and Direct3D allow.
  text.replace(text.find(call), call.size(),
               "floor(uv.x * ScreenSize.x); stripe -= 3 * trunc(stripe * 0.33333331)");
  folder.write("crt.fx", text);
  folder.write("still_life.png", test::contents_of("scenes/shaders/still_life.png"));
  const Scene other = test::scene_from(test::contents_of("scenes/shaders/crt.toml"), {}, folder.path());
  const Candidate frame{"", std::make_shared<Image>(test::render_scene(other))};

  const Scene scene = load_scene("scenes/shaders/crt.toml", builtin_stages());
  EXPECT_TRUE(validate_candidates(scene, {&frame, 1}).passed());
  const Image golden = test::render_scene(scene);
  int far = 0;
  for (int y = 0; y < golden.height(); ++y) {
    for (int x = 0; x < golden.width(); ++x)
      far += golden.code(x, y, 0) > frame.pixels->code(x, y, 0) + 4 ? 1 : 0;
  }
  EXPECT_GT(far, golden.width() * golden.height() / 5);
}

TEST(Envelope, AHalfThatMayOverflowEitherWayIsUnbounded) {
  const test::TempFolder folder;
  folder.write("huge.frag",
               "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1e9 * "
               "sin(gl_FragCoord.x * 6.2831853)); }");
  const Scene scene = test::scene_from(R"(size = [4, 4]
    image.frame.format = "rgba16f"
    pass = [{ stage = "shader", fragment = "huge.frag" }])",
                                       {}, folder.path());
  EXPECT_EQ(validate_backend(scene, *make_cpu_backend({})).unbounded_pixels, 16);
}

void expect_scenes_inside(Backend& backend, const ValidateOptions& options) {
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator("scenes")) {
    if (entry.is_directory() || entry.path().stem().string().starts_with("showcase")) continue;
    const Validation validation = validate_backend(
        load_scene(entry.path(), builtin_stages(), {.size = Size{96, 54}}), backend, options);
    EXPECT_TRUE(validation.passed()) << entry.path() << ": " << result_text(validation.result);
  }
}

TEST(Envelope, HoldsTheIdealProfileThroughWholeFrames) {
  expect_scenes_inside(*make_cpu_backend({}), {.whole_frame = true});
}

TEST(Envelope, HoldsTheNvidiaProfile) {
  expect_scenes_inside(*make_cpu_backend({.profile = Profile::nvidia}), {});
}

TEST(Envelope, HoldsTheFramesCapturedFromAnH200) {
  int judged = 0;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator("tests/gpu/captured")) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".png" && path.extension() != ".exr") continue;
    const Candidate frame{"", std::make_shared<Image>(read_image(path))};
    const Scene scene = load_scene(path.replace_extension("toml"), builtin_stages());
    EXPECT_EQ(validate_candidates(scene, {&frame, 1}).outside_pixels, 0) << path;
    ++judged;
  }
  EXPECT_GT(judged, 10);
}

TEST(Envelope, HoldsAVulkanDriver) {
  if (list_gpus(GpuApi::vulkan).empty()) GTEST_SKIP() << "no Vulkan driver is installed";
  const std::unique_ptr<GpuBackend> gpu = make_gpu_backend({});
  const ValidateOptions options{.precision = precision_of(gpu->device())};
  expect_scenes_inside(*gpu, options);

  // Its trail is captured from below, where some upright faces have no area until they are snapped.
  const Scene walk = load_scene("scenes/showcase_snow_walk.toml", builtin_stages(), {.size = Size{32, 18}});
  EXPECT_EQ(validate_backend(walk, *gpu, options).outside_pixels, 0);
}

}  // namespace
}  // namespace assay
