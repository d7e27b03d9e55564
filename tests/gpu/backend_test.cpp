// Both APIs against known answers.
#include <cstring>
#include <random>

#include "tests/gpu/drivers.hpp"
#include "tests/support/files.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(Gpu, OnMesa, testing::Values(GpuApi::vulkan, GpuApi::opengl),
                         [](const auto& api) { return std::string(name_of(api.param)); });

constexpr Color black = {0, 0, 0, 0};
const std::string pass_through = "layout(location = 0) in vec4 p; void main() { gl_Position = p; }";
const std::string white = "void main() { color = vec4(1); }";

std::vector<ImageInfo> float_targets(std::size_t count, Size size) {
  return {count, {"target", size, Format::rgba32f}};
}

/// Corners are x and y in the pixels of an 8x8 target, and depth.
std::shared_ptr<const Mesh> triangles(const std::vector<std::array<float, 3>>& corners) {
  AttributeBuffer vertices{.layout = {4}};
  std::vector<std::uint32_t> indices;
  for (const auto& [x, y, z] : corners) {
    indices.push_back(indices.size());
    vertices.values.insert(vertices.values.end(), {x / 4 - 1, 1 - y / 4, z, 1});
  }
  return std::make_shared<Mesh>(vertices, indices);
}

std::vector<std::string> red_picture(const Image& image) {
  std::vector<std::string> rows(image.height());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) rows[y] += ".123456789"[static_cast<int>(image.pixel(x, y)[0])];
  }
  return rows;
}

TEST_P(OnMesa, CoordinatesCountFromTheTopLeft) {
  gpu->create(float_targets(1, {8, 4}));
  gpu->draw({.shader = glsl_shader("", R"(layout(location = 0) in vec2 uv;
      void main() { color = vec4(gl_FragCoord.y, uv, dFdy(uv.y)); })")});
  EXPECT_EQ(gpu->read(0).pixel(0, 0), (Color{0.5F, 0.0625F, 0.125F, 0.25F}));
  EXPECT_EQ(gpu->read(0).pixel(7, 3), (Color{3.5F, 0.9375F, 0.875F, 0.25F}));
}

TEST_P(OnMesa, TopAndLeftEdgesAreInside) {
  gpu->create(float_targets(1, {8, 8}));
  gpu->clear(0, black);
  gpu->draw({.shader = glsl_shader(pass_through, white),
             .mesh = triangles({{0.5F, 0.5F, 0},
                                {3.5F, 0.5F, 0},
                                {0.5F, 3.5F, 0},  //
                                {7.5F, 7.5F, 0},
                                {4.5F, 7.5F, 0},
                                {7.5F, 4.5F, 0}})});
  EXPECT_THAT(red_picture(gpu->read(0)),
              testing::ElementsAre("111.....", "11......", "1.......", "........", "........", "......1.",
                                   ".....11.", "........"));
}

TEST_P(OnMesa, CounterClockwiseIsTheFront) {
  gpu->create(float_targets(1, {8, 8}));
  Draw draw{.shader = glsl_shader(pass_through, "void main() { color = vec4(gl_FrontFacing ? 1 : 2); }"),
            .mesh = triangles({{0, 0, 0}, {0, 4, 0}, {4, 0, 0}, {4, 0, 0}, {8, 0, 0}, {4, 4, 0}})};
  for (const auto& [cull, top_row] :
       {std::pair{Cull::none, "111.222."}, {Cull::back, "111....."}, {Cull::front, "....222."}}) {
    draw.cull = cull;
    gpu->clear(0, black);
    gpu->draw(draw);
    EXPECT_EQ(red_picture(gpu->read(0))[0], top_row);
  }
}

TEST_P(OnMesa, DepthRunsFromZeroAndTheNearestWins) {
  gpu->create(
      std::vector<ImageInfo>{{"target", {8, 8}, Format::r32f}, {"depth", {8, 8}, Format::r32f, true}});
  gpu->clear(0, black);
  gpu->clear(1, {1});
  Draw draw{.shader = glsl_shader(pass_through, "void main() { color = vec4(gl_FragCoord.z); }"), .depth = 1};
  for (const float depth : {0.5F, 0.25F, 0.75F, -0.5F, 0.125F}) {
    draw.mesh = triangles({{0, 0, depth}, {8, 0, depth}, {0, 8, depth}});
    draw.depth_write = depth != 0.125F;
    gpu->draw(draw);
  }
  EXPECT_EQ(gpu->read(0).pixel(1, 1)[0], 0.125F);
  EXPECT_EQ(gpu->read(1).pixel(1, 1)[0], 0.25F);
  EXPECT_EQ(gpu->read(1).pixel(7, 7)[0], 1);
}

TEST_P(OnMesa, InstancesBlendInOrderAndFlatTakesTheFirstVertex) {
  gpu->create(float_targets(1, {8, 8}));
  gpu->clear(0, black);
  gpu->draw({.shader = glsl_shader(R"(layout(location = 0) in vec4 p; layout(location = 1) in vec2 own;
                 layout(location = 0) flat out vec4 v;
                 void main() { gl_Position = p; v = vec4(own.x, gl_InstanceIndex, gl_VertexIndex, own.y); })",
                                   "layout(location = 0) flat in vec4 v; void main() { color = v; }"),
             .mesh = triangles({{0, 0, 0}, {8, 0, 0}, {0, 8, 0}}),
             .instance_count = 2,
             .instances = {{2}, {8, 0, 3, 0.25F}},
             .blend = {.color = {BlendFactor::one, BlendFactor::source_alpha}}});
  EXPECT_EQ(gpu->read(0).pixel(1, 1), (Color{5, 1, 0, 0.25F}));
}

TEST_P(OnMesa, EveryFormatKeepsItsBits) {
  std::mt19937 random(1);
  for (std::size_t index = 0; index < format_table.size(); ++index) {
    const auto format = static_cast<Format>(index);
    SCOPED_TRACE(name_of(format));
    const auto content = std::make_shared<Image>(Size{5, 3}, format);
    const auto value = [&] { return static_cast<float>(random() % 1000) / 999; };
    for (int i = 0; i < 15; ++i) content->set_pixel(i % 5, i / 5, {value(), value(), value(), value()});
    gpu->create(std::vector<ImageInfo>{{"file", {5, 3}, format, false, content}, {"copy", {5, 3}, format}});
    gpu->draw({.shader = glsl_shader("", R"(layout(binding = 8) uniform sampler2D source;
                   void main() { color = texelFetch(source, ivec2(gl_FragCoord), 0); })"),
               .textures = {{{0}}},
               .target = 1});
    EXPECT_TRUE(gpu->read(0) == *content);
    EXPECT_TRUE(gpu->read(1) == *content);
  }
}

TEST_P(OnMesa, AMipChainFollowsItsLevels) {
  gpu->create(std::vector<ImageInfo>{{"target", {1, 1}, Format::r32f},
                                     {"large", {2, 2}, Format::r32f},
                                     {"small", {1, 1}, Format::r32f},
                                     {"spare", {1, 1}, Format::r32f}});
  const Draw draw{.shader = glsl_shader("", R"(layout(binding = 8) uniform texture2D image;
                      layout(binding = 8) uniform sampler state;
                      void main() { color = textureLod(sampler2D(image, state), vec2(0.5), 0.25); })"),
                  .textures = {{{1, 2}}}};
  gpu->clear(1, {0});
  gpu->clear(2, {4});
  gpu->clear(3, {8});
  gpu->draw(draw);
  EXPECT_EQ(gpu->read(0).pixel(0, 0)[0], 1);
  gpu->swap(2, 3);
  gpu->draw(draw);
  EXPECT_EQ(gpu->read(0).pixel(0, 0)[0], 2);
  EXPECT_EQ(gpu->read(3).pixel(0, 0)[0], 4);
}

TEST_P(OnMesa, EachWrapFindsItsTexel) {
  const auto ramp = std::make_shared<Image>(Size{4, 1}, Format::r32f);
  for (int x = 0; x < 4; ++x) ramp->set_pixel(x, 0, {static_cast<float>(x + 2)});
  gpu->create(
      std::vector<ImageInfo>{{"target", {8, 1}, Format::r32f}, {"ramp", {4, 1}, Format::r32f, false, ramp}});
  Draw draw{.shader = glsl_shader("", R"(layout(binding = 8) uniform sampler2D ramp;
                void main() { color = texture(ramp, vec2(gl_FragCoord.x / 4, 0.5)); })")};
  for (const auto& [wrap, row] : {std::pair{Wrap::clamp, "23455555"},
                                  {Wrap::repeat, "23452345"},
                                  {Wrap::mirror, "23455432"},
                                  {Wrap::border, "23451111"}}) {
    draw.textures = {{{1}, {.filter = Filter::nearest, .wrap = wrap, .border = {1, 1, 1, 1}}}};
    gpu->draw(draw);
    EXPECT_EQ(red_picture(gpu->read(0))[0], row);
  }
}

TEST_P(OnMesa, ManyDrawsKeepTheirOwnUniformsAndCompileOnce) {
  int compilations = 0;
  const auto compiled = glsl_shader("", R"(layout(binding = 1) uniform Block { float value; };
      void main() { color = vec4(value); })",
                                    {{0, 4}, {256, 4}});
  Draw draw{
      .shader = std::make_shared<Shader>(Shader{.code = [&] { return ++compilations, compiled->code(); }}),
      .uniforms = std::vector<std::byte>(260),
      .blend = {.color = {BlendFactor::one, BlendFactor::one}}};
  gpu->create(float_targets(1, {1, 1}));
  gpu->clear(0, black);
  for (int i = 1; i <= 300; ++i) {
    const auto value = static_cast<float>(i);
    std::memcpy(&draw.uniforms[256], &value, sizeof value);
    gpu->draw(draw);
    if (i == 2) gpu->finish();
  }
  EXPECT_EQ(gpu->read(0).pixel(0, 0)[0], 300 * 301 / 2);
  EXPECT_EQ(compilations, 1);
}

TEST_P(OnMesa, TwoBackendsShareAThread) {
  const auto other = make_gpu_backend({.api = GetParam(), .device = "LLVMpipe"});
  gpu->create(float_targets(1, {1, 1}));
  other->create(float_targets(1, {1, 1}));
  gpu->clear(0, {1, 1, 1, 1});
  other->clear(0, {2, 2, 2, 2});
  EXPECT_EQ(gpu->read(0).pixel(0, 0)[0], 1);
  EXPECT_EQ(other->read(0).pixel(0, 0)[0], 2);
}

TEST_P(OnMesa, RefusalsNameTheCause) {
  EXPECT_THAT(error_of([&] { make_gpu_backend({.api = GetParam(), .device = "Voodoo"}); }),
              AllOf(HasSubstr("'Voodoo'"), HasSubstr("llvmpipe")));
  EXPECT_THAT(error_of([&] { gpu->create(float_targets(1, {gpu->device().max_image_side + 1, 1})); }),
              HasSubstr("pixels a side"));
}

TEST_P(OnMesa, TheValidationLayerIsListening) {
  if (GetParam() != GpuApi::vulkan) return;
  gpu->create(float_targets(1, {1, 1}));
  gpu->draw({.shader = glsl_shader(
                 "", "layout(location = 3) in float unwritten; void main() { color = vec4(unwritten); }")});
  EXPECT_THAT(error_of([&] { gpu->finish(); }), HasSubstr("validation layer reports"));
}

/// `hidden` sets the variables that hide the GPUs.
void expect_only_the_cpu(const std::string& hidden) {
  const TempFolder folder;
  const auto render = [&](const std::string& backend) {
    return run_assay({"render", "scenes/beams_curved.toml", "-o", folder / "frame.png", "--backend", backend},
                     hidden);
  };
  EXPECT_EQ(render("cpu").status, 0);
  EXPECT_THAT(run_assay({"info"}, hidden).out, HasSubstr("vulkan: no device"));
  for (const auto& [backend, package] : {std::pair{"vulkan", "libvulkan1"}, {"opengl", "libegl1"}}) {
    const Outcome outcome = render(backend);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(package));
  }
}

TEST(WithoutDrivers, TheCpuWorksAndGpusSayWhatToInstall) {
  const TempFolder folder;
  const std::string none = (folder / "none.json").string();
  expect_only_the_cpu("VK_ICD_FILENAMES=" + none + " VK_DRIVER_FILES=" + none +
                      " __EGL_VENDOR_LIBRARY_FILENAMES=" + none);
}

TEST(WithoutLoaders, TheCpuWorksAndGpusSayWhatToInstall) {
  // Empty files come first in the search, and do not load.
  const TempFolder folder;
  for (const char* loader : {"libvulkan.so.1", "libEGL.so.1"}) folder.write(loader, "");
  expect_only_the_cpu("LD_LIBRARY_PATH=" + folder.path().string());
}

}  // namespace
}  // namespace assay::test
