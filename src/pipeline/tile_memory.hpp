// Gets an image's pixels ready just before triangles use them.
#pragma once

#include <span>

#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "pipeline/draw_job.hpp"
#include "pipeline/pending_clear.hpp"

namespace assay {

template <Exact F>
ASSAY_INLINE void fill_strip(std::uint32_t* corner, std::ptrdiff_t stride, Word<F> word) {
  ASSAY_UNROLL
  for (int row = 0; row < strip_height; ++row) {
    for (int x = 0; x < strip_width; x += lanes<F>) LaneAccess<F>::store(word, corner + row * stride + x);
  }
}

ASSAY_INLINE void prefetch_strip(const std::uint32_t* corner, std::ptrdiff_t stride) {
  ASSAY_UNROLL
  for (int row = 0; row < strip_height; ++row) prefetch(corner + row * stride);
}

/// Clears all that is still pending.
template <Exact F>
void finish_clear(Image& image, PendingClear& clear, int threads) {
  const int columns = PendingClear::tiles_along(image.width());
  parallel_for(static_cast<int>(clear.tiles.size()) / columns, threads, [&](int tile_y, int) {
    const Strips* const tiles = &clear.tiles[static_cast<std::size_t>(tile_y) * columns];
    const std::ptrdiff_t stride = image.stride();
    const int across = (image.width() + strip_width - 1) / strip_width;
    const int bottom = std::min((tile_y + 1) * tile_side, image.height());
    for (int plane = 0; plane < info_of(image.format()).words(); ++plane) {
      const Word<F> word = clear.words[plane];
      for (int y = tile_y * tile_side, first = 0; y < bottom;
           y += strip_height, first += tile_strips_across) {
        std::uint32_t* const row = image.row(y, plane);
        for (std::size_t n = 0; n < static_cast<std::size_t>(across); ++n) {
          if ((tiles[n / tile_strips_across] >> (first + n % tile_strips_across) & 1) != 0)
            fill_strip<F>(row + n * strip_width, stride, word);
        }
      }
    }
  });
  clear.tiles.clear();
}

/// The strips that hold these blocks, which are as HitList has them.
ASSAY_INLINE Strips strips_of(std::span<const std::uint32_t> blocks) {
  Strips strips = 0;
  for (const std::uint32_t pixels : blocks) strips |= Strips{1} << (pixels >> 18 & 63);
  return strips;
}

/// One tile of the target.
template <Exact F>
class TileMemory {
 public:
  /// `continues` if this thread's next tile is the one to the right.
  void begin(const DrawJob& job, int tile_x, int tile_y, bool continues) {
    prefetched_ = continues_ && tile_x == tile_x_ + 1 && tile_y == tile_y_ ? ~unready_ : 0;
    continues_ = continues;
    image_ = &job.target;
    clear_ = job.target_clear;
    tile_x_ = tile_x;
    tile_y_ = tile_y;
    unready_ = ~Strips{0};
  }

  /// Clears the strips that these blocks are the first to touch, or else prefetches them, since no hardware
  /// prefetcher follows a tile's short rows.
  ASSAY_INLINE void prepare(std::span<const std::uint32_t> blocks) {
    if (unready_ == 0) return;
    if (const Strips strips = strips_of(blocks) & unready_; strips != 0) prepare_strips(strips);
  }

 private:
  [[gnu::noinline]] void prepare_strips(Strips strips) {
    unready_ &= ~strips;
    Strips uncleared = 0;
    if (Strips* const pending = pending_strips(clear_, *image_, tile_x_, tile_y_)) {
      uncleared = *pending & strips;
      *pending &= ~strips;
    }
    const std::ptrdiff_t stride = image_->stride();
    for (int plane = 0; plane < info_of(image_->format()).words(); ++plane) {
      std::uint32_t* const origin = image_->row(tile_y_ * tile_side, plane) + tile_x_ * tile_side;
      const auto first_of = [&](Strips left) ASSAY_INLINE_LAMBDA {
        return origin + strip_offset(std::countr_zero(left), stride);
      };
      for (Strips left = uncleared; left != 0; left &= left - 1)
        fill_strip<F>(first_of(left), stride, clear_->words[plane]);
      const auto prefetch_each = [&](Strips left, int shift) ASSAY_INLINE_LAMBDA {
        for (; left != 0; left &= left - 1) prefetch_strip(first_of(left) + shift, stride);
      };
      prefetch_each(strips & ~uncleared & ~prefetched_, 0);
      if (continues_) prefetch_each(strips, tile_side);
    }
  }

  Image* image_ = nullptr;
  PendingClear* clear_ = nullptr;
  int tile_x_ = 0;
  int tile_y_ = 0;
  Strips unready_ = 0;
  Strips prefetched_ = 0;  // while drawing the last tile
  bool continues_ = false;
};

}  // namespace assay
