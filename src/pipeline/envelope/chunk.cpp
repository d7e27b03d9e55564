#include "pipeline/envelope/chunk.hpp"

namespace assay::envelope {

void Chunk::assemble(const Job& job, const ChunkRange& range) {
  const Viewport viewport{job.target.size(), job.precision.subpixel_bits};
  vertices_.clear();
  for (const std::array<Range, 4>& position : positions) vertices_.emplace_back(position, viewport);

  triangles.clear();
  bounded = true;
  Polygon polygon;
  Triangle triangle;
  const MeshPart& part = range.part;
  const auto indices = job.draw.mesh->indices().subspan(std::size_t{3} * part.first_triangle,
                                                        std::size_t{3} * part.triangle_count);
  for (std::uint32_t instance = 0; instance < range.instance_count; ++instance) {
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      Corners corners{};
      for (int i = 0; i < 3; ++i) {
        triangle.vertices[i] = indices[first + i] - part.first_vertex + instance * part.vertex_count;
        corners[i] = &vertices_[triangle.vertices[i]];
      }
      if (surely_misses(corners)) continue;
      clip_triangle(corners, viewport, polygon);
      bounded = bounded && polygon.bounded;
      if (polygon.bounded && set_up_triangle(corners, polygon, viewport, job.draw.cull, triangle))
        triangles.push_back(triangle);
    }
  }
  bins.fill(triangles);
}

}  // namespace assay::envelope
