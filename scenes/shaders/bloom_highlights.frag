#version 450
// Keeps what is brighter than a threshold.

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform Bloom { float threshold; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec3 source = texture(scene, uv).rgb;
  color = vec4(source * smoothstep(threshold, 1.0, max(source.r, max(source.g, source.b))), 1.0);
}
