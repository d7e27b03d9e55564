// The twin of lighting.hpp. The functions read `u.lighting`, so lighting_block.glsl has the struct.
#include "common/saturate.glsl"

vec3 unit(vec3 v) { return v * inversesqrt(dot(v, v) + 1e-20); }

vec3 light_at(vec3 world, vec3 normal, float sunlit) {
  float sun = saturate(dot(normal, u.lighting.to_sun)) * sunlit;
  vec3 light = u.lighting.ambient + u.lighting.ambient_tilt * normal.y + u.lighting.sun * sun;
  for (int i = 0; i < u.lighting.lamp_count; ++i) {
    vec3 to_lamp = u.lighting.lamps[i].position - world;
    float reach = saturate(1.0 - dot(to_lamp, to_lamp) * u.lighting.lamps[i].inverse_range_squared);
    if (reach > 0.0) {
      float squared = reach * reach;
      float share = squared * squared * saturate(dot(normal, unit(to_lamp)));
      light = light + u.lighting.lamps[i].color * share;
    }
  }
  return light;
}

vec3 fogged(vec3 world, vec3 color) {
  if (u.lighting.fog_scale == 0.0) return color;
  float depth = length(u.lighting.eye - world);
  return mix(color, u.lighting.fog, saturate((depth - u.lighting.fog_start) * u.lighting.fog_scale));
}
