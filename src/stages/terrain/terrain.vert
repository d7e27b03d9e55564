#version 450
// The twin of terrain_shader.hpp.
#include "terrain/terrain.glsl"

layout(binding = 8) uniform sampler2D trail_image;
layout(binding = 9) uniform sampler2D edge_noise;
layout(location = 0) in vec2 in_patch;
layout(location = 1) in vec2 patch_corner;

layout(location = 0) out vec3 v_world;
layout(location = 1) out vec2 v_slope;
layout(location = 2) out float v_trail;

float trail_at(vec2 ground) {
  precise vec2 from_center = (ground - u.grid.window_center) * u.grid.inverse_window;
  precise float trail = 0.0;
  if (max(abs(from_center.x), abs(from_center.y)) < 0.50001) {
    precise vec2 uv = from_center + 0.5;
    trail = u.blur.taps == 0 ? textureLod(trail_image, uv, 0.0).r : four_way_sum(u.blur, trail_image, uv).r;
    if (u.blur.has_noise != 0) {
      precise vec2 anchored = ground * u.grid.inverse_window + 0.5;
      trail = trail * edge_mask(u.blur, edge_noise, anchored).r;
    }
  }
  return trail;
}

void main() {
  vec2 index = min(in_patch + patch_corner, u.grid.cells);
  precise vec2 ground = u.grid.origin.xz + index * u.grid.cell_size;
  float trail = trail_at(ground);

  vec2 side = vec2(index.x > u.grid.cells - 0.5 ? -1.0 : 1.0, index.y > u.grid.cells - 0.5 ? -1.0 : 1.0);
  precise vec2 beside = ground + side * u.grid.cell_size;
  vec2 neighbours = vec2(trail_at(vec2(beside.x, ground.y)), trail_at(vec2(ground.x, beside.y)));
  v_slope = (trail - neighbours) * side * (u.grid.height * u.grid.inverse_cell_size);
  precise vec3 world = vec3(ground.x, u.grid.origin.y + u.grid.height * (1.0 - trail), ground.y);
  v_world = world;
  v_trail = trail;
  gl_Position = project(u.projection, world);
}
