// Indexed triangles, as a draw consumes them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace assay {

/// Interleaved floats. `layout` gives the number of floats, 1 to 4, of each attribute in an element.
struct AttributeBuffer {
  std::vector<int> layout;
  std::vector<float> values;

  [[nodiscard]] int stride() const;
  /// The number of elements; 0 without a layout.
  [[nodiscard]] std::size_t size() const { return layout.empty() ? 0 : values.size() / stride(); }
};

/// A run of triangles whose indices stay inside one short run of vertices: one thread's piece of work.
struct MeshPart {
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_triangle = 0;
  std::uint32_t triangle_count = 0;
};

class Mesh {
 public:
  static constexpr std::uint32_t part_triangles = 2048;

  /// Three indices a triangle. Triangles keep their order. In a mesh of more than part_triangles,
  /// vertices are renumbered, and repeated where two parts share them. Throws on an index out of range.
  Mesh(AttributeBuffer vertices, std::vector<std::uint32_t> indices);

  [[nodiscard]] const AttributeBuffer& vertices() const { return vertices_; }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }
  [[nodiscard]] std::span<const MeshPart> parts() const { return parts_; }
  [[nodiscard]] std::size_t triangle_count() const { return indices_.size() / 3; }

 private:
  void split_into_parts();

  AttributeBuffer vertices_;
  std::vector<std::uint32_t> indices_;
  std::vector<MeshPart> parts_;
};

}  // namespace assay
