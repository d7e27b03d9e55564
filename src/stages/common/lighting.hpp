// How meshes and terrain are lit: a sun, a sky that fades to the ground's bounce, lamps, and fog.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct Lighting {
  static constexpr int max_lamps = 8;

  struct alignas(16) Lamp {
    Vec3<float> position;
    float inverse_range_squared;
    Vec3<float> color;
  };

  Vec3<float> to_sun;
  std::int32_t lamp_count;
  Vec3<float> sun;
  float fog_start;
  Vec3<float> ambient;       // on a wall
  float fog_scale;           // 0 without fog
  Vec3<float> ambient_tilt;  // what a floor has more, and a ceiling less
  alignas(16) Vec3<float> fog;
  alignas(16) Vec3<float> eye;
  Lamp lamps[max_lamps];
};

/// `normalize` that gives zero, not NaN, for a zero vector.
template <class F>
ASSAY_INLINE Vec3<F> unit(const Vec3<F>& v) {
  return v * inversesqrt(dot(v, v) + 1e-20F);
}

/// The diffuse light on a surface. `sunlit` is 0 in shadow.
template <class F>
ASSAY_INLINE Vec3<F> light_at(const Lighting& lighting, const Vec3<F>& world, const Vec3<F>& normal,
                              const F& sunlit) {
  const F sun = saturate(dot(normal, splat<F>(lighting.to_sun))) * sunlit;
  Vec3<F> light =
      splat<F>(lighting.ambient) + splat<F>(lighting.ambient_tilt) * normal.y + splat<F>(lighting.sun) * sun;
  for (const Lighting::Lamp& lamp : std::span(lighting.lamps, lighting.lamp_count)) {
    const Vec3<F> to_lamp = splat<F>(lamp.position) - world;
    const F reach = saturate(1.0F - dot(to_lamp, to_lamp) * lamp.inverse_range_squared);
    const Mask<F> reached = reach > 0.0F;
    if (!any(reached)) continue;
    const F squared = reach * reach;
    const F share = squared * squared * saturate(dot(normal, unit(to_lamp)));
    light = select(reached, light + splat<F>(lamp.color) * share, light);
  }
  return named("light", light);
}

template <class F>
ASSAY_INLINE Vec3<F> fogged(const Lighting& lighting, const Vec3<F>& world, const Vec3<F>& color) {
  if (lighting.fog_scale == 0) return color;
  const F depth = length(splat<F>(lighting.eye) - world);
  return mix(color, splat<F>(lighting.fog),
             named("fog", saturate((depth - lighting.fog_start) * lighting.fog_scale)));
}

}  // namespace assay
