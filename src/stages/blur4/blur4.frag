#version 450
// The twin of blur4_shader.hpp.
#include "blur4/four_way.glsl"

layout(std140, binding = 0) uniform Uniforms {
  vec2 inverse_size;
  int red_only;
  FourWayBlur blur;
} u;
layout(binding = 8) uniform sampler2D source;
layout(binding = 9) uniform sampler2D edge_noise;
layout(location = 0) out vec4 result;

void main() {
  precise vec2 uv = gl_FragCoord.xy * u.inverse_size;
  vec3 color = four_way_sum(u.blur, source, uv);
  if (u.blur.has_noise != 0) color = color * edge_mask(u.blur, edge_noise, uv);
  result = vec4(color, 1.0);
}
