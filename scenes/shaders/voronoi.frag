#version 450
// Stained glass: each pane belongs to the nearest of a jittered grid's points.
#include "noise.glsl"

layout(push_constant) uniform Glass {
  float aspect;
  float panes;
} glass;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 p = uv * vec2(glass.aspect, 1.0) * glass.panes;
  float nearest = 8.0;
  float second = 8.0;
  vec2 pane = vec2(0.0);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      vec2 cell = floor(p) + vec2(x, y);
      vec2 jitter = random2(cell);
      float d = distance(cell + 0.1 + 0.8 * jitter, p);
      second = min(second, max(d, nearest));
      if (d < nearest) pane = jitter;
      nearest = min(nearest, d);
    }
  }
  vec3 tint = 0.55 + 0.45 * cos(6.2832 * (0.35 * pane.x + 0.6 * uv.x + vec3(0.0, 0.33, 0.6)));
  float glow = (1.15 - 0.6 * nearest) * (0.7 + 0.3 * pane.y) * (0.9 + 0.2 * value_noise(p * 9.0));
  color = vec4(mix(vec3(0.04), tint * glow, smoothstep(0.03, 0.07, second - nearest)), 1.0);
}
