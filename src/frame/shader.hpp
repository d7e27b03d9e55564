// A draw's programmable part, described for every backend.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace assay {

namespace spirv {
struct Executable;
}

enum class Interpolation : std::uint8_t { perspective, linear, flat };  // flat takes the first vertex

/// One float that the vertex stage hands to the fragment stage.
struct Varying {
  std::string name;
  Interpolation interpolation = Interpolation::perspective;
};

/// Vulkan SPIR-V with entry points called `main`, and every resource in set 0.
/// - Uniform block k is at binding k. Texture slot k is at first_texture_binding + k; a separate sampler
///   shares the binding of its image.
/// - Vertex inputs are the mesh's attributes from location 0, then the instances'.
/// - Clip space is Direct3D's: +y is the top of the image, and depth runs from 0 to w.
/// - FragCoord counts from the top left.
struct ShaderCode {
  static constexpr int first_texture_binding = 8;

  /// Bytes of Draw::uniforms. The offset is a multiple of 256.
  struct Block {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  /// Empty when the draw covers its target; location 0 then carries the texture coordinate.
  std::vector<std::uint32_t> vertex;
  std::vector<std::uint32_t> fragment;
  std::vector<Block> blocks;
};

struct Shader {
  /// The CPU runs `executable` if there is one, and otherwise the built-in C++ shader of this name.
  std::string name;
  std::shared_ptr<const spirv::Executable> executable;
  /// What GPUs run. Only they call it, because a built-in shader compiles its GLSL twin here.
  std::function<ShaderCode()> code;

  std::vector<Varying> varyings;
  bool uses_derivatives = false;  // needs 2x2 quads with helper lanes
  bool selects_levels = false;    // needs them too, if a texture has mip levels
  bool branches = false;          // has control flow per pixel, which square batches keep coherent
  bool may_fail = false;          // has a loop, which may run past the limit
  bool discards = false;
  bool writes_depth = false;
  bool reads_position = false;  // of a triangle's fragment: FragCoord or FrontFacing
};

}  // namespace assay
