#version 450
// The twin of shockwave_shader.hpp.
#include "common/saturate.glsl"

struct Wave {
  vec2 center;
  float radius;
  float inverse_width;
  float strength;
  float falloff;
  float inner_squared;
  float outer_squared;
};

layout(std140, binding = 0) uniform Uniforms {
  vec2 inverse_size;
  float aspect;
  int wave_count;
  Wave waves[500];
} u;
layout(binding = 8) uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
  precise vec2 uv = gl_FragCoord.xy * u.inverse_size;
  vec2 offset = vec2(0.0);
  for (int i = 0; i < u.wave_count; ++i) {
    vec2 from_center = uv - u.waves[i].center;
    float across = from_center.x * u.aspect;
    float r_squared = across * across + from_center.y * from_center.y;
    if (r_squared > u.waves[i].inner_squared && r_squared < u.waves[i].outer_squared) {
      float r = sqrt(max(r_squared, 1e-30));
      float delta = r - u.waves[i].radius;
      float edge = saturate(abs(delta) * u.waves[i].inverse_width);
      float g = u.waves[i].strength * delta * (1.0 - pow(edge, u.waves[i].falloff));
      offset = offset + from_center * (g / r);
    }
  }
  precise vec2 refracted = uv + offset;
  result = textureLod(source, refracted, 0.0);
}
