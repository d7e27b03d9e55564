#version 450

layout(binding = 0) uniform Camera {
  mat4 view_projection;
  mat4 model;
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 offset;
layout(location = 3) in vec4 material;  // colour and roughness

layout(location = 0) out Surface {
  vec3 position;
  vec3 normal;
  flat vec4 material;
} surface;

void main() {
  surface.position = (model * vec4(position, 1.0)).xyz + offset;
  surface.normal = mat3(model) * normal;
  surface.material = material;
  gl_Position = view_projection * vec4(surface.position, 1.0);
}
