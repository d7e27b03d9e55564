#version 450
// One step of the wave equation. Red is the height and green its rate of change; drops fall now and then.
#include "noise.glsl"

layout(binding = 0) uniform sampler2D last;
layout(binding = 1) uniform Clock {
  int tick;
  float aspect;
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 water;

void main() {
  vec2 here = texture(last, uv).rg;
  float around = textureOffset(last, uv, ivec2(-1, 0)).r + textureOffset(last, uv, ivec2(1, 0)).r +
                 textureOffset(last, uv, ivec2(0, -1)).r + textureOffset(last, uv, ivec2(0, 1)).r;
  float speed = 0.99 * here.g + 0.45 * (around - 4.0 * here.r);
  water = vec2(here.r + speed, speed);
  if (tick % 6 == 0) {
    vec2 from_drop = (uv - 0.1 - 0.8 * random2(vec2(tick, 3))) * vec2(aspect, 1.0);
    water.x += smoothstep(0.0, 1.0, 1.0 - 30.0 * length(from_drop));
  }
}
