#version 450
// Adds a tent-filtered tap from each mip level of the highlights.

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D highlights;
layout(binding = 2) uniform Bloom {
  vec2 texel;
  float strength;
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 tent(float level) {
  vec4 d = 0.75 * exp2(level) * vec4(texel, -texel);
  return 0.25 * (textureLod(highlights, uv + d.xy, level).rgb + textureLod(highlights, uv + d.zy, level).rgb +
                 textureLod(highlights, uv + d.xw, level).rgb + textureLod(highlights, uv + d.zw, level).rgb);
}

void main() {
  vec3 glow = vec3(0.0);
  for (int level = 1; level <= 4; ++level) glow += tent(float(level));
  color = vec4(0.8 * texture(scene, uv).rgb + strength * glow, 1.0);
}
