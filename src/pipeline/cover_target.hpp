// The fragments of a draw that has no mesh, and so covers its target.
#pragma once

#include "pipeline/fragment_queue.hpp"

namespace assay {

/// One thread's piece of work. A multiple of 4.
inline constexpr int band_rows = 16;

template <Exact F>
void cover_band(const DrawJob& job, int top, FragmentQueue<F>& queue) {
  // Half a batch keeps a shader's working set in the first-level cache; of squares, it is 16x16 pixels.
  constexpr int blocks_at_once = batch_blocks / 2;
  const Rect rect = job.scissor;
  const bool positioned =
      job.draw.shader->reads_position || job.draw.shader->writes_depth || queue.tests_depth();
  const auto push = [&](const Block& block) ASSAY_INLINE_LAMBDA {
    const int slot = queue.push(block);
    for (int element = 0; positioned && element < BlockLayout<F>::elements; ++element) {
      Fragment<F>& fragment = queue.fragment(slot, element);
      fragment.depth = 0.0F;
      fragment.inverse_w = 1.0F;
      fragment.front_facing = Mask<F>(true);
    }
    if (queue.size() == blocks_at_once) queue.flush();
  };

  const int bottom = std::min(top + band_rows, rect.bottom);
  if (queue.shape() == BlockShape::row) {
    for (int y = std::max(top, rect.top); y < bottom; ++y) {
      for (int x = rect.left & -block_pixels; x < rect.right; x += block_pixels) {
        const bool whole = x >= rect.left && x + block_pixels <= rect.right;
        push({x, y, whole ? 0xffff : run_inside(x, block_pixels, rect.left, rect.right)});
      }
    }
  } else {
    for (int x = rect.left & -4; x < rect.right; x += 4) {
      for (int y = std::max(top, rect.top & -4); y < bottom; y += 4) {
        push(
            {x, y,
             square_columns_inside(x, rect.left, rect.right) & square_rows_inside(y, rect.top, rect.bottom)});
      }
    }
  }
  queue.flush();
}

}  // namespace assay
