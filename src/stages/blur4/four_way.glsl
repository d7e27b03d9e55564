// The twin of four_way.hpp.
#include "common/saturate.glsl"

struct FourWayBlur {
  float steps;
  float inverse_steps;
  float step_size;
  float rim;
  int taps;
  float blur_alpha;
  float noise_bias;
  int has_noise;
  vec2 noise_tiling;
};

vec3 blur_arm(FourWayBlur blur, sampler2D source, vec2 start, vec2 advance) {
  precise vec2 uv = start;
  precise vec3 sum = vec3(0.0);
  for (int tap = 1; tap <= blur.taps; ++tap) {
    float k = float(tap);
    uv = uv + advance;
    float weight = k == blur.steps ? -blur.rim : saturate(1.0 - k * blur.inverse_steps);
    sum = sum + textureLod(source, uv, 0.0).rgb * weight;
  }
  return sum;
}

vec3 four_way_sum(FourWayBlur blur, sampler2D source, vec2 uv) {
  vec3 right = blur_arm(blur, source, uv, vec2(blur.step_size, 0.0));
  vec3 left = blur_arm(blur, source, uv, vec2(-blur.step_size, 0.0));
  vec3 down = blur_arm(blur, source, uv, vec2(0.0, blur.step_size));
  vec3 up = blur_arm(blur, source, uv, vec2(0.0, -blur.step_size));
  precise vec3 sum = (right + left + down + up) * blur.blur_alpha;
  return sum;
}

vec3 edge_mask(FourWayBlur blur, sampler2D noise, vec2 uv) {
  precise vec2 tiled = uv * blur.noise_tiling;
  return saturate(textureLod(noise, tiled, 0.0).rgb + blur.noise_bias);
}
