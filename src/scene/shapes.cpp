// The built-in shapes: grids that are either flat or turned about the Y axis.
#include <functional>

#include "scene/model.hpp"

namespace assay {
namespace {

// Seen from the front, u runs right and v runs down. Triangles that a pole collapses are left out.
void add_grid(Model& model, int columns, int rows, const std::function<ModelVertex(int, int)>& vertex_at) {
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      ModelVertex& vertex = model.vertices.emplace_back(vertex_at(column, row));
      vertex.uv = {static_cast<float>(column) / columns, static_cast<float>(row) / rows};
    }
  }
  const auto same = [&](std::uint32_t a, std::uint32_t b) {
    return model.vertices[a].position == model.vertices[b].position;
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t top = first + row * (columns + 1) + column;
      const std::uint32_t bottom = top + columns + 1;
      if (!same(top, top + 1)) model.indices.insert(model.indices.end(), {top, bottom, top + 1});
      if (!same(bottom, bottom + 1)) model.indices.insert(model.indices.end(), {top + 1, bottom, bottom + 1});
    }
  }
}

void add_square(Model& model, int cells, Float3 right, Float3 down, float offset) {
  const Float3 normal = cross(down, right);
  const auto centred = [&](int k) {
    return static_cast<float>(2 * k - cells) / static_cast<float>(2 * cells);
  };
  add_grid(model, cells, cells, [&](int column, int row) {
    return ModelVertex{normal * offset + right * centred(column) + down * centred(row), normal};
  });
}

// A point of an outline and its normal, each as {distance from the axis, height}.
struct OutlinePoint {
  Float2 position;
  Float2 normal;
};

// The outline runs from the top down, and the seam is at -Z.
void add_lathe(Model& model, int segments, const std::vector<OutlinePoint>& outline) {
  std::vector<Float2> around(segments);
  for (int s = 0; s < segments; ++s) around[s] = direction_at(360.0F * s / segments);
  add_grid(model, segments, static_cast<int>(outline.size()) - 1, [&](int column, int row) {
    const Float2 turn = around[column % segments];
    const auto turned = [&](Float2 p) { return Float3{-p[0] * turn[1], p[1], -p[0] * turn[0]}; };
    return ModelVertex{turned(outline[row].position), normalize_or(turned(outline[row].normal), {0, 1, 0})};
  });
}

// Clockwise from the top.
std::vector<OutlinePoint> arc(float centre, float radius, float degrees, int steps) {
  std::vector<OutlinePoint> outline;
  for (int step = 0; step <= steps; ++step) {
    const Float2 turn = direction_at(degrees * step / steps);
    outline.push_back({{centre + radius * turn[1], radius * turn[0]}, {turn[1], turn[0]}});
  }
  return outline;
}

}  // namespace

Model make_shape(Shape shape, int detail) {
  const int segments = std::max(detail, 3);
  const std::vector<OutlinePoint> base = {{{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}};
  Model model;
  switch (shape) {
    case Shape::plane: add_square(model, detail, {1, 0, 0}, {0, 0, 1}, 0); break;
    case Shape::quad: add_square(model, detail, {1, 0, 0}, {0, -1, 0}, 0); break;
    case Shape::cube:
      for (const float side : {1.0F, -1.0F}) {
        add_square(model, detail, {side, 0, 0}, {0, -1, 0}, 0.5F);
        add_square(model, detail, {0, 0, side}, {0, -1, 0}, 0.5F);
        add_square(model, detail, {1, 0, 0}, {0, 0, side}, 0.5F);
      }
      break;
    case Shape::sphere: add_lathe(model, segments, arc(0, 0.5F, 180, (segments + 1) / 2)); break;
    case Shape::torus: add_lathe(model, segments, arc(0.375F, 0.125F, 360, std::max(segments / 2, 3))); break;
    case Shape::cylinder:
      add_lathe(model, segments, {{{0, 0.5F}, {0, 1}}, {{0.5F, 0.5F}, {0, 1}}});
      add_lathe(model, segments, {{{0.5F, 0.5F}, {1, 0}}, {{0.5F, -0.5F}, {1, 0}}});
      add_lathe(model, segments, base);
      break;
    case Shape::cone:
      add_lathe(model, segments, {{{0, 0.5F}, {2, 1}}, {{0.5F, -0.5F}, {2, 1}}});
      add_lathe(model, segments, base);
      break;
  }
  return model;
}

}  // namespace assay
