// One tile of the depth buffer, copied out block by block while its triangles are tested.
#pragma once

#include "pipeline/hit_list.hpp"
#include "pipeline/tile_memory.hpp"
#include "pipeline/triangle_list.hpp"

namespace assay {

template <Exact F>
class TileDepth {
 public:
  /// Without `kept`, nothing will read the image again.
  void begin(const DrawJob& job, bool kept, int tile_x, int tile_y) {
    image_ = job.depth;
    writes_ = job.draw.depth_write;
    stores_ = writes_ && kept;
    pending_ = pending_strips(job.depth_clear, *image_, tile_x, tile_y);
    if (pending_ != nullptr) clear_word_ = job.depth_clear->words[0];
    origin_ = image_->row(tile_y * tile_side) + tile_x * tile_side;
    held_ = 0;
  }

  /// Takes from each hit the pixels that fail the test.
  [[gnu::noinline]] void keep_nearer(HitList<F>& hits, const TriangleList<F>& triangles) {
    fetch(strips_of(std::span(hits.pixels.data(), hits.size)) & ~held_);
    const bool writes = writes_;
    for (std::size_t hit = 0, count = hits.size; hit < count; ++hit) {
      const std::size_t triangle = hits.triangle[hit];
      const std::uint32_t pixels = hits.pixels[hit];
      std::array<F, Layout::elements> depths;
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i)
        depths[i] = triangles.depth_at(triangle, triangles.on_screen(triangle, hits.offsets(hit, i)));
      hits.pixels[hit] =
          (pixels & ~0xffffU) | Layout::bits_where([&](int i) ASSAY_INLINE_LAMBDA {
            return test_depth(depths[i], Layout::lanes_of(pixels, i), writes, blocks_[pixels >> 16][i]);
          });
    }
  }

  /// Puts what was written into the image.
  [[gnu::noinline]] void store() {
    if (!stores_) return;
    if (pending_ != nullptr) *pending_ &= ~held_;
    const std::ptrdiff_t stride = image_->stride();
    each_element(held_, [&](F& depth, std::uint32_t* corner, int i) ASSAY_INLINE_LAMBDA {
      Layout::store(to_bits(depth), corner, stride, BlockShape::square, i);
    });
  }

 private:
  using Layout = BlockLayout<F>;

  ASSAY_INLINE void fetch(Strips strips) {
    held_ |= strips;
    const Strips uncleared = pending_ != nullptr ? *pending_ & strips : 0;
    const std::ptrdiff_t stride = image_->stride();
    const F cleared = from_bits(clear_word_);
    each_element(uncleared,
                 [&](F& depth, const std::uint32_t*, int) ASSAY_INLINE_LAMBDA { depth = cleared; });
    for (Strips left = stores_ ? uncleared : 0; left != 0; left &= left - 1)
      prefetch_strip(origin_ + strip_offset(std::countr_zero(left), stride), stride);
    each_element(strips & ~uncleared, [&](F& depth, const std::uint32_t* corner, int i) ASSAY_INLINE_LAMBDA {
      depth = from_bits(Layout::load(corner, stride, BlockShape::square, i));
    });
  }

  /// Calls visit(element, its block's corner in the image, its place in the block).
  ASSAY_INLINE void each_element(Strips strips, const auto& visit) {
    constexpr int strip_blocks = strip_width / 4;
    const std::ptrdiff_t stride = image_->stride();
    for (std::uint32_t* const origin = origin_; strips != 0; strips &= strips - 1) {
      const int strip = std::countr_zero(strips);
      ASSAY_UNROLL
      for (int n = 0; n < strip_blocks * Layout::elements; ++n) {
        const int block = n / Layout::elements;
        visit(blocks_[strip * strip_blocks + block][n % Layout::elements],
              origin + strip_offset(strip, stride) + 4 * block, n % Layout::elements);
      }
    }
  }

  std::array<std::array<F, Layout::elements>, tile_blocks> blocks_;
  Image* image_ = nullptr;
  std::uint32_t* origin_ = nullptr;
  Strips* pending_ = nullptr;
  Strips held_ = 0;
  std::uint32_t clear_word_ = 0;
  bool writes_ = false;
  bool stores_ = false;
};

}  // namespace assay
