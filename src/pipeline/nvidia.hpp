// The fixed-function arithmetic of NVIDIA GPUs, one unit at a time, as fitted to measurements.
#pragma once

#include "image/codec.hpp"

namespace assay::nvidia {

/// Viewport transform: a clip coordinate to pixels.
template <Exact F>
ASSAY_INLINE F to_screen(F clip, F inverse_w, float scale, float centre) {
  return fma(clip * inverse_w, F(scale), F(centre));
}

/// Texture unit: coordinates and weights have 8 fraction bits, rounded half up.
template <Exact F>
ASSAY_INLINE F to_subtexels(F x) {
  return floor(fma(x, F(256.0F), F(0.5F))) * (1.0F / 256);
}

/// Texture unit: the weights of the top left, top right, bottom left and bottom right texels.
template <Exact F>
ASSAY_INLINE std::array<F, 4> bilinear_weights(F across, F down) {
  const F corner = to_subtexels(across * down);
  return {1.0F - across - down + corner, across - corner, down - corner, corner};
}

/// Texture unit: one channel of a bilinear sample, from Codec::unpack of the four texels.
template <Format format, int channel, Exact F>
ASSAY_INLINE F filter(const std::array<F, 4>& texels, const std::array<F, 4>& weights) {
  using Texels = Codec<format, F>;
  F sum = 0.0F;
  ASSAY_UNROLL
  for (int i = 0; i < 4; ++i) {
    sum = fma(weights[i], is_float(format) ? select(weights[i] == 0.0F, F(0.0F), texels[i]) : texels[i], sum);
  }
  if constexpr (Texels::is_unorm(channel) && Texels::info.bits[channel] == 8) {
    return Codec<Format::rgba16, F>::template normalised<0>(floor(fma(sum, F(257.0F), F(0.5F))));
  } else {
    return Texels::template normalised<channel>(sum);
  }
}

/// Output unit: truncates to 12 bits, then rounds to a code with ties down.
template <Exact F>
ASSAY_INLINE F to_unorm8(F value) {
  return ceil(fma(floor(saturate(value) * 4096.0F), F(255.0F / 4096), F(-0.5F)));
}

template <Format format>
constexpr bool is_unorm8(int channel) {
  return Codec<format, float>::is_unorm(channel) && info_of(format).bits[0] == 8;
}

/// Output unit: the stored bits of a channel that is not blended.
template <Format format, Exact F>
ASSAY_INLINE Word<F> code_of(F value, int channel) {
  return is_unorm8<format>(channel) ? round_to_int(to_unorm8(value)) : Codec<format, F>::code_of(value, channel);
}

/// Output unit: a channel of the shader's colour as the blender takes it. The blend itself is exact.
template <Format format, Exact F>
ASSAY_INLINE F blend_source(F value, int channel) {
  if (is_unorm8<format>(channel)) return to_unorm8(value) * (1.0F / 255);
  return is_float(format) ? value : saturate(value);
}

}  // namespace assay::nvidia
