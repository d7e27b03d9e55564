// Drawing hand-made triangles and shaders on the CPU backend.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "cpu/cpu_backend.hpp"
#include "number/number.hpp"
#include "spirv/compile/glsl.hpp"
#include "spirv/execute/make_shader.hpp"

namespace assay {

/// A fragment shader of these statements, which set `color` from `value`. Its vertex shader passes on a
/// mesh's two attributes as the clip position and `value`.
inline std::shared_ptr<const Shader> shader_of(const std::string& statements,
                                               const std::string& qualifier = "smooth") {
  using spirv::ShaderStage;
  ShaderCode code;
  const std::string value = "layout(location = 0) " + qualifier;
  code.vertex = spirv::compile_glsl(
      ShaderStage::vertex,
      {"test.vert",
       "#version 450\n"
       "layout(location = 0) in vec4 position; layout(location = 1) in vec4 given;" +
           value + " out vec4 value; void main() { gl_Position = position; value = given; }"});
  code.fragment = spirv::compile_glsl(
      ShaderStage::fragment,
      {"test.frag", "#version 450\n" + value +
                        " in vec4 value; layout(location = 0) out vec4 color; void main() {" + statements +
                        "}"});
  return spirv::make_shader("test", code);
}

struct TestVertex {
  Vec4<float> position;
  Vec4<float> value{1, 1, 1, 1};
};

inline std::shared_ptr<const Mesh> mesh_of(const std::vector<TestVertex>& vertices,
                                           std::vector<std::uint32_t> indices = {}) {
  AttributeBuffer buffer{{4, 4}, {}};
  for (const auto& [p, v] : vertices)
    buffer.values.insert(buffer.values.end(), {p.x, p.y, p.z, p.w, v.x, v.y, v.z, v.w});
  if (indices.empty()) {
    for (std::uint32_t i = 0; i < vertices.size(); ++i) indices.push_back(i);
  }
  return std::make_shared<Mesh>(buffer, indices);
}

inline std::vector<TestVertex> operator+(std::vector<TestVertex> a, const std::vector<TestVertex>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// A triangle over the whole target.
inline std::vector<TestVertex> sheet(float depth, Vec4<float> value) {
  return {{{-1, -1, depth, 1}, value}, {{3, -1, depth, 1}, value}, {{-1, 3, depth, 1}, value}};
}

inline constexpr Blend additive{{BlendFactor::one, BlendFactor::one}, {BlendFactor::one, BlendFactor::one}};

struct Canvas {
  Size size;
  Format format = Format::rgba32f;
  Color background{};
  bool depth = false;
  std::shared_ptr<const Image> source;  // image 2
  Profile profile = Profile::ideal;

  /// The picture, after checking that every instruction set draws the same one.
  [[nodiscard]] Image draw(Draw draw) const {
    if (depth) draw.depth = 1;
    std::vector<ImageInfo> images{{"target", size, format}, {"depth", size, Format::r32f, true}};
    if (source) images.push_back({"source", source->size(), source->format(), false, source});
    Image first;
    for (const Simd simd : available_simd()) {
      const std::unique_ptr<Backend> backend = make_cpu_backend({profile, simd, 1});
      backend->create(images);
      backend->clear(0, background);
      backend->clear(1, {1});
      backend->draw(draw);
      if (first.width() == 0) first = backend->read(0).clone();
      EXPECT_TRUE(first == backend->read(0)) << name_of(simd);
    }
    return first;
  }

  /// The clip position of a point in pixels.
  [[nodiscard]] Vec4<float> at(float x, float y, float z = 0.5F, float w = 1) const {
    return {(2 * x / static_cast<float>(size.width) - 1) * w,
            (1 - 2 * y / static_cast<float>(size.height)) * w, z * w, w};
  }
};

inline float between(std::mt19937& random, float low, float high) {
  return low + (high - low) * unit_float(static_cast<std::uint32_t>(random()));
}

}  // namespace assay
