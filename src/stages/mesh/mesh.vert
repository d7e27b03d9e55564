#version 450
// The twin of mesh_shader.hpp.
#include "common/geometry.glsl"
#include "mesh/mesh.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
layout(location = 7) in vec3 turn_x;
layout(location = 8) in vec3 turn_y;
layout(location = 9) in vec3 turn_z;
layout(location = 10) in vec4 tint;

layout(location = 0) out vec3 v_world;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec2 v_uv;
layout(location = 3) out vec3 v_color;
layout(location = 4) flat out float v_alpha;

void main() {
  vec3 world = place(vec4[](row_x, row_y, row_z), position);
  v_world = world;
  v_normal = turn_x * normal.x + turn_y * normal.y + turn_z * normal.z;
  v_uv = uv * u.material.tiling;
  v_color = color * tint.rgb;
  v_alpha = tint.a;
  gl_Position = project(u.projection, world);
}
