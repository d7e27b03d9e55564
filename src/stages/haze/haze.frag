#version 450
// The twin of haze_shader.hpp.
#include "common/noise.glsl"
#include "common/saturate.glsl"

struct Plume {
  vec2 nozzle;
  vec2 axis;
  float inverse_length;
  float radius;
  float growth;
  float amplitude;
  vec2 scroll;
  float frequency;
  float lane;
};

layout(std140, binding = 0) uniform Uniforms {
  vec2 inverse_size;
  float aspect;
  float inverse_aspect;
  int plume_count;
  Plume plumes[256];
} u;
layout(binding = 8) uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
  precise vec2 uv = gl_FragCoord.xy * u.inverse_size;
  vec2 offset = vec2(0.0);
  for (int i = 0; i < u.plume_count; ++i) {
    Plume plume = u.plumes[i];
    vec2 d = vec2((uv.x - plume.nozzle.x) * u.aspect, uv.y - plume.nozzle.y);
    float along = d.x * plume.axis.x + d.y * plume.axis.y;
    float across = d.y * plume.axis.x - d.x * plume.axis.y;
    float t = saturate(along * plume.inverse_length);
    float reach = plume.radius + plume.growth * t;
    float behind = min(along, 0.0);
    float distance_squared = across * across + behind * behind;
    if (distance_squared < reach * reach && t < 1.0) {
      float core = saturate(1.0 - distance_squared / (reach * reach));
      float fade = core * core * ease(1.0 - t);
      vec2 p = vec2(along * plume.frequency, across * plume.frequency + plume.lane);
      vec2 coarse = value_noise(vec2(p.x - plume.scroll.x, p.y));
      vec2 fine = value_noise(vec2(p.x * 2.0 - plume.scroll.y, p.y * 2.0 + 99.0));
      vec2 noise = coarse + fine * 0.5;
      offset = offset + noise * (plume.amplitude * fade);
    }
  }
  offset.x = offset.x * u.inverse_aspect;
  precise vec2 refracted = uv + offset;
  result = textureLod(source, refracted, 0.0);
}
