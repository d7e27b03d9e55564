#version 450
// The twin of terrain_shader.hpp.
#include "terrain/terrain.glsl"
#include "common/lighting.glsl"

layout(binding = 10) uniform sampler2D grain_image;
layout(binding = 11) uniform sampler2D shadow_mask;
layout(location = 0) in vec3 v_world;
layout(location = 1) in vec2 v_slope;
layout(location = 2) in float v_trail;
layout(location = 0) out vec4 result;

float shadow_at(vec3 world) {
  vec2 uv = vec2(affine(u.surface.shadow_u, world), affine(u.surface.shadow_v, world));
  precise vec2 arm = vec2(1.0, 0.375) * u.surface.shadow_spread;
  float sum = 0.0;
  for (int tap = 0; tap < 4; ++tap) {
    sum = sum + textureLod(shadow_mask, uv + arm, 0.0).r;
    arm = vec2(-arm.y, arm.x);
  }
  return sum * 0.25;
}

void main() {
  vec2 slope = v_slope;
  if (u.surface.grain_strength != 0.0) {
    vec2 grain = textureLod(grain_image, v_world.xz * u.surface.grain_frequency, 0.0).rg;
    slope = slope + (grain - 0.5) * u.surface.grain_strength;
  }
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  float sunlit = 1.0;
  if (u.surface.shadowed != 0) sunlit = 1.0 - shadow_at(v_world);

  vec3 albedo = mix(u.surface.ground, u.surface.snow, saturate(1.0 - v_trail));
  result = vec4(fogged(v_world, albedo * light_at(v_world, normal, sunlit)), 1.0);
}
