// The four-way blur of a snow trail, quirks and all: no centre tap, no normalisation and no clamp, and a
// last tap of negative weight that raises a rim. `blur4` and `terrain` share it.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct alignas(16) FourWayBlur {
  float steps;  // may be fractional, and then no tap is the rim
  float inverse_steps;
  float step_size;
  float rim;
  std::int32_t taps;  // of one arm
  float blur_alpha;
  float noise_bias;
  std::int32_t has_noise;
  Vec2<float> noise_tiling;
};

/// One arm's first N channels. It advances by repeated addition, which rounds unlike a product.
template <int N, class F>
auto blur_arm(const FourWayBlur& blur, const Texture<F>& source, Vec2<F> uv, int axis, float step) {
  auto sum = first_channels<N>(Vec4<F>{0.0F, 0.0F, 0.0F, 0.0F});
  for (int tap = 1; tap <= blur.taps; ++tap) {
    const auto k = static_cast<float>(tap);
    if (axis == 0) {
      uv.x = uv.x + step;
    } else {
      uv.y = uv.y + step;
    }
    const F weight = k == blur.steps ? F(-blur.rim) : saturate(1.0F - F(k) * blur.inverse_steps);
    sum = sum + texture<N>(source, uv) * weight;
  }
  return sum;
}

template <int N, class F>
ASSAY_INLINE auto four_way_sum(const FourWayBlur& blur, const Texture<F>& source, const Vec2<F>& uv) {
  const auto right = named("right", blur_arm<N>(blur, source, uv, 0, blur.step_size));
  const auto left = named("left", blur_arm<N>(blur, source, uv, 0, -blur.step_size));
  const auto down = named("down", blur_arm<N>(blur, source, uv, 1, blur.step_size));
  const auto up = named("up", blur_arm<N>(blur, source, uv, 1, -blur.step_size));
  return (right + left + down + up) * F(blur.blur_alpha);
}

template <int N, class F>
ASSAY_INLINE auto edge_mask(const FourWayBlur& blur, const Texture<F>& noise, const Vec2<F>& uv) {
  return named("edge_mask",
               saturate(texture<N>(noise, uv * splat<F>(blur.noise_tiling)) + F(blur.noise_bias)));
}

}  // namespace assay
