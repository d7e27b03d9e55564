#version 450
// The twin of trail_shader.hpp.
#include "common/saturate.glsl"

layout(std140, binding = 0) uniform Uniforms {
  vec2 inverse_size;
  vec2 scroll;
  int adds;
} u;
layout(binding = 8) uniform sampler2D capture;
layout(binding = 9) uniform sampler2D previous;
layout(location = 0) out vec4 result;

void main() {
  precise vec2 uv = gl_FragCoord.xy * u.inverse_size;
  float mask = textureLod(capture, uv, 0.0).r;
  precise vec2 before = (gl_FragCoord.xy + u.scroll) * u.inverse_size;
  float kept = textureLod(previous, before, 0.0).r;
  float trail = u.adds != 0 ? saturate(mask + kept) : max(mask, kept);
  result = vec4(trail, trail, trail, 1.0);
}
