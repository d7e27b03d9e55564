// Which texels a coordinate names, and the cheapest way to load them. Filtering is sampling.hpp's.
#pragma once

#include <algorithm>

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
struct TexelSquare {
  using Access = LaneAccess<F>;
  std::array<std::array<Word<F>, words>, span * span> texels;

  /// Loads them if all lanes' texels lie in one short run of an inner row, as they do across most of a
  /// full-screen pass. Coordinates are whole, and need not be bounded.
  ASSAY_INLINE bool load_run(const TextureLevel& level, F x, F y) {
    const Word<F> column = round_to_int(x);
    const Word<F> row = round_to_int(y);
    const std::uint32_t left = first_lane(column);
    const std::uint32_t top = first_lane(row);
    // Row and column 0 are left out, because some CPUs convert NaN to 0.
    if (left - 1 >= static_cast<std::uint32_t>(level.size.width - 1)) return false;
    if (top - 1 >= static_cast<std::uint32_t>(level.size.height) ||
        top + span > static_cast<std::uint32_t>(level.size.height))
      return false;
    const std::uint32_t* run = level.words + (top * level.stride + left);
    const std::uint32_t room = level.size.width - left;
    const Word<F> offset = column - left;
    const Word<F> other_row = row ^ top;

    if (room >= lanes<F> + span - 1 && all(((offset ^ Access::lane_index()) | other_row) == 0U)) {
      each([&](int plane, int dx, int dy) ASSAY_INLINE_LAMBDA {
        return Access::load(run + plane * level.plane_stride + dy * level.stride + dx);
      });
      return true;
    }
    if (room < span ||
        !all(offset < std::min<std::uint32_t>(room, 2 * lanes<F>) - (span - 1) && other_row == 0U))
      return false;
    each([&](int plane, int dx, int dy) ASSAY_INLINE_LAMBDA {
      return gather_near(run + plane * level.plane_stride + dy * level.stride,
                         offset + static_cast<std::uint32_t>(dx));
    });
    return true;
  }

  /// Loads them from anywhere. Coordinates are whole and bounded.
  [[gnu::noinline]] static TexelSquare gathered(const TextureLevel& level, F x, F y) {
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
    TexelSquare square;
    square.each([&](int plane, int dx, int dy) ASSAY_INLINE_LAMBDA {
      const Word<F> word = gather(level.words + plane * level.plane_stride, rows[dy] + columns[dx]);
      if (level.wrap != Wrap::border) return word;
      return select(column_inside[dx] && row_inside[dy], word, Word<F>(level.border[plane]));
    });
    return square;
  }

 private:
  ASSAY_INLINE void each(const auto& load) {
    ASSAY_UNROLL
    for (int i = 0; i < span * span * words; ++i) {
      texels[i % (span * span)][i / (span * span)] = load(i / (span * span), i % span, i / span % span);
    }
  }
};

}  // namespace assay
