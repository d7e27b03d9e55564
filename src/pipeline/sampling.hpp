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

enum class Lookup : std::uint8_t { texel, nearest, bilinear };

/// A coordinate in texels. Rounded down, it names the first texel to read.
template <Profile profile, Lookup lookup, Exact F>
ASSAY_INLINE F texel_position(F u, float size) {
  if constexpr (lookup == Lookup::nearest) {
    u = profile == Profile::nvidia ? nvidia::nearest_texel(u, size) : u * size;
  } else if constexpr (lookup == Lookup::bilinear) {
    u = profile == Profile::nvidia ? nvidia::bilinear_position(u, size) : fma(u, F(size), F(-0.5F));
  }
  return u;
}

/// The first half of a read, which is the same for every format. It is a loop of its own, because loads that
/// wait for their addresses would leave the CPU little to overlap.
template <Exact F, Lookup lookup>
struct Footprints {
  static constexpr int span = lookup == Lookup::bilinear ? 2 : 1;
  std::array<TexelPlaces<F, span>, most_reads> places;
  std::array<Vec2<F>, most_reads> weights;

  template <Profile profile>
  [[gnu::noinline]] void find(const TextureLevel& shared_level, const F* u, const F* v, std::size_t count) {
    const TextureLevel level = shared_level;  // which stores cannot change
    std::uint32_t scattered = 0;
    for (std::size_t i = 0; i < count; ++i) {
      // Unless the image repeats, a coordinate that is out of bounds is outside it, and is found again below.
      const Vec2<Word<F>> corner = locate<profile>(level, u[i], v[i], level.wrap == Wrap::repeat, weights[i]);
      if (!places[i].find_run(level, corner.x, corner.y)) scattered |= 1U << i;
    }
    if (scattered != 0) copy<profile>(shared_level, u, v, scattered);
  }

 private:
  template <Profile profile>
  ASSAY_INLINE static Vec2<Word<F>> locate(const TextureLevel& level, F u, F v, bool bounded,
                                           Vec2<F>& weight) {
    Vec2<F> at{texel_position<profile, lookup>(u, level.extent.x),
               texel_position<profile, lookup>(v, level.extent.y)};
    if (bounded) at = {bounded_coordinate(at.x), bounded_coordinate(at.y)};
    const Vec2<Word<F>> corner{floor_to_int(at.x), floor_to_int(at.y)};
    if constexpr (span == 2) weight = {at.x - from_int(corner.x), at.y - from_int(corner.y)};
    return corner;
  }

  template <Profile profile>
  [[gnu::noinline]] void copy(const TextureLevel& shared_level, const F* u, const F* v,
                              std::uint32_t chosen) {
    const TextureLevel level = shared_level;
    for (; chosen != 0; chosen &= chosen - 1) {
      const int i = std::countr_zero(chosen);
      if (places[i].copy_inside(level)) continue;
      const Vec2<Word<F>> corner = locate<profile>(level, u[i], v[i], true, weights[i]);
      places[i].copy_wrapped(shared_level, from_int(corner.x), from_int(corner.y));
    }
  }
};

template <Format format, Exact F>
struct Sampling {
  using Texels = Codec<format, F>;

  template <Profile profile, Lookup lookup>
  static void read(const TextureLevel& shared_level, const F* u, const F* v, F* out, std::size_t count,
                   int channels) {
    Footprints<F, lookup> footprints;
    footprints.template find<profile>(shared_level, u, v, count);
    const TextureLevel level = shared_level;  // which stores cannot change
    for (std::size_t i = 0; i < count; ++i) {
      const auto square = footprints.places[i].template load<Texels::words>(level);
      Channels color{out + i, count};
      if constexpr (lookup == Lookup::bilinear) {
        filter<profile>(square, footprints.weights[i].x, footprints.weights[i].y, channels, color);
      } else if constexpr (profile == Profile::nvidia) {
        nvidia::TextureUnit<format, F>::fetch(square[0], channels, color);
      } else {
        Texels::decode(square[0], channels, color);
      }
    }
  }

 private:
  using Square = TexelSquare<F, Texels::words, 2>;

  /// One vector's place among the results.
  struct Channels {
    F* first;
    std::size_t stride;
    ASSAY_INLINE F& operator[](int channel) const { return first[channel * stride]; }
  };

  /// Passes that sample along a row or a column of texel centres need only half of the square.
  template <Profile profile>
  ASSAY_INLINE static void filter(const Square& square, F across, F down, int channels, Channels& out) {
    if constexpr (profile == Profile::nvidia) {
      nvidia::TextureUnit<format, F>::filter(square, across, down, channels, out);
    } else if (all(down == 0.0F)) {
      lerp<true, false>(square, across, down, channels, out);
    } else if (all(across == 0.0F)) {
      lerp<false, true>(square, across, down, channels, out);
    } else if (is_flat(square)) {
      lerp<false, false>(square, across, down, channels, out);
    } else {
      lerp<true, true>(square, across, down, channels, out);
    }
  }

  /// As most of a mask or of a dark sky is.
  ASSAY_INLINE static bool is_flat(const Square& square) {
    Word<F> differences = 0U;
    ASSAY_UNROLL
    for (int i = Texels::words; i < 4 * Texels::words; ++i) {
      differences =
          differences | (square[i / Texels::words][i % Texels::words] ^ square[0][i % Texels::words]);
    }
    return all(differences == 0U);
  }

  template <bool two_columns, bool two_rows>
  ASSAY_INLINE static void lerp(const Square& square, F across, F down, int channels, Channels& out) {
    Texels::each_channel(channels, out, [&]<int channel>() ASSAY_INLINE_LAMBDA {
      if constexpr (channel == 3 && two_rows && two_columns && Texels::words == 1 &&
                    Texels::info.channels == 4) {
        // Most textures are opaque.
        const Word<F> common = square[0][0] & square[1][0] & square[2][0] & square[3][0];
        if (all(common >= ~0U << Texels::info.first_bit(3))) return F(1.0F);
      }
      const auto at = [&](int corner)
                          ASSAY_INLINE_LAMBDA { return Texels::template unpack<channel>(square[corner]); };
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
  const auto repeat_mask = [&](std::uint32_t side) { return std::has_single_bit(side) ? side - 1 : ~0U; };
  TextureLevel level{image.row(0),
                     image.plane_stride(),
                     static_cast<std::uint32_t>(image.stride()),
                     image.size(),
                     extent,
                     {repeat_mask(image.width()), repeat_mask(image.height())},
                     info_of(image.format()).words(),
                     sampler.wrap};
  with_format(image.format(), [&]<Format format>() {
    const Color& color = sampler.border;
    const auto words = Codec<format, float>::encode({color[0], color[1], color[2], color[3]});
    std::ranges::copy(words, level.border.begin());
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
      texel = Reads::template read<chosen, Lookup::texel>;
      sample = Reads::template read<chosen, Lookup::bilinear>;
      if (sampler.filter == Filter::nearest) sample = Reads::template read<chosen, Lookup::nearest>;
    };
    if (profile == Profile::nvidia) return choose.template operator()<Profile::nvidia>();
    choose.template operator()<Profile::ideal>();
  });
  levels.reserve(images.size());
  for (const Image* image : images) levels.push_back(texture_level(*image, sampler));
  return {std::move(levels), sampler, images.front()->format(), profile, sample, texel};
}

}  // namespace assay
