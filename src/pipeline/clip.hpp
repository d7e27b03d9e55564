// Cutting a triangle to the depth range and the guard band, in a way that keeps shared edges shared.
#pragma once

#include <array>

#include "pipeline/viewport.hpp"

namespace assay {

struct ClippedVertex {
  Vec4<float> position;
  std::array<float, 3> weights;  // of the triangle's vertices, in clip space
};

/// A convex polygon with the triangle's winding. Each plane can add one vertex.
struct ClippedPolygon {
  static constexpr int most_vertices = 3 + Viewport::plane_count;
  std::array<ClippedVertex, most_vertices> vertices;
  int size = 0;
};

/// Empty if nothing is left, or if a coordinate is not finite.
ClippedPolygon clip_triangle(const std::array<Vec4<float>, 3>& triangle, const Viewport& viewport);

}  // namespace assay
