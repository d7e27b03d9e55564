// From a user's files to code that every backend runs as it is, with a description of what must be bound.
#pragma once

#include <filesystem>
#include <set>

#include "frame/shader.hpp"
#include "spirv/compile/glsl.hpp"

namespace assay::spirv {

/// `glsl` stands for whichever of the next three the text is written in.
enum class Dialect : std::uint8_t { glsl, opengl, vulkan, shadertoy, hlsl, unreal, spirv };
/// Where a shader counts pixels and texture coordinates from.
enum class Corner : std::uint8_t { top_left, bottom_left };
/// Direct3D's has +y up and depth from 0 to w. OpenGL's depth starts at -w. Vulkan's +y is down.
enum class ClipSpace : std::uint8_t { direct3d, opengl, vulkan };
/// What can feed a shader's input. The first four are a model's attributes, at these locations.
enum class Attribute : std::uint8_t { position, normal, uv, color, white };

struct StageFile {
  std::filesystem::path path;
  std::string entry;  // empty to find it
};

/// An input pin of an Unreal Custom node. Each is a uniform of its name.
struct NodeInput {
  enum class Kind : std::uint8_t { value, coordinate, tiled_coordinate };  // the uniform is then the tiling

  std::string name;
  int components = 1;
  Kind kind = Kind::value;
};

struct ProgramOptions {
  StageFile fragment;
  std::optional<StageFile> vertex;
  /// Comes before each stage's text, as Shadertoy's Common tab does.
  std::optional<std::filesystem::path> common;
  std::vector<std::filesystem::path> include_folders;
  Defines defines;
  /// Specialisation constants, by name or by id.
  std::map<std::string, std::string> constants;

  // Each of these follows from the files if it is left out.
  std::optional<Dialect> dialect;
  std::optional<Corner> origin;
  std::optional<ClipSpace> clip_space;

  /// The uniforms that will get a value. Any other one with an initialiser keeps that.
  std::set<std::string> given_uniforms;
  /// For inputs whose names and semantics do not say what they are.
  std::map<std::string, Attribute> attributes;
  /// Vertex inputs that change with the instance.
  std::set<std::string> instance_inputs;
  /// The name, semantic or location of the fragment output that goes to the target. Empty for the first.
  std::string output;

  int target_height = 1;
  bool float_target = false;  // Shadertoy's buffers keep alpha, and its Image tab does not

  /// Called only if the file turns out to be a Custom node.
  std::function<std::vector<NodeInput>()> node_inputs;
  std::vector<std::string> node_textures;
  int node_components = 3;
};

/// A value in a uniform block. Offsets and strides are in bytes.
struct Uniform {
  enum class Kind : std::uint8_t { floats, ints, uints, array, structure };

  std::string name;
  Kind kind = Kind::floats;
  /// From the start of the structure around it; for a block, from the start of Draw::uniforms.
  std::uint32_t offset = 0;
  /// As on paper, so the same for GLSL's `m * v` and HLSL's `mul(m, v)`. A vector is one row. An array
  /// has a row for each element.
  std::uint32_t rows = 1;
  std::uint32_t columns = 1;
  std::uint32_t row_stride = 0;
  std::uint32_t column_stride = 4;
  /// A structure's members, or an array's one element.
  std::vector<Uniform> members;
  /// Whether the code reads any of it.
  bool used = false;
};

/// Each pairing of a texture with a sampler that the code uses has a slot.
struct TextureSlot {
  std::string texture;
  std::string sampler;  // empty for a combined one
  bool operator==(const TextureSlot&) const = default;
};

/// What an effect file's `sampler_state` says.
struct SamplerBlock {
  std::string texture;
  /// In capitals, such as "ADDRESSU" to "WRAP".
  std::map<std::string, std::string> states;
};

/// A vertex input that Draw::instances feeds. A matrix is one attribute for each vector that SPIR-V gives it.
struct InstanceInput {
  std::string name;
  Uniform shape;  // with strides as if tightly packed
  std::vector<int> layout;
};

struct UserProgram {
  ShaderCode code;
  Dialect dialect = Dialect::vulkan;  // of the fragment shader
  /// At the bottom left, textures must be bound upside down. The code takes care of all else.
  Corner origin = Corner::top_left;
  ClipSpace clip_space = ClipSpace::direct3d;

  /// One structure for each of code.blocks, named after its instance if it has one.
  std::vector<Uniform> blocks;
  std::vector<TextureSlot> textures;
  std::map<std::string, SamplerBlock> sampler_blocks;
  /// Unused ones too.
  std::set<std::string> declared_uniforms;
  std::set<std::string> declared_textures;

  bool reads_mesh = false;
  std::vector<InstanceInput> instance_inputs;
};

/// Throws an Error, which starts with `file:line: ` for a mistake in a source file.
UserProgram compile_program(const ProgramOptions& options);

}  // namespace assay::spirv
