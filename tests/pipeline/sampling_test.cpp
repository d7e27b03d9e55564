#include "tests/pipeline/canvas.hpp"

namespace assay {
namespace {

struct Mapping {
  Vec2<float> origin;
  Vec2<float> per_x;
  Vec2<float> per_y;
};

std::shared_ptr<const Shader> mapping_shader(const std::string& last_statement) {
  const std::string text = R"(#version 450
      layout(binding = 0) uniform Mapping { vec2 origin, per_x, per_y; };
      layout(binding = 8) uniform sampler2D source;
      layout(location = 0) out vec4 color;
      void main() {
        color = textureLod(source, origin + floor(gl_FragCoord.x) * per_x + floor(gl_FragCoord.y) * per_y, 0);)";
  return spirv::make_shader(
      "test", {{},
               spirv::compile_glsl(spirv::ShaderStage::fragment, {"test.frag", text + last_statement + "}"}),
               {{0, 24}}});
}

/// Pixel (x, y) holds the sample at origin + x·per_x + y·per_y. Every instruction set must agree, whether its
/// vectors are rows of pixels or, for a shader with derivatives, squares.
Image sampled(const std::shared_ptr<const Image>& source, const Sampler& sampler, const Mapping& mapping,
              Profile profile = Profile::ideal) {
  static const auto on_rows = mapping_shader("");
  static const auto on_squares = mapping_shader("color *= dFdx(gl_FragCoord.x);");
  const auto bytes = std::as_bytes(std::span(&mapping, 1));
  const auto drawn = [&](const std::shared_ptr<const Shader>& shader) {
    return Canvas{.size = {48, 6}, .source = source, .profile = profile}.draw(
        {.shader = shader, .uniforms = {bytes.begin(), bytes.end()}, .textures = {{{2}, sampler}}});
  };
  Image image = drawn(on_rows);
  EXPECT_TRUE(image == drawn(on_squares));
  return image;
}

std::shared_ptr<const Image> row_of(const std::vector<float>& reds) {
  auto image = std::make_shared<Image>(Size{static_cast<int>(reds.size()), 1}, Format::r32f);
  for (int x = 0; x < image->width(); ++x) image->set_pixel(x, 0, {reds[x]});
  return image;
}

std::vector<float> first_reds(const Image& image, int count) {
  std::vector<float> reds(count);
  for (int x = 0; x < count; ++x) reds[x] = image.pixel(x, 0)[0];
  return reds;
}

TEST(Sampling, WrapsEachWay) {
  const auto wrapped = [](Wrap wrap) {
    return first_reds(
        sampled(row_of({2, 3, 4, 5}), {.filter = Filter::nearest, .wrap = wrap, .border = {1, 1, 1, 1}},
                {{-0.625F, 0.5F}, {0.25F, 0}, {}}),
        10);
  };
  EXPECT_EQ(wrapped(Wrap::clamp), (std::vector<float>{2, 2, 2, 2, 3, 4, 5, 5, 5, 5}));
  EXPECT_EQ(wrapped(Wrap::repeat), (std::vector<float>{3, 4, 5, 2, 3, 4, 5, 2, 3, 4}));
  EXPECT_EQ(wrapped(Wrap::mirror), (std::vector<float>{4, 3, 2, 2, 3, 4, 5, 5, 4, 3}));
  EXPECT_EQ(wrapped(Wrap::border), (std::vector<float>{1, 1, 1, 2, 3, 4, 5, 1, 1, 1}));
}

TEST(Sampling, AnInfiniteTexelSpoilsOnlySamplesThatWeighIt) {
  EXPECT_EQ(first_reds(sampled(row_of({1, 3, infinity, 5}), {}, {{0.125F, 0.5F}, {0.125F, 0}, {}}), 7),
            (std::vector<float>{1, 2, 3, infinity, infinity, infinity, 5}));
}

TEST(Sampling, AnyCoordinateStaysInsideTheImage) {
  for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror}) {
    for (const float wild : {canonical_nan, infinity, -infinity, 1e30F, -3e9F}) {
      EXPECT_EQ(sampled(row_of({7, 7, 7}), {.wrap = wrap}, {{wild, wild}, {}, {}}).pixel(0, 0)[0], 7);
    }
  }
}

TEST(Sampling, AWildCoordinateIsPastTheEdgeThatItsSignSays) {
  for (const Filter filter : {Filter::nearest, Filter::linear}) {
    const auto red = [&](float u, Wrap wrap) {
      return sampled(row_of({2, 3, 4, 5}), {.filter = filter, .wrap = wrap, .border = {1}},
                     {{u, 0.5F}, {}, {}})
          .pixel(0, 0)[0];
    };
    for (const float far : {2e6F, 1e9F, 1e30F, infinity}) {
      EXPECT_EQ(red(far, Wrap::clamp), 5);
      EXPECT_EQ(red(-far, Wrap::clamp), 2);
      EXPECT_EQ(red(far, Wrap::border), 1);
    }
    EXPECT_EQ(red(canonical_nan, Wrap::clamp), 2);
    EXPECT_EQ(red(canonical_nan, Wrap::border), 1);
  }
}

double plain_bilinear(const Image& image, double u, double v, int channel) {
  const double x = u * image.width() - 0.5;
  const double y = v * image.height() - 0.5;
  double sum = 0;
  for (const double column : {std::floor(x), std::floor(x) + 1}) {
    for (const double row : {std::floor(y), std::floor(y) + 1}) {
      const Color texel = image.pixel(std::clamp(static_cast<int>(column), 0, image.width() - 1),
                                      std::clamp(static_cast<int>(row), 0, image.height() - 1));
      sum += (1 - std::abs(x - column)) * (1 - std::abs(y - row)) * texel[channel];
    }
  }
  return sum;
}

TEST(Sampling, EveryFormatAndFetchPathMatchesThePlainFormula) {
  std::mt19937 random(5);
  // Texel for texel, magnified, minified, sheared and mirrored; then magnified both ways, to the last row.
  std::vector<Mapping> mappings;
  for (const Vec2<float> step :
       {Vec2<float>{1.0F / 64, 0}, {0.004F, 0}, {0.025F, 0}, {0.01F, 0.02F}, {-0.01F, 0}})
    mappings.push_back({{19.5F / 64, 2.5F / 16}, step, {0.003F, 0.17F}});
  mappings.push_back({{0.8F, 0.3F}, {0.005F, 0.013F}, {-0.002F, 0.02F}});
  for (std::size_t format = 0; format < format_table.size(); ++format) {
    auto source = std::make_shared<Image>(Size{64, 16}, static_cast<Format>(format));
    const auto channel = [&] { return between(random, 0, 1); };
    for (int i = 0; i < 64 * 16; ++i)
      source->set_pixel(i % 64, i / 64, {channel(), channel(), channel(), channel()});
    for (const Mapping& mapping : mappings) {
      const Image ideal = sampled(source, {}, mapping);
      const Image nvidia = sampled(source, {}, mapping, Profile::nvidia);
      for (int i = 0; i < 48 * 6 * 4; ++i) {
        const int x = i / 4 % 48;
        const int y = i / 4 / 48;
        const Vec2<float> uv =
            mapping.origin + mapping.per_x * static_cast<float>(x) + mapping.per_y * static_cast<float>(y);
        const double expected = plain_bilinear(*source, uv.x, uv.y, i % 4);
        ASSERT_NEAR(ideal.pixel(x, y)[i % 4], expected, 1e-5) << format_table[format].name;
        ASSERT_NEAR(nvidia.pixel(x, y)[i % 4], expected, 0.02) << format_table[format].name;
      }
    }
  }
}

}  // namespace
}  // namespace assay
