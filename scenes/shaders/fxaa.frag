#version 450
// Anti-aliasing in the manner of FXAA: finds an edge from the contrast of luma, and blurs along it.

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform Screen { vec2 texel; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float luma(vec3 c) { return dot(c, vec3(0.299, 0.587, 0.114)); }
vec3 tap(vec2 offset) { return textureLod(scene, uv + offset * texel, 0.0).rgb; }

void main() {
  vec3 centre = tap(vec2(0.0));
  vec4 corners = vec4(luma(tap(vec2(-0.5, -0.5))), luma(tap(vec2(0.5, -0.5))), luma(tap(vec2(-0.5, 0.5))),
                      luma(tap(vec2(0.5, 0.5))));
  float darkest = min(luma(centre), min(min(corners.x, corners.y), min(corners.z, corners.w)));
  float brightest = max(luma(centre), max(max(corners.x, corners.y), max(corners.z, corners.w)));
  color = vec4(centre, 1.0);
  if (brightest - darkest < max(0.04, 0.125 * brightest)) return;

  vec2 along = vec2(corners.z + corners.w - corners.x - corners.y, corners.x + corners.z - corners.y - corners.w);
  along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -6.0, 6.0);
  vec3 near = 0.5 * (tap(along / -6.0) + tap(along / 6.0));
  vec3 far = 0.5 * near + 0.25 * (tap(along * -0.5) + tap(along * 0.5));
  bool left_the_edge = luma(far) < darkest || luma(far) > brightest;
  color.rgb = left_the_edge ? near : far;
}
