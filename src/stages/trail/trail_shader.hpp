// One step of a trail: the last step's, scrolled by whole texels, joined with what presses the snow now.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct TrailShader {
  static constexpr std::string_view name = "trail";

  struct alignas(16) Uniforms {
    Vec2<float> inverse_size;
    Vec2<float> scroll;  // texels that the window has moved
    std::int32_t adds;
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    const F mask = named("mask", texture<1>(in.textures[0], in.uv));
    const Vec2<F> before = (in.coord + splat<F>(u.scroll)) * splat<F>(u.inverse_size);
    const F kept = named("kept", texture<1>(in.textures[1], before));
    const F trail = u.adds != 0 ? saturate(mask + kept) : max(mask, kept);
    return {trail, trail, trail, 1.0F};
  }
};

}  // namespace assay
