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
        tests_early_(queue.output().tests_depth() && !job.draw.shader->writes_depth),
        needs_depth_(queue.output().tests_depth() || job.draw.shader->reads_position ||
                     job.draw.shader->writes_depth),
        needs_quads_(job.draw.needs_quads()) {}

  static constexpr int band_rows = 16;

  /// A band from `top`, of a draw without a mesh.
  void cover_rows(int top) {
    const Size size = job_.target.size();
    const bool rows = queue_.shape() == BlockShape::row;
    for (int y = top; y < std::min(top + band_rows, size.height); y += rows ? 1 : 4) {
      for (int x = 0; x < size.width; x += rows ? block_pixels : 4) {
        const FragmentQueue::Entry entry = queue_.push(
            {x, y,
             rows ? run_inside(x, block_pixels, 0, size.width)
                  : square_columns_inside(x, 0, size.width) & square_rows_inside(y, 0, size.height)});
        for (Fragment<Interval>& fragment : std::span(entry.fragments, needs_depth_ ? Layout::elements : 0)) {
          fragment.depth = 0.0F;
          fragment.inverse_w = 1.0F;
          fragment.front_facing = IntervalMask(true);
        }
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
  using EdgeSteps = std::array<std::array<Native, Layout::elements>, 3>;
  using Depths = std::array<Interval, Layout::elements>;

  void draw_triangle(const Chunk& chunk, const Triangle& triangle, int tile_left, int tile_top) {
    const PixelBounds& bounds = triangle.bounds;
    const int right = std::min(bounds.right + 1, tile_left + tile_side);
    const int bottom = std::min(bounds.bottom + 1, tile_top + tile_side);
    // How each edge's distance changes from a block's corner to its pixels.
    EdgeSteps steps;
    ASSAY_UNROLL
    for (int i = 0; i < 3 * Layout::elements; ++i)
      steps[i % 3][i / 3] = change_within(triangle.edges[i % 3].plane, i / 3);
    bool begun = false;
    for (int y = std::max(bounds.top & -4, tile_top); y < bottom; y += 4) {
      const BlockMask rows = square_rows_inside(y, bounds.top, bottom);
      for (int x = std::max(bounds.left & -4, tile_left); x < right; x += 4) {
        LooseBlock block{.x = x, .y = y, .covered = rows, .triangle = &triangle};
        if (!test_edges(block, steps)) continue;
        block.covered &= square_columns_inside(x, bounds.left, right);
        if (block.covered == 0) continue;
        if (triangle.facing == Facing::either) block.optional = block.covered;
        Depths depths{};
        if ((needs_depth_ || triangle.leaves_depth_range) && !test_depth(block, depths)) continue;
        if (!std::exchange(begun, true)) interpolator_.begin(chunk, triangle);
        for (BlockMask& on_edge : block.on_edge) on_edge &= block.covered;
        push(block, depths);
      }
    }
  }

  ASSAY_INLINE void push(LooseBlock& block, const Depths& depths) {
    const Triangle& triangle = *block.triangle;
    // A quad's helper lanes are outside the triangle, where the alternatives do not hold.
    block.is_alternative = !triangle.alternatives.empty() && !needs_quads_;
    const Placement* whole = triangle.placement ? &*triangle.placement : nullptr;
    for (int left = block.is_alternative ? static_cast<int>(triangle.alternatives.size()) : 1; left-- > 0;) {
      block.others_to_come = left;
      set_inputs(block, block.is_alternative ? &triangle.alternatives[left] : whole, depths,
                 queue_.push(block));
    }
  }

  /// Whether any pixel is left.
  ASSAY_INLINE static bool test_edges(LooseBlock& block, const EdgeSteps& steps) {
    ASSAY_UNROLL
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = block.triangle->edges[i];
      const auto corner = static_cast<float>(edge.plane.at(block.x, block.y));
      BlockMask reached = 0;
      for (int element = 0; element < Layout::elements; ++element) {
        const Native distance = steps[i][element] + corner;
        reached |= mask_bits(distance >= -edge.tolerance) << (element * lanes<Native>);
        block.on_edge[i] |= mask_bits(distance <= edge.tolerance) << (element * lanes<Native>);
      }
      block.covered &= reached;
    }
    return block.covered != 0;
  }

  /// Clips to the near and the far plane, and drops the pixels that are surely hidden.
  ASSAY_INLINE bool test_depth(LooseBlock& block, Depths& depths) const {
    const Triangle& triangle = *block.triangle;
    for (int element = 0; element < Layout::elements; ++element) {
      const Spot spot{block.x, block.y, BlockShape::square, element};
      depths[element] = within(triangle, triangle.depth, spot, Layout::lanes_of(block.covered, element));
      IntervalMask visible(true);
      if (triangle.leaves_depth_range)
        visible = loosely_at(triangle.depth, spot) >= 0.0F && loosely_at(triangle.depth, spot) <= 1.0F;
      if (tests_early_)
        visible.maybe = visible.maybe && queue_.output().may_pass(spot, saturate(depths[element]));
      block.covered &= ~(mask_bits(!visible.maybe) << (element * lanes<Native>));
      block.optional |= mask_bits(!visible.sure) << (element * lanes<Native>);
    }
    return block.covered != 0;
  }

  ASSAY_INLINE void set_inputs(const LooseBlock& block, const Placement* placement, const Depths& depths,
                               const FragmentQueue::Entry& entry) const {
    const Triangle& triangle = *block.triangle;
    const BlockMask needed = needs_quads_ ? whole_quads(block.covered) : block.covered;
    for (int element = 0; element < Layout::elements; ++element) {
      if (Layout::bits_of(needed, element) == 0) continue;
      const Spot spot{block.x, block.y, BlockShape::square, element};
      const Mask<Native> covered = Layout::lanes_of(block.covered, element);
      const Mask<Native> own = Layout::lanes_of(entry.own, element);
      interpolator_.interpolate(spot, placement, covered, own,
                                entry.varyings + element * job_.draw.shader->varyings.size());
      Fragment<Interval>& fragment = entry.fragments[element];
      if (needs_depth_) fragment.depth = pick(own, depths[element], fragment.depth);
      if (!job_.draw.shader->reads_position) continue;
      fragment.inverse_w = pick(own, within(triangle, triangle.inverse_w, spot, covered), fragment.inverse_w);
      const IntervalMask front = {Mask<Native>(triangle.facing == Facing::front),
                                  Mask<Native>(triangle.facing != Facing::back)};
      const IntervalMask sets = {own, own};
      fragment.front_facing = (sets && front) || (!sets && fragment.front_facing);
    }
  }

  const Job& job_;
  FragmentQueue& queue_;
  Interpolator interpolator_;
  bool tests_early_;
  bool needs_depth_;
  bool needs_quads_;
};

}  // namespace assay::envelope
