// Depth and varyings across a triangle, from its snapped positions.
#pragma once

#include "pipeline/chunk.hpp"

namespace assay {

/// A value across a triangle, by its value at the first vertex and its rise to the other two.
struct VertexValues {
  float first;
  float to_second;
  float to_third;

  ASSAY_INLINE static VertexValues of(float a, float b, float c) { return {a, b - a, c - a}; }

  /// Exact where the three are equal.
  template <Number F>
  [[nodiscard]] ASSAY_INLINE F at(const Vec2<F>& weights) const {
    return fma(weights.y, F(to_third), fma(weights.x, F(to_second), F(first)));
  }
};

/// The weights of a triangle's second and third vertices at a pixel.
class Barycentrics {
 public:
  ASSAY_INLINE Barycentrics(const std::array<GridPoint, 3>& p, const std::array<float, 3>& inverse_w)
      : origin_{static_cast<float>(p[0].x) / subpixels, static_cast<float>(p[0].y) / subpixels},
        inverse_w_(VertexValues::of(inverse_w[0], inverse_w[1], inverse_w[2])),
        other_inverse_w_{inverse_w[1], inverse_w[2]} {
    const float scale = subpixels / static_cast<float>(doubled_area(p[0], p[1], p[2]));
    per_x_ = {static_cast<float>(p[2].y - p[0].y) * scale, static_cast<float>(p[0].y - p[1].y) * scale};
    per_y_ = {static_cast<float>(p[0].x - p[2].x) * scale, static_cast<float>(p[1].x - p[0].x) * scale};
  }

  /// From the first vertex to a point in pixels. Exact, as is adding a pixel's place in its block.
  [[nodiscard]] ASSAY_INLINE Vec2<float> offset_to(int x, int y) const {
    return {static_cast<float>(x) - origin_.x, static_cast<float>(y) - origin_.y};
  }

  template <Number F>
  [[nodiscard]] ASSAY_INLINE Vec2<F> on_screen(const Vec2<F>& offset) const {
    return {fma(offset.x, F(per_x_.x), offset.y * per_y_.x), fma(offset.x, F(per_x_.y), offset.y * per_y_.y)};
  }

  template <Number F>
  [[nodiscard]] ASSAY_INLINE F inverse_w(const Vec2<F>& screen) const {
    return inverse_w_.at(screen);
  }

  template <Number F>
  [[nodiscard]] ASSAY_INLINE Vec2<F> in_perspective(const Vec2<F>& screen) const {
    return screen * splat<F>(other_inverse_w_) * (1.0F / inverse_w(screen));
  }

 private:
  Vec2<float> origin_;
  Vec2<float> per_x_;
  Vec2<float> per_y_;
  VertexValues inverse_w_;
  Vec2<float> other_inverse_w_;
};

}  // namespace assay
