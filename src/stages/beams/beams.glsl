// What beams.vert and beams.frag share.

layout(std140, binding = 0) uniform Uniforms {
  vec4 projection[4];
  vec4 phase;
  int style;
  float inverse_blur_width;
  int premultiplies;
} u;
