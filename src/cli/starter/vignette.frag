#version 450

// The scene file gives these their values, by name.
uniform sampler2D scene;
uniform float strength;

layout(location = 0) in vec2 uv;  // (0, 0) is the top left
layout(location = 0) out vec4 color;

void main() {
  vec2 from_centre = uv - 0.5;
  float light = 1.0 - strength * dot(from_centre, from_centre);
  color = vec4(texture(scene, uv).rgb * light, 1.0);
}
