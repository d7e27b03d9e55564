// A bound texture, as shaders on the exact number types see it. sampling.hpp makes one.
#pragma once

#include <array>
#include <vector>

#include "frame/state.hpp"
#include "number/vec.hpp"

namespace assay {

/// One mip level, with its sampler.
struct TextureLevel {
  const std::uint32_t* words = nullptr;
  std::ptrdiff_t plane_stride = 0;
  std::uint32_t stride = 0;
  Size size;
  Vec2<float> extent{};  // the size again
  /// Repeats a coordinate where the side is a power of two. Otherwise all ones.
  Vec2<std::uint32_t> repeat_mask{};
  int planes = 1;
  Wrap wrap = Wrap::clamp;
  std::array<std::uint32_t, 4> border{};  // in the image's format
};

/// The most vectors that one call can sample.
inline constexpr int most_reads = wide_parts;

template <class F>
class Texture {
 public:
  /// A call costs less than a switch on format, filter and profile in every shader would.
  using Read = void (*)(const TextureLevel& level, const F* x, const F* y, F* out, std::size_t count,
                        int channels);

  Texture(std::vector<TextureLevel> levels, const Sampler& sampler, Format format, Profile profile,
          Read read_sample, Read read_texel)
      : levels_(std::move(levels)),
        sampler_(sampler),
        format_(format),
        profile_(profile),
        sample_(read_sample),
        texel_(read_texel) {}

  /// Filters one level, and sets at least the first `channels` of `out`. Any coordinate is safe; NaN
  /// counts as far to the left or top.
  ASSAY_INLINE void sample(const F& u, const F& v, int channels, Vec4<F>& out, int level = 0) const {
    sample_(levels_[level], &u, &v, &out.x, 1, channels);
  }
  /// Takes whole numbers, and wraps them as the sampler says.
  ASSAY_INLINE void texel(const F& x, const F& y, int channels, Vec4<F>& out, int level = 0) const {
    texel_(levels_[level], &x, &y, &out.x, 1, channels);
  }

  // The same for `count` vectors. Channel c of vector i goes to out[c * count + i], and `out` has room for
  // all four.
  ASSAY_INLINE void sample_each(const F* u, const F* v, F* out, std::size_t count, int channels,
                                int level) const {
    sample_(levels_[level], u, v, out, count, channels);
  }
  ASSAY_INLINE void texel_each(const F* x, const F* y, F* out, std::size_t count, int channels,
                               int level) const {
    texel_(levels_[level], x, y, out, count, channels);
  }

  [[nodiscard]] Size size(int level = 0) const { return levels_[level].size; }
  [[nodiscard]] int level_count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const Sampler& sampler() const { return sampler_; }
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] Profile profile() const { return profile_; }

 private:
  std::vector<TextureLevel> levels_;
  Sampler sampler_;
  Format format_;
  Profile profile_;
  Read sample_;
  Read texel_;
};

}  // namespace assay
