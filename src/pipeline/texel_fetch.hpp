// Which texels a coordinate names, and the cheapest way to load them. Filtering is sampling.hpp's.
#pragma once

#include <algorithm>
#include <bit>

#include "base/prefetch.hpp"
#include "pipeline/texture.hpp"

namespace assay {

/// Texel coordinates are held to this range, in which wrapping them as floats is exact.
template <Exact F>
ASSAY_INLINE F bounded_coordinate(F x) {
  return smaller(larger(x, F(-0x1p22F)), F(0x1p22F));
}

/// A whole texel coordinate, within about ±2^22, brought into 0 to size - 1. `border` clamps.
template <Exact F>
ASSAY_INLINE F wrap_coordinate(F x, float size, Wrap wrap) {
  if (wrap == Wrap::clamp || wrap == Wrap::border) return smaller(larger(x, F(0.0F)), F(size - 1));
  const float period = wrap == Wrap::mirror ? 2 * size : size;
  const F phase = x - floor((x + 0.5F) / period) * period;
  return wrap == Wrap::mirror ? smaller(phase, (period - 1) - phase) : phase;
}

/// The span × span texels from a corner, row by row, each as the `words` words of its format.
template <Exact F, int words, int span>
using TexelSquare = std::array<std::array<Word<F>, words>, span * span>;

/// Where one vector's squares of texels are, whatever their format.
template <Exact F, int span>
class TexelPlaces {
 public:
  /// Succeeds if all lanes' texels lie in one short run of a row, as they do across most of a full-screen
  /// pass. Otherwise `copy_inside` must follow. Coordinates are whole, and bounded if the image repeats.
  ASSAY_INLINE bool find_run(const TextureLevel& level, Word<F> column, Word<F> row) {
    if (level.wrap == Wrap::repeat) {
      column = column & level.repeat_mask.x;
      row = row & level.repeat_mask.y;
    }
    const Word<F> index = row * level.stride + column;
    first_ = first_lane(index);
    offsets_ = index - first_lane(index);
    form_ =
        (lanes<F> < 16 || span == 1) && all(offsets_ == Access::lane_index()) ? Form::in_order : Form::near;
    if (all(inside(level, column, row) && offsets_ < 2U * lanes<F> - (span - 1))) return true;
    column_ = column;
    row_ = row;
    return false;
  }

  /// Succeeds if all the texels are in the image. Otherwise `copy_wrapped` must follow.
  ASSAY_INLINE bool copy_inside(const TextureLevel& level) {
    form_ = Form::copied;
    if (copy_patch(level)) return true;
    if (!all(inside(level, column_, row_))) return false;
    gather_all(level);
    return true;
  }

  /// One of the two, as is needed.
  [[gnu::noinline]] void copy(const TextureLevel& level, F x, F y) {
    if (!copy_inside(level)) copy_wrapped(level, x, y);
  }

  /// Takes the texels from anywhere. Coordinates are whole and bounded.
  [[gnu::noinline]] void copy_wrapped(const TextureLevel& level, F x, F y) {
    std::array<Word<F>, span> columns;
    std::array<Word<F>, span> rows;
    std::array<Mask<F>, span> column_inside;
    std::array<Mask<F>, span> row_inside;
    ASSAY_UNROLL
    for (int i = 0; i < span; ++i) {
      const F column = wrap_coordinate(x + static_cast<float>(i), level.extent.x, level.wrap);
      const F row = wrap_coordinate(y + static_cast<float>(i), level.extent.y, level.wrap);
      column_inside[i] = column == x + static_cast<float>(i);
      row_inside[i] = row == y + static_cast<float>(i);
      columns[i] = round_to_int(column);
      rows[i] = round_to_int(row) * level.stride;
    }
    // Along the sides of a full-screen pass, a row's texels are still close together.
    for (int plane = 0; plane < level.planes; ++plane) {
      ASSAY_UNROLL
      for (int i = 0; i < span * span; ++i) {
        const Word<F> index = rows[i / span] + columns[i % span];
        const Word<F> offset = index - first_lane(index);
        const Word<F> word = all(offset < 2U * lanes<F>)
                                 ? gather_near(row_of(level, plane, 0) + first_lane(index), offset)
                                 : gather(row_of(level, plane, 0), index);
        copies_[plane][i] =
            level.wrap == Wrap::border
                ? select(column_inside[i % span] && row_inside[i / span], word, Word<F>(level.border[plane]))
                : word;
      }
    }
  }

  template <int words>
  [[nodiscard]] ASSAY_INLINE TexelSquare<F, words, span> load(const TextureLevel& level) const {
    TexelSquare<F, words, span> square;
    const auto each = [&](const auto& word) ASSAY_INLINE_LAMBDA {
      ASSAY_UNROLL
      for (int i = 0; i < span * span * words; ++i)
        square[i % (span * span)][i / (span * span)] = word(i / (span * span), i % span, i / span % span);
    };
    if (form_ == Form::copied) {
      each([&](int plane, int dx, int dy) ASSAY_INLINE_LAMBDA { return copies_[plane][dy * span + dx]; });
      return square;
    }
    ASSAY_UNROLL
    for (int plane = 0; plane < words; ++plane) prefetch_ahead(row_of(level, plane, span - 1) + first_);
    if ((lanes<F> < 16 || span == 1) && form_ == Form::in_order) {
      each([&](int plane, int dx, int dy)
               ASSAY_INLINE_LAMBDA { return Access::load(row_of(level, plane, dy) + first_ + dx); });
    } else {
      each([&](int plane, int dx, int dy) ASSAY_INLINE_LAMBDA {
        return gather_near(row_of(level, plane, dy) + first_, offsets_ + static_cast<std::uint32_t>(dx));
      });
    }
    return square;
  }

 private:
  using Access = LaneAccess<F>;
  enum class Form : std::uint8_t { in_order, near, copied };

  ASSAY_INLINE static const std::uint32_t* row_of(const TextureLevel& level, int plane, int dy) {
    return level.words + plane * level.plane_stride + std::size_t{level.stride} * dy;
  }

  /// The whole square is in the image.
  ASSAY_INLINE static Mask<F> inside(const TextureLevel& level, Word<F> column, Word<F> row) {
    const auto room = [](int side) ASSAY_INLINE_LAMBDA {
      return static_cast<std::uint32_t>(span > 2 ? std::max(side - (span - 1), 0) : side - (span - 1));
    };
    return column < room(level.size.width) && row < room(level.size.height);
  }

  /// A magnified texture: all lanes' texels lie in 4 columns of as many rows as two vectors hold, round those
  /// of a square block's inner pixel.
  ASSAY_INLINE bool copy_patch(const TextureLevel& level) {
    constexpr int rows = lanes<F> / 2;
    if constexpr (rows >= 4) {
      if (level.size.width < 4 || level.size.height < rows) return false;
      const auto start = [](const Word<F>& places, int length, int side) ASSAY_INLINE_LAMBDA {
        const auto inner = lane_of<std::int32_t>(places, 5);
        const int before = (length + 1 - span) / 2;
        return static_cast<std::uint32_t>(std::min(std::max(inner, before) - before, side - length));
      };
      const std::uint32_t left = start(column_, 4, level.size.width);
      const std::uint32_t top = start(row_, rows, level.size.height);
      const Word<F> column = column_ - left;
      const Word<F> row = row_ - top;
      if (!all(column < 5U - span && row < rows + 1U - span)) return false;
      const Word<F> index = (row << 2) + column;
      for (int plane = 0; plane < level.planes; ++plane) {
        const std::uint32_t* corner = row_of(level, plane, 0) + (top * level.stride + left);
        const Word<F> upper = Access::load_block(corner, level.stride);
        const Word<F> lower = Access::load_block(corner + std::size_t{rows / 2} * level.stride, level.stride);
        ASSAY_UNROLL
        for (std::uint32_t i = 0; i < span * span; ++i)
          copies_[plane][i] = permute_two(upper, lower, index + (i / span * 4 + i % span));
      }
      return true;
    }
    return false;
  }

  ASSAY_INLINE void gather_all(const TextureLevel& level) {
    const Word<F> index = offsets_ + first_;
    for (int plane = 0; plane < level.planes; ++plane) {
      std::array<Word<F>, span * span>& out = copies_[plane];
      // A distorted pass still walks along its rows.
      for (const int lane : {0, lanes<F> - 1}) {
        const std::uint32_t start = first_ + lane_of<std::uint32_t>(offsets_, lane);
        prefetch_ahead(row_of(level, plane, span - 1) + start);
      }
      ASSAY_UNROLL
      for (int dy = 0; dy < span; ++dy) {
        if constexpr (span > 1)
          gather_pairs(row_of(level, plane, dy), index, out[dy * span], out[dy * span + 1]);
        if constexpr (span != 2)
          out[dy * span + span - 1] = gather(row_of(level, plane, dy) + span - 1, index);
      }
    }
  }

  Word<F> offsets_;  // from word first_
  Word<F> column_;   // these two only for `copy_inside`
  Word<F> row_;
  std::uint32_t first_;
  Form form_;
  std::array<std::array<Word<F>, span * span>, 4> copies_;  // for each plane
};

/// For one vector of whole coordinates, which need not be bounded.
template <int words, int span, Exact F>
ASSAY_INLINE TexelSquare<F, words, span> load_square(const TextureLevel& level, F x, F y) {
  TexelPlaces<F, span> places;
  x = bounded_coordinate(x);
  y = bounded_coordinate(y);
  if (!places.find_run(level, round_to_int(x), round_to_int(y))) places.copy(level, x, y);
  return places.template load<words>(level);
}

}  // namespace assay
