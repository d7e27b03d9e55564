#include "stages/beams/round_line.hpp"

#include "scene/geometry.hpp"

namespace assay {
namespace {

Mesh make_round_line() {
  constexpr std::uint32_t cap_triangles = 12;
  constexpr std::uint32_t cap_vertices =
      cap_triangles + 2;  // its centre, then its outline from +1 to -1 across

  AttributeBuffer vertices{.layout = {4}};
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t side : {1U, 1 + cap_triangles}) {
    indices.insert(indices.end(), {0, side, cap_vertices + side, 0, cap_vertices + side, cap_vertices});
  }
  for (const std::uint32_t end : {0U, 1U}) {
    const auto which = static_cast<float>(end);
    vertices.values.insert(vertices.values.end(), {0, 0, which, 0});
    for (std::uint32_t k = 0; k <= cap_triangles; ++k) {
      const Float2 outline = direction_at(180.0F / cap_triangles * static_cast<float>(k));
      vertices.values.insert(vertices.values.end(),
                             {end == 0 ? -outline[1] : outline[1], outline[0], which, 1});
    }
    const std::uint32_t center = end * cap_vertices;
    for (std::uint32_t k = 1; k <= cap_triangles; ++k) {
      indices.insert(indices.end(), {center, center + k, center + k + 1});
    }
  }
  // All run the same way round, so that the mesh is one sheet to whatever groups triangles by facing.
  const auto flip = [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t t = first; t < first + count; ++t) std::swap(indices[3 * t + 1], indices[3 * t + 2]);
  };
  flip(2, 2 + cap_triangles);
  return {std::move(vertices), std::move(indices)};
}

}  // namespace

const std::shared_ptr<const Mesh>& round_line_mesh() {
  static const auto mesh = std::make_shared<const Mesh>(make_round_line());
  return mesh;
}

}  // namespace assay
