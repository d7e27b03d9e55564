// The four-way blur over a whole image.
#pragma once

#include "stages/blur4/four_way.hpp"

namespace assay {

struct Blur4Shader {
  static constexpr std::string_view name = "blur4";

  struct Uniforms {
    Vec2<float> inverse_size;
    /// The source has no green or blue, so their sums are known without sampling.
    std::int32_t red_only;
    FourWayBlur blur;
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    Vec3<F> color;
    if (u.red_only != 0) {
      const F zero = F(0.0F) * u.blur.blur_alpha;  // with the sign that the twin's has
      color = {four_way_sum<1>(u.blur, in.textures[0], in.uv), zero, zero};
    } else {
      color = four_way_sum<3>(u.blur, in.textures[0], in.uv);
    }
    if (u.blur.has_noise != 0) color = color * edge_mask<3>(u.blur, in.textures[1], in.uv);
    return vec4(color, 1.0F);
  }
};

}  // namespace assay
