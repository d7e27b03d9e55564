// Which of a chunk's triangles may touch a tile. Each row and each column of tiles has a bit for every
// triangle, so the memory is bounded however large the triangles are, and their order is kept for free.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace assay {

inline constexpr int tile_shift = 6;
inline constexpr int tile_side = 1 << tile_shift;

/// Inclusive bounds, in pixels.
struct PixelBounds {
  std::int16_t left;
  std::int16_t top;
  std::int16_t right;
  std::int16_t bottom;

  void include(const PixelBounds& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
};

class TileBins {
 public:
  /// Each item has `bounds`.
  template <class Item>
  void fill(const std::vector<Item>& items) {
    columns_ = rows_ = 0;
    if (items.empty()) return;
    PixelBounds whole = items.front().bounds;
    for (const Item& item : items) whole.include(item.bounds);
    left_ = whole.left >> tile_shift;
    top_ = whole.top >> tile_shift;
    columns_ = (whole.right >> tile_shift) - left_ + 1;
    rows_ = (whole.bottom >> tile_shift) - top_ + 1;
    words_ = (items.size() + 63) / 64;
    bits_.assign((columns_ + rows_) * words_, 0);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto mark = [&](int first_pixel, int last_pixel, int offset) {
        for (int line = first_pixel >> tile_shift; line <= last_pixel >> tile_shift; ++line) {
          bits_[(line + offset) * words_ + i / 64] |= std::uint64_t{1} << (i % 64);
        }
      };
      mark(items[i].bounds.left, items[i].bounds.right, -left_);
      mark(items[i].bounds.top, items[i].bounds.bottom, columns_ - top_);
    }
  }

  /// Calls visit(index), in rising order, for the items whose bounds reach the tile.
  void each_in_tile(int tile_x, int tile_y, const auto& visit) const {
    const int column = tile_x - left_;
    const int row = tile_y - top_;
    if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return;
    for (std::size_t word = 0; word < words_; ++word) {
      std::uint64_t both = bits_[column * words_ + word] & bits_[(columns_ + row) * words_ + word];
      for (; both != 0; both &= both - 1) visit(word * 64 + std::countr_zero(both));
    }
  }

 private:
  std::vector<std::uint64_t> bits_;  // the columns', then the rows'
  std::size_t words_ = 0;            // for each
  int left_ = 0;                     // in tiles
  int top_ = 0;
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace assay
