// Nearest and bilinear filtering of one mip level, for each format and profile.
#pragma once

#include <span>

#include "image/codec.hpp"
#include "pipeline/nvidia/texture_unit.hpp"
#include "pipeline/texel_fetch.hpp"

namespace assay {

/// a + t·(b - a), which is exact between equal texels.
template <Exact F>
ASSAY_INLINE F lerp_texels(F a, F b, F t) {
  return fma(t, b - a, a);
}

/// The same bilinear sample where that is finite. Otherwise a texel of weight 0 has no say, and an
/// infinite one gives infinity instead of NaN.
template <Exact F>
[[gnu::noinline]] F careful_bilinear(F top_left, F top_right, F bottom_left, F bottom_right, F across,
                                     F down) {
  const auto lerp = [](F a, F b, F t) {
    const F usual = lerp_texels(a, b, t);
    return select(abs(usual) < infinity, usual, select(t == 0.0F, a, a * (1.0F - t) + b * t));
  };
  return lerp(lerp(top_left, top_right, across), lerp(bottom_left, bottom_right, across), down);
}

template <Format format, Exact F>
struct Sampling {
  using Texels = Codec<format, F>;

  template <Profile profile>
  static void texel(const TextureLevel& level, F x, F y, int channels, Vec4<F>& out) {
    using Square = TexelSquare<F, Texels::words, 1>;
    Square square;
    if (!square.load_run(level, x, y))
      square = Square::gathered(level, bounded_coordinate(x), bounded_coordinate(y));
    if constexpr (profile == Profile::nvidia) {
      nvidia::TextureUnit<format, F>::fetch(square.texels[0], channels, out);
    } else {
      Texels::decode(square.texels[0], channels, out);
    }
  }

  template <Profile profile>
  static void nearest(const TextureLevel& level, F u, F v, int channels, Vec4<F>& out) {
    const auto index = [](F coordinate, float size) ASSAY_INLINE_LAMBDA {
      return profile == Profile::nvidia ? nvidia::nearest_texel(coordinate, size) : floor(coordinate * size);
    };
    texel<profile>(level, index(u, level.extent.x), index(v, level.extent.y), channels, out);
  }

  template <Profile profile>
  static void bilinear(const TextureLevel& level, F u, F v, int channels, Vec4<F>& out) {
    const auto position = [](F coordinate, float size) ASSAY_INLINE_LAMBDA {
      return profile == Profile::nvidia ? nvidia::bilinear_position(coordinate, size)
                                        : fma(coordinate, F(size), F(-0.5F));
    };
    F x = position(u, level.extent.x);
    F y = position(v, level.extent.y);
    using Square = TexelSquare<F, Texels::words, 2>;
    Square square;
    if (!square.load_run(level, floor(x), floor(y))) {
      x = bounded_coordinate(x);
      y = bounded_coordinate(y);
      square = Square::gathered(level, floor(x), floor(y));
    }
    if constexpr (profile == Profile::nvidia) {
      nvidia::TextureUnit<format, F>::filter(square.texels, x - floor(x), y - floor(y), channels, out);
    } else {
      filter(square, x - floor(x), y - floor(y), channels, out);
    }
  }

 private:
  ASSAY_INLINE static void filter(const TexelSquare<F, Texels::words, 2>& square, F across, F down,
                                  int channels, Vec4<F>& out) {
    // Passes that sample along a row or a column of texel centres need only half of the square.
    const bool two_columns = !all(across == 0.0F);
    const bool two_rows = !all(down == 0.0F);
    Texels::each_channel(channels, out, [&]<int channel>() ASSAY_INLINE_LAMBDA {
      const auto at = [&](int corner) ASSAY_INLINE_LAMBDA {
        return Texels::template unpack<channel>(square.texels[corner]);
      };
      const auto along_row = [&](int left) ASSAY_INLINE_LAMBDA {
        return two_columns ? lerp_texels(at(left), at(left + 1), across) : at(left);
      };
      F value = along_row(0);
      if (two_rows) value = lerp_texels(value, along_row(2), down);
      if constexpr (is_float(format)) {
        if (!all(abs(value) < infinity)) [[unlikely]]
          value = careful_bilinear(at(0), at(1), at(2), at(3), across, down);
        value = value + 0.0F;  // or a skipped lerp would show, as -0
      }
      return Texels::template normalised<channel>(value);
    });
  }
};

inline TextureLevel texture_level(const Image& image, const Sampler& sampler) {
  const Vec2<float> extent{static_cast<float>(image.width()), static_cast<float>(image.height())};
  TextureLevel level{
      image.row(0), image.plane_stride(), static_cast<std::uint32_t>(image.stride()), image.size(),
      extent,       sampler.wrap};
  with_format(image.format(), [&]<Format format>() {
    const Color& color = sampler.border;
    const auto words = Codec<format, float>::encode({color[0], color[1], color[2], color[3]});
    std::copy(words.begin(), words.end(), level.border.begin());
  });
  return level;
}

/// The images must outlive the texture, and have one format.
template <Exact F>
Texture<F> make_texture(std::span<const Image* const> images, const Sampler& sampler, Profile profile) {
  std::vector<TextureLevel> levels;
  typename Texture<F>::Read sample = nullptr;
  typename Texture<F>::Read texel = nullptr;
  with_format(images.front()->format(), [&]<Format format>() {
    using Reads = Sampling<format, F>;
    const auto choose = [&]<Profile chosen>() {
      texel = Reads::template texel<chosen>;
      sample = sampler.filter == Filter::nearest ? Reads::template nearest<chosen>
                                                 : Reads::template bilinear<chosen>;
    };
    if (profile == Profile::nvidia) return choose.template operator()<Profile::nvidia>();
    choose.template operator()<Profile::ideal>();
  });
  levels.reserve(images.size());
  for (const Image* image : images) levels.push_back(texture_level(*image, sampler));
  return {std::move(levels), sampler, images.front()->format(), profile, sample, texel};
}

}  // namespace assay
