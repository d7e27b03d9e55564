#version 450
// Named levels in red and green, and a level from gradients in blue. All the arithmetic is exact.

layout(binding = 0) uniform sampler2D source;
layout(location = 0) out vec4 color;

void main() {
  vec2 p = gl_FragCoord.xy / 64.0;
  vec2 named = textureLod(source, p, 3.0 * p.x + p.y).rg;
  float derived = textureGrad(source, p, vec2(0.0625, 0.03125), vec2(0.046875, -0.015625)).b;
  color = vec4(named, derived, 1.0);
}
