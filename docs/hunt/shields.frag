#version 450
out vec4 color;
uniform vec3 eye;

void main() {
  color = vec4(0.02, 0.03, 0.08, 1);
  vec2 p = (gl_FragCoord.xy - vec2(320.5, 180.5)) / 140.0;
  if (length(p) < 0.99) {
    vec3 normal = normalize(vec3(p, sqrt(1.0 - dot(p, p))));
    float facing = dot(normal, normalize(eye));
    float fresnel = pow(1.0 - facing, 5.0);
    color.rgb += vec3(0.3, 0.7, 1.0) * (0.4 + fresnel);
  }
}
