// What terrain.vert and terrain.frag share.
#include "blur4/four_way.glsl"
#include "common/geometry.glsl"
#include "common/lighting_block.glsl"

struct Grid {
  vec3 origin;
  float cells;
  vec2 window_center;
  float inverse_window;
  float height;
  float cell_size;
  float inverse_cell_size;
};

struct Surface {
  vec3 snow;
  float grain_frequency;
  vec3 ground;
  float grain_strength;
  vec4 shadow_u;
  vec4 shadow_v;
  float shadow_spread;
  int shadowed;
};

layout(std140, binding = 0) uniform Uniforms {
  vec4 projection[4];
  Grid grid;
  FourWayBlur blur;
  Surface surface;
  Lighting lighting;
} u;
