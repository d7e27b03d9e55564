// What DriverBackend asks of an API's driver. A driver owns no policy: it makes objects and issues commands.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "frame/draw.hpp"

namespace assay::gpu {

struct TextureInfo {
  Size size;
  Format format = Format::rgba8;
  bool depth = false;
  /// Draws may write it.
  bool target = false;
  int levels = 1;

  [[nodiscard]] std::ptrdiff_t pitch() const { return std::ptrdiff_t{size.width} * info_of(format).bytes(); }
  [[nodiscard]] std::size_t bytes() const { return pitch() * size.height; }
};

template <class Driver>
struct Geometry {
  Driver::Buffer vertices;
  Driver::Buffer indices;
};

/// The driver's objects for a Draw's shader, mesh and images.
template <class Driver>
struct DrawObjects {
  Driver::Program* program = nullptr;
  /// Null when the draw covers its target: three vertices, and no buffers.
  const Geometry<Driver>* geometry = nullptr;
  std::vector<typename Driver::Texture*> textures;
  Driver::Texture* target = nullptr;
  Driver::Texture* depth = nullptr;
};

/// An API's value for one of our enumerators, from a table in the enumeration's order.
template <class Enum, class Table>
auto translate(Enum value, const Table& table) {
  return table.at(static_cast<std::size_t>(value));
}

/// One vertex shader input. Buffer 0 is the mesh's, and buffer 1 the instances'.
struct VertexInput {
  std::uint32_t buffer = 0;
  std::uint32_t offset = 0;  // bytes
  int floats = 0;
  bool operator==(const VertexInput&) const = default;
};

/// In the order of their locations.
std::vector<VertexInput> vertex_inputs(const Draw& draw);

/// The bytes to bind for a block. std140 rounds a block up to whole vectors, and neither API binds 0 bytes.
constexpr std::size_t bound_size(ShaderCode::Block block) {
  return std::max((block.size + 15U) / 16 * 16, 16U);
}

/// Draw::uniforms, with zeros after it so that every block can be bound.
std::vector<std::byte> padded_uniforms(const Draw& draw, const std::vector<ShaderCode::Block>& blocks);

/// The shader's code. If it has no vertex stage, it gets one that covers the target with one triangle.
ShaderCode complete_code(const Shader& shader);

}  // namespace assay::gpu
