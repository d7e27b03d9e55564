#include "frame/mesh.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"

namespace assay {

int AttributeBuffer::stride() const { return std::accumulate(layout.begin(), layout.end(), 0); }

Mesh::Mesh(AttributeBuffer vertices, std::vector<std::uint32_t> indices)
    : vertices_(std::move(vertices)), indices_(std::move(indices)) {
  const std::size_t vertex_count = vertices_.size();
  for (const std::uint32_t index : indices_) {
    if (index >= vertex_count) fail("a triangle uses vertex {} of a mesh that has {}", index, vertex_count);
  }
  if (triangle_count() > part_triangles || vertex_count > 3 * part_triangles) {
    split_into_parts();
  } else if (triangle_count() > 0) {
    parts_.push_back(
        {0, static_cast<std::uint32_t>(vertex_count), 0, static_cast<std::uint32_t>(triangle_count())});
  }
}

void Mesh::split_into_parts() {
  const std::size_t stride = vertices_.stride();
  const auto triangles = static_cast<std::uint32_t>(triangle_count());
  std::vector<float> values;
  values.reserve(vertices_.values.size() + vertices_.values.size() / 4);
  std::vector<std::uint32_t> latest_copy(vertices_.size(), 0);  // counted from 1
  std::uint32_t copied = 0;
  for (std::uint32_t first = 0; first < triangles; first += part_triangles) {
    MeshPart part{copied, 0, first, std::min(part_triangles, triangles - first)};
    for (std::uint32_t& index : std::span(indices_).subspan(3 * first, 3 * part.triangle_count)) {
      if (latest_copy[index] <= part.first_vertex) {
        const float* vertex = &vertices_.values[index * stride];
        values.insert(values.end(), vertex, vertex + stride);
        latest_copy[index] = ++copied;
      }
      index = latest_copy[index] - 1;
    }
    part.vertex_count = copied - part.first_vertex;
    parts_.push_back(part);
  }
  vertices_.values = std::move(values);
}

}  // namespace assay
