#include "pipeline/clip.hpp"

namespace assay {
namespace {

// In binary64, because a cut through a long edge cancels most of its digits.
struct CutVertex {
  Vec4<double> position;
  std::array<double, 3> weights;
};

struct CutPolygon {
  std::array<CutVertex, 3 + Viewport::plane_count> vertices;
  std::size_t size = 0;

  // Rounding could make a sliver cross one plane more than twice.
  void add(const CutVertex& vertex) {
    if (size < vertices.size()) vertices[size++] = vertex;
  }
};

// Always from the inner end, so that both triangles of an edge get the same point.
CutVertex crossing(const CutVertex& inner, double inner_distance, const CutVertex& outer,
                   double outer_distance) {
  const double t = inner_distance / (inner_distance - outer_distance);
  CutVertex vertex{inner.position + (outer.position - inner.position) * t, {}};
  for (int i = 0; i < 3; ++i)
    vertex.weights[i] = inner.weights[i] + (outer.weights[i] - inner.weights[i]) * t;
  return vertex;
}

CutPolygon cut(const CutPolygon& polygon, int plane, const Viewport& viewport) {
  CutPolygon kept;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const CutVertex& a = polygon.vertices[i];
    const CutVertex& b = polygon.vertices[(i + 1) % polygon.size];
    const double a_distance = viewport.distance_inside(plane, a.position);
    const double b_distance = viewport.distance_inside(plane, b.position);
    if (a_distance >= 0) kept.add(a);
    if (a_distance > 0 && b_distance < 0) kept.add(crossing(a, a_distance, b, b_distance));
    if (a_distance < 0 && b_distance > 0) kept.add(crossing(b, b_distance, a, a_distance));
  }
  return kept;
}

}  // namespace

ClippedPolygon clip_triangle(const std::array<Vec4<float>, 3>& triangle, const Viewport& viewport) {
  CutPolygon polygon;
  for (int i = 0; i < 3; ++i) {
    CutVertex vertex{make_vec<double, 4>([&](int c) { return triangle[i][c]; }), {}};
    if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z + vertex.position.w))
      return {};
    vertex.weights[i] = 1;
    polygon.add(vertex);
  }
  for (int plane = 0; plane < Viewport::plane_count; ++plane) polygon = cut(polygon, plane, viewport);

  ClippedPolygon clipped;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const CutVertex& vertex = polygon.vertices[i];
    ClippedVertex& out = clipped.vertices[clipped.size++];
    out.position = make_vec<float, 4>([&](int c) { return static_cast<float>(vertex.position[c]); });
    for (int k = 0; k < 3; ++k) out.weights[k] = static_cast<float>(vertex.weights[k]);
    // A triangle through the eye is seen edge on, and what is left of it cannot be projected.
    const Vec4<float>& p = out.position;
    const bool projects = p.w >= 0x1p-126F && abs(p.x) <= p.w * viewport.guard_band.x * 1.01F &&
                          abs(p.y) <= p.w * viewport.guard_band.y * 1.01F;
    if (!projects) return {};
  }
  return clipped;
}

}  // namespace assay
