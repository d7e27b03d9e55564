#version 450
// The twin of capture_shader.hpp.
#include "common/geometry.glsl"

layout(std140, binding = 0) uniform Uniforms {
  vec4 clip_x;
  vec4 clip_y;
  vec4 gap;
} u;

layout(location = 0) in vec3 position;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
layout(location = 0) out float v_gap;

void main() {
  vec3 world = place(vec4[](row_x, row_y, row_z), position);
  v_gap = affine(u.gap, world);
  gl_Position = vec4(affine(u.clip_x, world), affine(u.clip_y, world), 0.5, 1.0);
}
