// The shimmer behind an engine. Lengths are in units of v.
#pragma once

#include "stages/common/noise.hpp"

namespace assay {

struct HazeShader {
  static constexpr std::string_view name = "haze";
  static constexpr int max_plumes = 256;

  struct alignas(16) Plume {
    Vec2<float> nozzle;
    Vec2<float> axis;  // a unit vector, with x in units of v too
    float inverse_length;
    float radius;  // at the nozzle
    float growth;  // what the radius gains by the tail
    float amplitude;
    Vec2<float> scroll;  // of the coarse and the fine noise, in cells
    float frequency;     // cells for each unit of v
    float lane;          // which part of the noise this plume uses
  };

  struct Uniforms {
    Vec2<float> inverse_size;
    float aspect;
    float inverse_aspect;
    std::int32_t plume_count;
    Plume plumes[max_plumes];
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    Vec2<F> offset{0.0F, 0.0F};
    for (const Plume& plume : std::span(u.plumes, u.plume_count)) {
      const Vec2<F> d{(in.uv.x - plume.nozzle.x) * u.aspect, in.uv.y - plume.nozzle.y};
      const F along = d.x * plume.axis.x + d.y * plume.axis.y;
      const F across = d.y * plume.axis.x - d.x * plume.axis.y;
      const F t = saturate(along * plume.inverse_length);
      const F reach = plume.radius + plume.growth * t;
      const F behind = min(along, F(0.0F));
      const F distance_squared = across * across + behind * behind;
      const Mask<F> inside = distance_squared < reach * reach && t < 1.0F;
      if (!any(inside)) continue;

      const F core = saturate(1.0F - distance_squared / (reach * reach));
      const F fade = named("fade", core * core * ease(1.0F - t));
      // Two layers at different speeds boil, where one would only slide.
      const Vec2<F> p{along * plume.frequency, across * plume.frequency + plume.lane};
      const Vec2<F> coarse = value_noise(Vec2<F>{p.x - plume.scroll.x, p.y});
      const Vec2<F> fine = value_noise(Vec2<F>{p.x * 2.0F - plume.scroll.y, p.y * 2.0F + 99.0F});
      const Vec2<F> noise = named("noise", coarse + fine * 0.5F);
      offset = select(inside, offset + noise * (plume.amplitude * fade), offset);
    }
    offset.x = offset.x * u.inverse_aspect;
    return texture(in.textures[0], in.uv + named("offset", offset));
  }
};

}  // namespace assay
