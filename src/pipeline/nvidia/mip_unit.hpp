// How NVIDIA's texture unit chooses mip levels, and filters two at once.
#pragma once

#include "number/number.hpp"
#include "pipeline/nvidia/texture_unit.hpp"
#include "pipeline/texture.hpp"

namespace assay::nvidia {

/// In texels. A gather takes the texels of a bilinear sample, whose position is rounded to 8 fraction bits.
inline constexpr float gather_rounding = 0x1p-9F;

/// The level for a pixel's two sides, in texels. It takes the longest of the sides and of the diagonals
/// times 11/16, with octagons for circles, and looks up the logarithm by 8 bits of that.
template <Number F>
F level_of_sides(Vec2<F> across, Vec2<F> down) {
  const auto leading_bits = [](const F& x, int bits) { return to_bits(x) & Word<F>(~0U << (24 - bits)); };
  const auto length = [](const Vec2<F>& v) {
    return max(abs(v.x), abs(v.y)) + min(abs(v.x), abs(v.y)) * F(11.0F / 32);
  };
  for (int axis = 0; axis < 2; ++axis) {
    across[axis] = from_bits(leading_bits(across[axis], 10));
    down[axis] = from_bits(leading_bits(down[axis], 10));
  }
  const F diagonal = max(length(across + down), length(across - down)) * F(11.0F / 16);
  const F longest = min(max(max(max(length(across), length(down)), diagonal), F(0x1p-100F)), F(0x1p100F));
  return log2(from_bits(leading_bits(longest, 9) | Word<F>(1U << 14))) + F(0x1p-9F);
}

/// A level keeps 8 fraction bits, and a tie between two levels goes to the smaller image.
template <Number F>
F rounded_level(const F& level, Filter mip_filter) {
  return mip_filter == Filter::nearest ? floor(level + F(0.5F)) : floor(level * F(256.0F)) * F(0x1p-8F);
}

/// Adds one level's weighted texels to `sum`. Its `share` of the sample is split between the columns, and
/// then each column's between the rows, in steps of 1/256.
template <Exact F>
void add_level(const Texture<F>& texture, int level, const Vec2<F>& uv, F share, int channels, Vec4<F>& sum) {
  const bool nearest = texture.sampler().filter == Filter::nearest;
  const auto position = [&](F u, int size) {
    return nearest ? nearest_texel(u, static_cast<float>(size))
                   : bilinear_position(u, static_cast<float>(size));
  };
  const F x = position(uv.x, texture.size(level).width);
  const F y = position(uv.y, texture.size(level).height);
  const F right = rounded_weight(share * (x - floor(x)));
  const F bottom_right = rounded_weight(right * (y - floor(y)));
  const F top_left = rounded_weight((share - right) * (1.0F - (y - floor(y))));
  const Corners<F> weights = {top_left, right - bottom_right, share - right - top_left, bottom_right};
  for (int corner = 0; corner < 4; ++corner) {
    Vec4<F> texel;
    texture.texel(floor(x) + (corner % 2 == 0 ? 0.0F : 1.0F), floor(y) + (corner < 2 ? 0.0F : 1.0F), channels,
                  texel, level);
    for (int c = 0; c < channels; ++c) {
      const F value = is_unorm(texture.format(), c) ? round_even(texel[c] * 65535.0F) : texel[c];
      sum[c] = select(weights[corner] > 0.0F, fma(weights[corner], value, sum[c]), sum[c]);
    }
  }
}

/// `level` at `fine` and the next one at `coarse`, which has `share` of the result. The sum is rounded once.
/// Unlike the hardware, and unlike a sample of one level, this does not truncate float and sRGB texels.
template <Exact F>
Vec4<F> trilinear(const Texture<F>& texture, int level, const Vec2<F>& fine, const Vec2<F>& coarse,
                  const F& share, int channels) {
  Vec4<F> sum = {0.0F, 0.0F, 0.0F, 0.0F};
  add_level(texture, level, fine, 1.0F - share, channels, sum);
  add_level(texture, level + 1, coarse, share, channels, sum);
  for (int c = 0; c < channels; ++c) {
    if (is_unorm(texture.format(), c)) {
      sum[c] = Codec<Format::rgba16, F>::template normalised<0>(floor(sum[c] + 0.5F));
    } else if (info_of(texture.format()).bits[0] < 32) {
      sum[c] = filtered_half(sum[c]);
    }
  }
  return sum;
}

}  // namespace assay::nvidia
