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

/// The first N channels. Each arm advances by repeated addition, which rounds unlike a product.
template <int N, class F>
auto four_way_sum(const FourWayBlur& blur, const Texture<F>& source, const Vec2<F>& uv) {
  auto right = first_channels<N>(Vec4<F>{0.0F, 0.0F, 0.0F, 0.0F});
  auto left = right;
  auto down = right;
  auto up = right;
  Vec2<F> ahead = uv;
  Vec2<F> behind = uv;
  for (int tap = 1; tap <= blur.taps; ++tap) {
    const auto k = static_cast<float>(tap);
    const F weight = k == blur.steps ? F(-blur.rim) : saturate(1.0F - F(k) * blur.inverse_steps);
    ahead = ahead + blur.step_size;
    behind = behind - blur.step_size;
    right = right + texture<N>(source, Vec2<F>{ahead.x, uv.y}) * weight;
    left = left + texture<N>(source, Vec2<F>{behind.x, uv.y}) * weight;
    down = down + texture<N>(source, Vec2<F>{uv.x, ahead.y}) * weight;
    up = up + texture<N>(source, Vec2<F>{uv.x, behind.y}) * weight;
  }
  return (named("right", right) + named("left", left) + named("down", down) + named("up", up)) *
         F(blur.blur_alpha);
}

template <int N, class F>
ASSAY_INLINE auto edge_mask(const FourWayBlur& blur, const Texture<F>& noise, const Vec2<F>& uv) {
  return named("edge_mask",
               saturate(texture<N>(noise, uv * splat<F>(blur.noise_tiling)) + F(blur.noise_bias)));
}

}  // namespace assay
