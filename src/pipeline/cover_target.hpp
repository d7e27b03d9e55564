// The fragments of a draw that has no mesh, and so covers its target.
#pragma once

#include "pipeline/fragment_queue.hpp"

namespace assay {

/// A band is one batch high.
constexpr int band_rows(BlockShape shape) { return shape == BlockShape::row ? 4 : 16; }

/// A batch is 4x4 blocks, column by column. That keeps a shader's working set in the first-level cache, and
/// the pixels that take a branch together close together.
template <BlockShape shape, Exact F>
void cover_band_with(const DrawJob& job, int top, FragmentQueue<F>& queue) {
  constexpr bool rows = shape == BlockShape::row;
  constexpr int width = rows ? block_pixels : 4;
  constexpr int height = block_pixels / width;
  const Rect rect = job.scissor;
  const bool positioned =
      job.draw.shader->reads_position || job.draw.shader->writes_depth || queue.tests_depth();
  std::array<BlockMask, 4> in_rows{};
  for (int i = 0; i < 4; ++i) {
    const int y = top + i * height;
    in_rows[i] = rows ? run_inside(y, 1, rect.top, rect.bottom) * 0xffff
                      : square_rows_inside(y, rect.top, rect.bottom);
  }
  for (int x = rect.left & -width; x < rect.right;) {
    int count = 0;
    for (; count < 16 && x < rect.right; x += width) {
      BlockMask in_columns = 0xffff;
      if (x < rect.left || x + width > rect.right)
        in_columns = run_inside(x, width, rect.left, rect.right) * (rows ? 1 : 0x1111);
      ASSAY_UNROLL
      for (int i = 0; i < 4; ++i, ++count) {
        queue.set(count, {x, top + i * height, in_columns & in_rows[i]});
        queue.set_coords(count, shape, x, top + i * height);
      }
    }
    for (int n = 0; positioned && n < count * BlockLayout<F>::elements; ++n) {
      Fragment<F>& fragment = queue.fragment(0, n);
      fragment.depth = 0.0F;
      fragment.inverse_w = 1.0F;
      fragment.front_facing = Mask<F>(true);
    }
    queue.shade_and_write(count);
  }
}

template <Exact F>
void cover_band(const DrawJob& job, int top, FragmentQueue<F>& queue) {
  if (queue.shape() == BlockShape::row) return cover_band_with<BlockShape::row>(job, top, queue);
  cover_band_with<BlockShape::square>(job, top, queue);
}

}  // namespace assay
