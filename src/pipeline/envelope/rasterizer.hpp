// Finds the pixels that a draw may cover, and queues them with their inputs.
#pragma once

#include <utility>

#include "pipeline/envelope/fragment_queue.hpp"
#include "pipeline/envelope/interpolate.hpp"

namespace assay::envelope {

class Rasterizer {
 public:
  Rasterizer(const Job& job, FragmentQueue& queue)
      : job_(job),
        queue_(queue),
        interpolator_(job),
        tests_early_(queue.output().tests_depth() && !job.draw.shader->writes_depth) {}

  /// Four rows from `top`, of a draw without a mesh.
  void cover_rows(int top) {
    const Size size = job_.target.size();
    const bool rows = queue_.shape() == BlockShape::row;
    for (int y = top; y < std::min(top + 4, size.height); y += rows ? 1 : 4) {
      for (int x = 0; x < size.width; x += rows ? block_pixels : 4) {
        for (int element = 0; element < Layout::elements; ++element) {
          Fragment<Interval>& fragment = queue_.next_fragment(element);
          fragment.depth = 0.0F;
          fragment.inverse_w = 1.0F;
          fragment.front_facing = IntervalMask(true);
        }
        queue_.push({x, y,
                     rows ? run_inside(x, block_pixels, 0, size.width)
                          : square_columns_inside(x, 0, size.width) & square_rows_inside(y, 0, size.height)});
      }
    }
    queue_.flush();
  }

  void draw_tile(std::span<const Chunk> chunks, int tile_x, int tile_y) {
    for (const Chunk& chunk : chunks) {
      chunk.bins.each_in_tile(tile_x, tile_y, [&](std::size_t index) {
        draw_triangle(chunk, chunk.triangles[index], tile_x * tile_side, tile_y * tile_side);
      });
    }
    queue_.flush();
  }

 private:
  void draw_triangle(const Chunk& chunk, const Triangle& triangle, int tile_left, int tile_top) {
    const PixelBounds& bounds = triangle.bounds;
    const int right = std::min(bounds.right + 1, tile_left + tile_side);
    const int bottom = std::min(bounds.bottom + 1, tile_top + tile_side);
    bool begun = false;
    for (int y = std::max(bounds.top & -4, tile_top); y < bottom; y += 4) {
      for (int x = std::max(bounds.left & -4, tile_left); x < right; x += 4) {
        LooseBlock block{
            x, y, square_columns_inside(x, bounds.left, right) & square_rows_inside(y, bounds.top, bottom)};
        block.triangle = &triangle;
        if (!test_edges(block)) continue;
        if (!std::exchange(begun, true)) interpolator_.begin(chunk, triangle);
        if (!test_depth(block)) continue;
        for (BlockMask& on_edge : block.on_edge) on_edge &= block.covered;
        set_inputs(block);
        queue_.push(block);
      }
    }
  }

  /// Whether any pixel is left.
  static bool test_edges(LooseBlock& block) {
    for (int i = 0; i < 3 && block.covered != 0; ++i) {
      const Edge& edge = block.triangle->edges[i];
      BlockMask reached = 0;
      for (int element = 0; element < Layout::elements; ++element) {
        const Native distance = plane_at(edge.plane, {block.x, block.y, BlockShape::square, element});
        reached |= mask_bits(distance >= -edge.tolerance) << (element * lanes<Native>);
        block.on_edge[i] |= mask_bits(distance <= edge.tolerance) << (element * lanes<Native>);
      }
      block.covered &= reached;
    }
    if (block.triangle->facing == Facing::either) block.optional = block.covered;
    return block.covered != 0;
  }

  /// Clips to the near and the far plane, and drops the pixels that are surely hidden.
  bool test_depth(LooseBlock& block) {
    const Triangle& triangle = *block.triangle;
    for (int element = 0; element < Layout::elements; ++element) {
      const Spot spot{block.x, block.y, BlockShape::square, element};
      const Interval depth =
          interpolator_.within(triangle.depth, spot, Layout::lanes_of(block.covered, element));
      queue_.next_fragment(element).depth = depth;
      IntervalMask visible(true);
      if (triangle.leaves_depth_range)
        visible = loosely_at(triangle.depth, spot) >= 0.0F && loosely_at(triangle.depth, spot) <= 1.0F;
      if (tests_early_) visible.maybe = visible.maybe && queue_.output().may_pass(spot, saturate(depth));
      block.covered &= ~(mask_bits(!visible.maybe) << (element * lanes<Native>));
      block.optional |= mask_bits(!visible.sure) << (element * lanes<Native>);
    }
    return block.covered != 0;
  }

  void set_inputs(const LooseBlock& block) {
    const Triangle& triangle = *block.triangle;
    const BlockMask needed = job_.draw.needs_quads() ? whole_quads(block.covered) : block.covered;
    for (int element = 0; element < Layout::elements; ++element) {
      if (Layout::bits_of(needed, element) == 0) continue;
      const Spot spot{block.x, block.y, BlockShape::square, element};
      const Mask<Native> covered = Layout::lanes_of(block.covered, element);
      interpolator_.interpolate(spot, covered, queue_.next_varyings(element));
      if (!job_.draw.shader->reads_position) continue;
      Fragment<Interval>& fragment = queue_.next_fragment(element);
      fragment.inverse_w = interpolator_.within(triangle.inverse_w, spot, covered);
      fragment.front_facing = {Mask<Native>(triangle.facing == Facing::front),
                               Mask<Native>(triangle.facing != Facing::back)};
    }
  }

  const Job& job_;
  FragmentQueue& queue_;
  Interpolator interpolator_;
  bool tests_early_;
};

}  // namespace assay::envelope
