#version 450
// The twin of mesh_shader.hpp.
#include "mesh/mesh.glsl"
#include "common/lighting.glsl"

layout(binding = 8) uniform sampler2D image;
layout(location = 0) in vec3 v_world;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec2 v_uv;
layout(location = 3) in vec3 v_color;
layout(location = 4) flat in float v_alpha;
layout(location = 0) out vec4 result;

float highlight(vec3 normal, vec3 to_eye) {
  vec3 to_sun = u.lighting.to_sun;
  float lobe = saturate(1.0 - (1.0 - dot(normal, unit(to_eye + to_sun))) * u.material.sharpness);
  float squared = lobe * lobe;
  return squared * squared * saturate(dot(normal, to_sun) * 4.0) * u.material.specular;
}

void main() {
  vec4 surface = vec4(v_color, v_alpha);
  if (u.material.textured != 0) surface = surface * textureLod(image, v_uv, 0.0);
  vec3 color = surface.rgb;
  float alpha = surface.a;

  vec3 normal = unit(v_normal);
  float shine = 0.0;
  if (u.material.uses_view != 0) {
    vec3 to_eye = unit(u.lighting.eye - v_world);
    float facing = saturate(abs(dot(normal, to_eye)));
    float edge = 1.0 - facing;
    float squared = facing * facing;
    color = color + u.material.rim * (edge * edge * edge);
    alpha = alpha * (1.0 - (1.0 - squared * squared) * u.material.softness);
    if (u.material.specular != 0.0) shine = highlight(normal, to_eye);
  }
  if (u.material.lit != 0) {
    color = color * (light_at(v_world, normal, 1.0) + u.material.glow) + u.lighting.sun * shine;
    color = fogged(v_world, color);
  }
  if (u.material.premultiplies != 0) color = color * alpha;
  result = vec4(color, alpha);
}
