#version 450
// A picture, seen through the water's slope.

layout(binding = 0) uniform sampler2D water;
layout(binding = 1) uniform sampler2D scene;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 slope = vec2(textureOffset(water, uv, ivec2(1, 0)).r - textureOffset(water, uv, ivec2(-1, 0)).r,
                    textureOffset(water, uv, ivec2(0, 1)).r - textureOffset(water, uv, ivec2(0, -1)).r);
  color = vec4(texture(scene, uv + 0.12 * slope).rgb * vec3(0.85, 0.95, 1.0) + (slope.x + slope.y), 1.0);
}
