#version 450
// A comic print: a Sobel outline over flat colours, with dots in the shadows.

layout(binding = 0) uniform sampler2D scene;
layout(location = 0) out vec4 color;

vec3 fetch(ivec2 offset) {
  return texelFetch(scene, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(scene, 0) - 1), 0).rgb;
}

void main() {
  const float weights[3] = float[](1.0, 2.0, 1.0);
  vec3 across = vec3(0.0);
  vec3 down = vec3(0.0);
  for (int i = -1; i <= 1; ++i) {
    across += weights[i + 1] * (fetch(ivec2(1, i)) - fetch(ivec2(-1, i)));
    down += weights[i + 1] * (fetch(ivec2(i, 1)) - fetch(ivec2(i, -1)));
  }
  float edge = smoothstep(0.25, 0.9, dot(across, across) + dot(down, down));

  vec3 source = fetch(ivec2(0));
  float brightness = max(source.r, max(source.g, source.b));
  vec3 flat_color = source / (brightness + 0.02) * (0.45 + 0.15 * floor(brightness * 3.9 + 0.3));
  vec2 screen = fract(mat2(0.14, 0.14, -0.14, 0.14) * gl_FragCoord.xy) - 0.5;
  float dots = smoothstep(-0.08, 0.08, length(screen) - 0.9 * (0.65 - brightness));
  color = vec4(mix(flat_color * mix(0.45, 1.0, dots), vec3(0.06, 0.04, 0.1), edge), 1.0);
}
