#version 450
// The twin of beams_shader.hpp.
#include "beams/beams.glsl"
#include "common/geometry.glsl"

layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 start;
layout(location = 2) in vec4 end;
layout(location = 3) in vec4 heading;
layout(location = 4) in vec4 color;
layout(location = 5) in vec3 fading;

layout(location = 0) out float v_rho;
layout(location = 1) flat out vec4 v_color;
#ifdef lengthwise
layout(location = 2) out float v_across;
layout(location = 3) out float v_along;
layout(location = 4) out float v_faded;
#endif

void main() {
  bool at_end = corner.z > 0.5;
  vec4 joint = at_end ? end : start;

  vec2 local = corner.xy * joint.w;
  precise vec3 world = vec3(joint.x + (local.x * heading.x - local.y * heading.y), joint.y,
                            joint.z + (local.x * heading.y + local.y * heading.x));
  v_rho = corner.w;
  v_color = color;
#ifdef lengthwise
  v_across = corner.y;
  v_along = (at_end ? heading.w : heading.z) + local.x * fading.z;
  v_faded = at_end ? fading.y : fading.x;
#endif
  gl_Position = project(u.projection, world);
}
