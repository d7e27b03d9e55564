#version 300 es
// WebGL 2: quarter circles on a grid, turned at random, with edges smoothed by derivatives.
precision highp float;
#include "noise.glsl"

uniform float aspect;
in vec2 v_uv;
out vec4 color;

float band(float offset, float half_width) {
  float pixel = max(fwidth(offset), 0.001);
  return clamp((half_width - abs(offset)) / pixel + 0.5, 0.0, 1.0);
}

void main() {
  vec3 paint = mix(vec3(0.05, 0.08, 0.16), vec3(0.12, 0.06, 0.18), v_uv.x);
  for (int layer = 0; layer < 3; ++layer) {
    float nearness = float(layer + 1) / 3.0;
    vec2 p = (v_uv * vec2(aspect, 1.0) + 0.137 * float(layer + 1)) * (14.0 - 10.0 * nearness);
    vec2 q = fract(p);
    if (random2(floor(p)).x < 0.5) q.x = 1.0 - q.x;
    float offset = min(abs(length(q) - 0.5), abs(length(q - 1.0) - 0.5));
    vec3 ink = 0.6 + 0.4 * cos(vec3(0.3, 1.6, 2.9) + 2.5 * v_uv.x + 4.0 * (1.0 - nearness));
    paint *= mix(0.35, 1.0, smoothstep(0.06, 0.2, offset));
    paint = mix(paint, ink * nearness * nearness * (1.1 - 45.0 * offset * offset), band(offset, 0.09));
  }
  color = vec4(paint, 1.0);
}
