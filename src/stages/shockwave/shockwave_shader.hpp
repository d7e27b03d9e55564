// Rings that refract the image behind them. Lengths are in units of v.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct ShockwaveShader {
  static constexpr std::string_view name = "shockwave";
  static constexpr int max_waves = 500;

  struct Wave {
    Vec2<float> center;
    float radius;
    float inverse_width;
    float strength;
    float falloff;
    /// The ring's two edges, squared, so that pixels outside it need no square root.
    float inner_squared;
    float outer_squared;
  };

  struct Uniforms {
    Vec2<float> inverse_size;
    float aspect;
    std::int32_t wave_count;
    Wave waves[max_waves];
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    Vec2<F> offset{0.0F, 0.0F};
    for (const Wave& wave : std::span(u.waves, u.wave_count)) {
      const Vec2<F> from_center = in.uv - splat<F>(wave.center);
      const F across = from_center.x * u.aspect;
      const F r_squared = across * across + from_center.y * from_center.y;
      const Mask<F> inside = r_squared > wave.inner_squared && r_squared < wave.outer_squared;
      if (!any(inside)) continue;

      const F r = named("r", sqrt(max(r_squared, F(1e-30F))));
      const F delta = named("delta", r - wave.radius);
      const F edge = saturate(abs(delta) * wave.inverse_width);
      const F g = named("g", wave.strength * delta * (1.0F - pow(edge, F(wave.falloff))));
      offset = select(inside, offset + from_center * (g / r), offset);
    }
    return texture(in.textures[0], in.uv + named("offset", offset));
  }
};

}  // namespace assay
