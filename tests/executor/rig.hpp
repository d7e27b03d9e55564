// Runs a piece of GLSL on the executor, with no scene around it.
#pragma once

#include <gmock/gmock.h>

#include "cpu/envelope_renderer.hpp"
#include "spirv/compile/glsl.hpp"
#include "spirv/execute/executable.hpp"
#include "spirv/execute/make_shader.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {

/// Every shader of these tests starts with this. `hide` keeps a constant from being folded.
inline spirv::Words fragment_words(const std::string& source) {
  return spirv::compile_glsl(spirv::ShaderStage::fragment, {"test.frag", R"(#version 450
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    layout(binding = 8) uniform sampler2D image;
    #define X int(gl_FragCoord.x)
    #define Y int(gl_FragCoord.y)
    float hide(float x) { return gl_FragCoord.x > 0 ? x : 1; }
    int hide(int x) { return gl_FragCoord.x > 0 ? x : 1; }
    uint hide(uint x) { return gl_FragCoord.x > 0 ? x : 1; }
    #line 1
)" + source});
}

class Rig {
 public:
  explicit Rig(ShaderCode code, Size size = {8, 8}) : images_{{"target", size, Format::rgba32f}} {
    code.blocks = {{0, 1024}};
    draw.shader = spirv::make_shader("test", std::move(code));
  }
  explicit Rig(const std::string& source, Size size = {8, 8})
      : Rig(ShaderCode{.fragment = fragment_words(source)}, size) {}

  /// Adds the next mip level to `image`.
  Rig& add_level(Size size, const Painter& painter) {
    draw.textures.resize(1);
    draw.textures[0].levels.push_back(images_.size());
    images_.push_back({"level", size, Format::rgba32f, false,
                       std::make_shared<Image>(painted(size, Format::rgba32f, painter))});
    return *this;
  }

  Rig& set_uniforms(const std::vector<float>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    draw.uniforms.assign(bytes.begin(), bytes.end());
    return *this;
  }

  /// Over a target cleared to -1. Fails the test unless every instruction set agrees.
  [[nodiscard]] Image render() const {
    std::vector<Image> results;
    for (const Simd simd : available_simd()) {
      const std::unique_ptr<Backend> backend = make_cpu_backend({.simd = simd, .threads = 1});
      backend->create(images_);
      backend->clear(0, background);
      backend->draw(draw);
      results.push_back(backend->read(0).clone());
      EXPECT_TRUE(results.back() == results.front());
    }
    return std::move(results.front());
  }

  /// The low bounds and the high ones.
  [[nodiscard]] std::array<Image, 2> bound() const {
    EnvelopeRenderer renderer(images_, {}, {.threads = 1});
    renderer.clear(0, background);
    renderer.draw(draw);
    return {renderer.read(0).low().clone(), renderer.read(0).high().clone()};
  }

  [[nodiscard]] std::string listing() const { return spirv::dump(draw.shader->executable->fast.fragment); }

  static constexpr Color background = {-1, -1, -1, -1};
  Draw draw;

 private:
  std::vector<ImageInfo> images_;
};

inline void expect_pixels(const Image& image, const Painter& expected) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      ASSERT_EQ(image.pixel(x, y), expected(x, y)) << "at " << x << ", " << y;
  }
}

inline Color numbers(auto red, auto green, auto blue, auto alpha) {
  return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue),
          static_cast<float>(alpha)};
}
inline Color everywhere(auto value) { return numbers(value, value, value, value); }

}  // namespace assay::test
