// A Shadertoy image: fractal noise, looked up at a point that other noise has moved.
#include "noise.glsl"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = 3.0 * fragCoord / iResolution.y;
  vec2 drift = vec2(fractal_noise(p + 0.1 * iTime, 4), fractal_noise(p + vec2(5.2, 1.3), 4));
  float density = fractal_noise(p + 3.0 * drift, 5);

  vec3 color = mix(vec3(0.02, 0.02, 0.1), vec3(0.55, 0.1, 0.45), smoothstep(0.25, 0.6, density));
  color = mix(color, vec3(0.05, 0.45, 0.65), smoothstep(0.45, 0.75, drift.x) * 0.8);
  color += vec3(1.0, 0.7, 0.35) * smoothstep(0.52, 0.85, density);
  fragColor = vec4(color * (0.4 + 1.2 * density), 1.0);
}
