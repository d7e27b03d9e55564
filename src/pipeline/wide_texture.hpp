// A bound texture, as a shader that runs on several vectors at once sees it.
#pragma once

#include "number/wide.hpp"
#include "pipeline/nvidia/mip_unit.hpp"

namespace assay {

template <>
class Texture<Wide> {
 public:
  explicit Texture(const Texture<Lanes>& texture) : texture_(texture) {}

  ASSAY_INLINE void sample(const Wide& u, const Wide& v, int channels, Vec4<Wide>& out, int level = 0) const {
    texture_.sample_each(u.parts.data(), v.parts.data(), out.x.parts.data(), wide_parts, channels, level);
  }
  ASSAY_INLINE void texel(const Wide& x, const Wide& y, int channels, Vec4<Wide>& out, int level = 0) const {
    texture_.texel_each(x.parts.data(), y.parts.data(), out.x.parts.data(), wide_parts, channels, level);
  }

  [[nodiscard]] Size size(int level = 0) const { return texture_.size(level); }
  [[nodiscard]] int level_count() const { return texture_.level_count(); }
  [[nodiscard]] const Sampler& sampler() const { return texture_.sampler(); }
  [[nodiscard]] Profile profile() const { return texture_.profile(); }

  friend Vec4<Wide> trilinear(const Texture& wide, int level, const Vec2<Wide>& fine,
                              const Vec2<Wide>& coarse, const Wide& share, int channels) {
    Vec4<Wide> colors;
    for (int i = 0; i < wide_parts; ++i) {
      const Vec4<Lanes> color =
          nvidia::trilinear<Lanes>(wide.texture_, level, {fine.x.parts[i], fine.y.parts[i]},
                                   {coarse.x.parts[i], coarse.y.parts[i]}, share.parts[i], channels);
      for (int c = 0; c < 4; ++c) colors[c].parts[i] = color[c];
    }
    return colors;
  }

 private:
  const Texture<Lanes>& texture_;
};

}  // namespace assay
