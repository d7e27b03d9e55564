#version 450
// The twin of copy_shader.hpp.

layout(std140, binding = 0) uniform Uniforms {
  vec2 inverse_size;
  int adjusts;
  int flips;
  vec4 subtract;
  vec4 tint;
} u;
layout(binding = 8) uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
  precise vec2 uv = gl_FragCoord.xy * u.inverse_size;
  if (u.flips != 0) uv.y = 1.0 - uv.y;
  vec4 color = textureLod(source, uv, 0.0);
  if (u.adjusts != 0) color = (color - u.subtract) * u.tint;
  result = color;
}
