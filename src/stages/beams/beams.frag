#version 450
// The twin of beams_shader.hpp.
#include "beams/beams.glsl"
#include "common/noise.glsl"
#include "common/saturate.glsl"

const int no_blur = 1, glow = 2, tubular = 3, modern = 4, animated_linear = 5, animated_radial = 6,
          smooth_glow = 7, plasma = 8;

layout(location = 0) in float v_rho;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 result;

float pulse(float turns) { return 0.5 + 0.5 * sin((fract(turns + 0.5) - 0.5) * 6.2831853); }

vec3 whiten(vec3 color, float heat) { return color + (max(max(color.r, color.g), color.b) - color) * heat; }

#ifdef lengthwise
layout(location = 2) in float v_across;
layout(location = 3) in float v_along;
layout(location = 4) in float v_faded;

float filament(float across, float center) {
  float near = saturate(1.0 - abs(across - center) * 3.0);
  return near * near * near;
}

float filaments() {
  vec2 slow = value_noise(vec2(v_along * 0.3 - u.phase.x, u.phase.y)) * 0.5;
  vec2 fast = value_noise(vec2(v_along * 0.9 - u.phase.z, u.phase.w)) * 0.2;
  return filament(v_across, slow.x + fast.x) + filament(v_across, slow.y + fast.y) +
         filament(v_across, fast.x - fast.y - (slow.x + slow.y) * 0.5);
}
#endif

void main() {
  float rho = saturate(v_rho);
  float inward = 1.0 - rho;
  vec3 color = v_color.rgb;
  float alpha = saturate(inward * u.inverse_blur_width);
  switch (u.style) {
    case no_blur: alpha = 1.0; break;
    case glow: alpha = inward; break;
    case tubular: alpha = rho * alpha; break;
    case modern: alpha = rho < 0.25 ? 1.0 : (rho - 0.25) * 1.3333334; break;
    case animated_radial: color = color * pulse(u.phase.x - rho); break;
    case smooth_glow: {
      float core = ease(saturate(1.25 - rho * 4.0));
      float halo = inward * inward;
      color = whiten(color, core * 0.85);
      alpha = halo + (1.0 - halo) * core;
      break;
    }
#ifdef lengthwise
    case animated_linear: color = color * pulse(v_along * 4.0 + u.phase.x); break;
    case plasma: {
      float energy = saturate(filaments() * (1.0 - rho * rho));
      float halo = inward * inward * 0.6;
      color = whiten(color, energy * energy * 0.85);
      alpha = halo + (1.0 - halo) * energy;
      break;
    }
#endif
  }
  alpha = v_color.a * alpha;
#ifdef lengthwise
  alpha = alpha * (1.0 - v_faded);
#endif
  if (u.premultiplies != 0) color = color * alpha;
  result = vec4(color, alpha);
}
