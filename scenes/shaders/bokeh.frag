#version 330 core
// Tilt-shift: a disc of taps on a golden-angle spiral, which grows away from a line of focus.

uniform sampler2D scene;
uniform float aspect;
uniform float focus = 0.45;
uniform float aperture = 0.07;
in vec2 uv;
out vec4 color;

const int taps = 32;
const mat2 golden_turn = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);

void main() {
  vec2 radius = aperture * abs(uv.y - focus) * vec2(1.0 / aspect, 1.0);
  vec2 direction = vec2(1.0, 0.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < taps; ++i) {
    vec3 tap = texture(scene, uv + radius * direction * sqrt((float(i) + 0.5) / float(taps))).rgb;
    sum += vec4(tap, 1.0) * (0.2 + dot(tap, tap));
    direction = golden_turn * direction;
  }
  color = vec4(sum.rgb / sum.a, 1.0);
}
