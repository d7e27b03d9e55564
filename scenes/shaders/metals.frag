#version 450
// Metal under three lamps, with the GGX distribution and Schlick's Fresnel term.

struct Lamp {
  vec3 direction;
  vec3 color;
};
layout(binding = 1) uniform Lighting {
  vec3 eye;
  Lamp lamps[3];
};
layout(location = 0) in Surface {
  vec3 position;
  vec3 normal;
  flat vec4 material;
} surface;
layout(location = 0) out vec4 color;

vec3 fresnel(vec3 base, float cosine) { return mix(base, vec3(1.0), pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0)); }

void main() {
  vec3 n = normalize(surface.normal);
  vec3 v = normalize(eye - surface.position);
  vec3 base = surface.material.rgb;
  float alpha = surface.material.a * surface.material.a;
  float facing = max(dot(n, v), 0.01);

  float horizon = smoothstep(-0.1 - alpha, 0.1 + alpha, reflect(-v, n).y);
  vec3 light = fresnel(base, facing) * mix(vec3(0.04, 0.03, 0.03), vec3(0.3, 0.34, 0.42), horizon);
  for (int i = 0; i < 3; ++i) {
    vec3 l = normalize(lamps[i].direction);
    vec3 h = normalize(l + v);
    float lit = max(dot(n, l), 0.0);
    float aligned = clamp(dot(n, h), 0.0, 1.0);
    float spread = alpha / (1.0 + aligned * aligned * (alpha * alpha - 1.0));
    float visibility = 0.5 / mix(2.0 * lit * facing, lit + facing, alpha);
    light += lamps[i].color * fresnel(base, dot(v, h)) * (spread * spread / 3.14159265 * visibility * lit);
  }
  color = vec4(sqrt(max(light / (0.6 + light), 0.0)), 1.0);
}
