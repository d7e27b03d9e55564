// Which of a chunk's triangles may touch a tile. Each row and each column of tiles has a bit for every
// triangle, so the memory is bounded however large the triangles are, and their order is kept for free.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "number/scalar.hpp"

namespace assay {

inline constexpr int tile_shift = 6;
inline constexpr int tile_side = 1 << tile_shift;

/// Inclusive, in whole pixels.
template <class T>
struct Bounds {
  T left;
  T top;
  T right;
  T bottom;

  void include(const Bounds& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
};
using PixelBounds = Bounds<std::int16_t>;

class TileBins {
 public:
  /// Makes room for `count` items within `whole`.
  void reset(const Bounds<int>& whole, std::size_t count) {
    constexpr std::size_t widest_vector = 16;
    words_ = ((count + word_bits - 1) / word_bits + widest_vector - 1) / widest_vector * widest_vector;
    columns_.reset(whole.left, whole.right, words_);
    rows_.reset(whole.top, whole.bottom, words_);
  }

  /// The items from `first`, a multiple of the lanes.
  template <Exact F>
  ASSAY_INLINE void add(std::size_t first, const Bounds<F>& bounds, Mask<F> present) {
    if (!any(present)) return;
    columns_.mark(first, select(present, bounds.left, F(infinity)),
                  select(present, bounds.right, F(-infinity)), words_);
    rows_.mark(first, select(present, bounds.top, F(infinity)), select(present, bounds.bottom, F(-infinity)),
               words_);
  }

  /// Each item has `bounds`.
  template <class Item>
  void fill(const std::vector<Item>& items) {
    PixelBounds whole = items.empty() ? PixelBounds{} : items.front().bounds;
    for (const Item& item : items) whole.include(item.bounds);
    reset({whole.left, whole.top, whole.right, whole.bottom}, items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto [left, top, right, bottom] = items[i].bounds;
      add<float>(i, {from_int(left), from_int(top), from_int(right), from_int(bottom)}, true);
    }
  }

  /// Calls visit(n, bits), in rising order, for each vector n that has items whose bounds reach the tile.
  template <Exact F>
  ASSAY_INLINE void each_vector_in_tile(int tile_x, int tile_y, const auto& visit) const {
    if (!columns_.uses(tile_x) || !rows_.uses(tile_y)) return;
    const std::uint32_t* column = columns_.line(tile_x, words_);
    const std::uint32_t* row = rows_.line(tile_y, words_);
    constexpr std::uint32_t all_lanes = (1U << lanes<F>)-1;
    for (std::size_t start = 0, end = words_; start < end; start += lanes<F>) {
      std::uint32_t used =
          mask_bits((LaneAccess<F>::load(column + start) & LaneAccess<F>::load(row + start)) != 0U);
      for (; used != 0; used &= used - 1) {
        const std::size_t word = start + std::countr_zero(used);
        for (std::uint32_t both = column[word] & row[word]; both != 0;) {
          const int first = std::countr_zero(both) & -lanes<F>;
          visit((word * word_bits + first) / lanes<F>, (both >> first) & all_lanes);
          both &= ~(all_lanes << first);
        }
      }
    }
  }

  void each_in_tile(int tile_x, int tile_y, const auto& visit) const {
    each_vector_in_tile<float>(tile_x, tile_y, [&](std::size_t index, std::uint32_t) { visit(index); });
  }

 private:
  static constexpr std::size_t word_bits = 32;

  /// The rows of tiles, or the columns.
  class Lines {
   public:
    void reset(int first_pixel, int last_pixel, std::size_t words) {
      origin_ = last_used_ = first_pixel >> tile_shift;
      first_used_ = (last_pixel >> tile_shift) + 1;
      bits_.assign((first_used_ - origin_) * words, 0);
    }

    template <Exact F>
    ASSAY_INLINE void mark(std::size_t item, F low, F high, std::size_t words) {
      const int first = static_cast<int>(least_lane(low)) >> tile_shift;
      const int last = static_cast<int>(-least_lane(-high)) >> tile_shift;
      first_used_ = std::min(first_used_, first);
      last_used_ = std::max(last_used_, last);
      std::uint32_t* word = &bits_[(first - origin_) * words + item / word_bits];
      F start = static_cast<float>(first * tile_side);
      for (int tile = first; tile <= last; ++tile) {
        const F next = start + static_cast<float>(tile_side);
        word[(tile - first) * words] |= mask_bits(low < next && high >= start) << (item % word_bits);
        start = next;
      }
    }

    [[nodiscard]] bool uses(int tile) const { return tile >= first_used_ && tile <= last_used_; }
    [[nodiscard]] const std::uint32_t* line(int tile, std::size_t words) const {
      return bits_.data() + (tile - origin_) * words;
    }

   private:
    std::vector<std::uint32_t> bits_;
    int origin_ = 0;
    int first_used_ = 1;
    int last_used_ = 0;
  };

  Lines columns_;
  Lines rows_;
  std::size_t words_ = 0;  // in each line
};

}  // namespace assay
