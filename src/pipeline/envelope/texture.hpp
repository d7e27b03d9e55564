// A texture as shaders over Interval see it: an envelope, sampled anywhere in a range of coordinates.
#pragma once

#include <mutex>
#include <vector>

#include "number/interval.hpp"
#include "pipeline/envelope/envelope.hpp"
#include "pipeline/envelope/precision.hpp"
#include "pipeline/texture.hpp"

namespace assay {

/// GPUs interpolate it across a triangle that covers the target.
ASSAY_INLINE Vec2<Interval> target_uv(const Vec2<Interval>& coord, const Vec2<Interval>& inverse_size) {
  return {widen(coord.x * inverse_size.x, 2 * ulp), widen(coord.y * inverse_size.y, 2 * ulp)};
}

template <>
class Texture<Interval> {
 public:
  /// The envelopes must outlive the texture, and have one format.
  Texture(const std::vector<const Envelope*>& levels, const Sampler& sampler, const Precision& precision);

  void sample(const Interval& u, const Interval& v, int channels, Vec4<Interval>& out, int level = 0) const;
  /// The hull of every texel in the ranges; for long ranges, of the whole level.
  void texel(const Interval& x, const Interval& y, int channels, Vec4<Interval>& out, int level = 0) const;
  /// `color` mixes a sample of `level` at `fine` with one of the next level at `coarse`. A GPU may filter
  /// both at once, and then rounds each texel's whole weight to sub-texels, however small its level's share.
  template <class F>
  void allow_for_two_levels(int level, const Vec2<F>& fine, const Vec2<F>& coarse, int channels,
                            Vec4<F>& color) const {
    if (sampler_.filter == Filter::nearest) return;
    const Vec4<Interval> first = taps(fine.x, fine.y, channels, level);
    const Vec4<Interval> second = taps(coarse.x, coarse.y, channels, level + 1);
    // Three of a level's four weights are rounded.
    const float moved = 1.5F / static_cast<float>(1 << precision_.subtexel_bits);
    for (int c = 0; c < channels; ++c) {
      const Native spreads = (first[c].high - first[c].low) + (second[c].high - second[c].low);
      const Interval mixed = color[c];
      color[c] = confine(widen(mixed, spreads * moved), hull(mixed, hull(first[c], second[c])));
    }
  }

  [[nodiscard]] Size size(int level = 0) const { return levels_[level].low.size; }
  [[nodiscard]] int level_count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const Sampler& sampler() const { return sampler_; }
  [[nodiscard]] const Precision& precision() const { return precision_; }

 private:
  struct Whole {
    std::once_flag once;
    Vec4<Interval> hull;
  };
  struct Level {
    TextureLevel low, high;
    std::shared_ptr<Whole> whole;
    [[nodiscard]] bool is_exact() const { return low.words == high.words; }
  };
  struct Axis;
  template <Format format>
  struct Reader;
  /// What a square of texels holds, in every lane.
  enum class Content : std::uint8_t { one_point, points, ranges };
  /// The lows and the highs of a square, row by row. Only `ranges` have highs, and `one_point` has one low.
  using Square = std::array<std::array<Vec4<Native>, 9>, 2>;
  using LoadSquare = Content (*)(const Level& level, Native x, Native y, int channels, Square& square);
  using LoadTexel = void (*)(const Level& level, Native x, Native y, int channels, Vec4<Interval>& out);

  [[nodiscard]] Vec4<Interval> hull_of_texels(const Level& level, Native x, Native y, Vec2<Native> further,
                                              int channels) const;
  /// The hull of the texels that a linear filter may read.
  [[nodiscard]] Vec4<Interval> taps(const Interval& u, const Interval& v, int channels, int level) const;
  [[nodiscard]] Vec4<Interval> taps(const Axis& x, const Axis& y, int channels, int level) const;
  [[nodiscard]] const Vec4<Interval>& hull_of_level(const Level& level) const;
  template <int span>
  void filter_level(const Level& level, const Axis& x, const Axis& y, int channels,
                    Vec4<Interval>& out) const;
  template <int span, bool exact>
  void filter(const Square& texels, const Axis& x, const Axis& y, int channels, Vec4<Interval>& out) const;
  [[nodiscard]] Interval with_filter_error(const Interval& value, const Interval& taps, Native twist,
                                           int channel, const Axis& x, const Axis& y) const;

  std::vector<Level> levels_;
  Sampler sampler_;
  Precision precision_;
  const FormatInfo* info_;
  LoadTexel load_texel_ = nullptr;
  std::array<LoadSquare, 2> load_square_{};  // for spans of 2 and 3
};

}  // namespace assay
