// A texture as shaders over Affine see it. A sample's error is its own, so it is only a range.
#pragma once

#include "number/affine.hpp"
#include "pipeline/envelope/texture.hpp"

namespace assay {

inline Vec2<Affine> target_uv(const Vec2<Affine>& coord, const Vec2<Affine>& inverse_size) {
  const Vec2<Interval> uv = target_uv(Vec2<Interval>{coord.x, coord.y}, {inverse_size.x, inverse_size.y});
  return {uv.x, uv.y};
}

template <>
class Texture<Affine> : public Texture<Interval> {
 public:
  explicit Texture(const Texture<Interval>& ranges) : Texture<Interval>(ranges) {}

  void sample(const Affine& u, const Affine& v, int channels, Vec4<Affine>& out, int level = 0) const {
    Vec4<Interval> color;
    Texture<Interval>::sample(u, v, channels, color, level);
    for (int c = 0; c < channels; ++c) out[c] = color[c];
  }
  void texel(const Affine& x, const Affine& y, int channels, Vec4<Affine>& out, int level = 0) const {
    Vec4<Interval> color;
    Texture<Interval>::texel(x, y, channels, color, level);
    for (int c = 0; c < channels; ++c) out[c] = color[c];
  }
};

}  // namespace assay
