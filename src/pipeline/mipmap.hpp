// Choosing and blending mip levels, texel offsets, fetches and gathers, for every number type.
// Reading one level is Texture's business.
#pragma once

#include "frame/state.hpp"
#include "number/number.hpp"
#include "pipeline/nvidia/mip_unit.hpp"

namespace assay {

/// The envelope's textures have none: they bound every GPU at once.
template <class F>
concept HasProfile = requires(const Texture<F>& texture) { texture.profile(); };

/// A type that bounds GPUs takes in their latitude, from `below` under x to `above` over it.
template <Number F>
ASSAY_INLINE F with_latitude(const F& x, [[maybe_unused]] float below, [[maybe_unused]] float above) {
  if constexpr (requires { hull(x, x); }) {
    return hull(x - F(below), x + F(above));
  } else {
    return x;
  }
}

template <Number F>
ASSAY_INLINE Vec2<F> level_extent(const Texture<F>& texture, int level) {
  const Size size = texture.size(level);
  return {F(static_cast<float>(size.width)), F(static_cast<float>(size.height))};
}

/// The level at which the longer of a pixel's two sides spans one texel.
template <Number F>
F level_of_gradients(const Texture<F>& texture, const Vec2<F>& along_x, const Vec2<F>& along_y) {
  const Vec2<F> extent = level_extent(texture, 0);
  const Vec2<F> across = along_x * extent;
  const Vec2<F> down = along_y * extent;
  if constexpr (HasProfile<F>) {
    if (texture.profile() == Profile::nvidia) return nvidia::level_of_sides(across, down);
  }
  const F longer = max(max(dot(across, across), dot(down, down)), F(0x1p-100F));
  // GPUs take the longest component in place of the length, or add the components.
  return with_latitude(F(0.5F) * log2(longer), 0.6F, 0.6F);
}

/// Each lane gets read(n) for the level n that `level` rounds down to. A lane's result does not depend on
/// which levels the other lanes need. `level` is clamped, and NaN counts as 0.
template <Number F>
void at_each_level(const Texture<F>& texture, const F& level, int channels, Vec4<F>& out, const auto& read) {
  const int last = texture.level_count() - 1;
  bool first = true;
  Mask<F> reached(true);
  for (int n = 0; any(reached); ++n) {
    const Mask<F> beyond = n == last ? Mask<F>(false) : level >= F(static_cast<float>(n + 1));
    if (any(reached && !beyond)) {
      const Vec4<F> here = read(n);
      for (int c = 0; c < channels; ++c) out[c] = first ? here[c] : select(reached, here[c], out[c]);
      first = false;
    }
    reached = beyond;
  }
}

/// The level as the sampler takes it: a whole number for the nearest mip filter.
template <Number F>
F filtered_level(const Texture<F>& texture, const F& level) {
  const Filter filter = texture.sampler().mip_filter;
  const auto filtered = [&](const F& taken) {
    return filter == Filter::nearest ? ceil(taken - F(0.5F)) : taken;
  };
  if constexpr (HasProfile<F>) {
    if (texture.profile() == Profile::nvidia) return nvidia::rounded_level(level, filter);
  }
  if constexpr (requires { texture.precision(); }) {
    const float step = 1 / static_cast<float>(1 << texture.precision().mipmap_bits);
    // A whole level has no fraction to round.
    const auto is_whole = floor(level.low) == level.high;
    return filtered(select(Mask<F>(is_whole, is_whole), level, with_latitude(level, step, step)));
  }
  return filtered(level);
}

/// GLSL's textureLod and, with an offset in texels, textureLodOffset. Sets the first `channels` of `out`.
template <Number F>
void sample_mipmapped(const Texture<F>& texture, const Vec2<F>& uv, F level, const Vec2<F>* offset,
                      int channels, Vec4<F>& out) {
  const auto place = [&](int n) { return offset == nullptr ? uv : uv + *offset / level_extent(texture, n); };
  const auto sample = [&](int n) {
    const Vec2<F> at = place(n);
    Vec4<F> color{};
    texture.sample(at.x, at.y, channels, color, n);
    return color;
  };
  const auto with_coarser = [&](int n, Vec4<F> color, const F& weight) {
    if constexpr (HasProfile<F>) {
      using nvidia::trilinear;  // a type that wraps an exact one brings its own
      if (texture.profile() == Profile::nvidia)
        return trilinear(texture, n, place(n), place(n + 1), weight, channels);
    }
    const Vec4<F> coarser = sample(n + 1);
    for (int c = 0; c < channels; ++c) color[c] = mix(color[c], coarser[c], weight);
    if constexpr (requires { texture.precision(); })
      texture.allow_for_two_levels(n, place(n), place(n + 1), channels, color);
    return color;
  };
  const int last = texture.level_count() - 1;
  if (last == 0) {
    out = sample(0);
    return;
  }
  level = filtered_level(texture, level);
  at_each_level(texture, level, channels, out, [&](int n) {
    Vec4<F> color = sample(n);
    const F weight = saturate(level - F(static_cast<float>(n)));
    const Mask<F> blends = weight > F(0.0F);
    if (n == last || !any(blends && level < F(static_cast<float>(n + 1)))) return color;
    const Vec4<F> both = with_coarser(n, color, weight);
    for (int c = 0; c < channels; ++c) color[c] = select(blends, both[c], color[c]);
    return color;
  });
}

/// GLSL's texelFetch, of whole numbers. Outside the image it gives 0, as Direct3D does.
template <Number F>
ASSAY_INLINE void fetch_mipmapped(const Texture<F>& texture, const Vec2<F>& position, const F& level,
                                  int channels, Vec4<F>& out) {
  const Mask<F> nowhere = level < F(0.0F) || level >= F(static_cast<float>(texture.level_count())) ||
                          position.x < F(0.0F) || position.y < F(0.0F);
  const auto fetch = [&](int n, Vec4<F>& color) ASSAY_INLINE_LAMBDA {
    const Vec2<F> extent = level_extent(texture, n);
    const Mask<F> outside = nowhere || position.x >= extent.x || position.y >= extent.y;
    texture.texel(position.x, position.y, channels, color, n);
    for (int c = 0; any(outside) && c < channels; ++c) color[c] = select(outside, F(0.0F), color[c]);
  };
  if (texture.level_count() == 1) return fetch(0, out);
  at_each_level(texture, level, channels, out, [&](int n) {
    Vec4<F> color{};
    fetch(n, color);
    return color;
  });
}

/// GLSL's textureGatherOffset: one channel of the four texels that a bilinear sample of level 0 would blend.
template <Number F>
Vec4<F> gather_texels(const Texture<F>& texture, const Vec2<F>& uv, const Vec2<F>& offset, int channel) {
  Vec2<F> position = uv * level_extent(texture, 0) - F(0.5F);
  if constexpr (HasProfile<F>) {
    if (texture.profile() == Profile::nvidia) position = position + F(nvidia::gather_rounding);
  }
  // GPUs place a sample to 1/256 of a texel.
  const Vec2<F> corner = offset + Vec2<F>{floor(with_latitude(position.x, 0x1p-8F, 0x1p-8F)),
                                          floor(with_latitude(position.y, 0x1p-8F, 0x1p-8F))};
  constexpr Vec2<float> order[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  return make_vec<F, 4>([&](int i) {
    Vec4<F> color;
    texture.texel(corner.x + F(order[i].x), corner.y + F(order[i].y), channel + 1, color);
    return color[channel];
  });
}

}  // namespace assay
