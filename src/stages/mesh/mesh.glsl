// What mesh.vert and mesh.frag share.
#include "common/lighting_block.glsl"

struct Material {
  vec3 rim;
  float softness;
  vec2 tiling;
  float specular;
  float sharpness;
  float glow;
  int lit;
  int textured;
  int uses_view;
  int premultiplies;
};

layout(std140, binding = 0) uniform Uniforms {
  vec4 projection[4];
  Material material;
  Lighting lighting;
} u;
