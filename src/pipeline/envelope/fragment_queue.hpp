// Collects blocks, shades them a batch at a time, and writes them. From its first doubtful fragment on, a
// pixel's fragments are held back, until the triangles across its edges have had their turn.
#pragma once

#include "pipeline/envelope/output.hpp"
#include "pipeline/envelope/shared_edges.hpp"
#include "pipeline/envelope/triangle.hpp"

namespace assay::envelope {

inline constexpr int tile_blocks = tile_side * tile_side / block_pixels;
constexpr int block_in_tile(unsigned x, unsigned y) {
  return static_cast<int>(y % tile_side / 4 * (tile_side / 4) + x % tile_side / 4);
}

struct HeldPixels {
  std::vector<HeldFragment> fragments;
  /// For each block of the tile, its pixels that have some.
  std::array<std::uint16_t, tile_blocks> blocks{};
};

struct LooseBlock {
  int x = 0;
  int y = 0;
  /// The pixels that may be covered.
  BlockMask covered = 0;
  /// Those of them that may be outside each edge, and outside the view for another reason.
  std::array<BlockMask, 3> on_edge{};
  BlockMask optional = 0;
  /// The one that has the pixels on edges.
  const Triangle* triangle = nullptr;
  /// One of a run of blocks for the same fragments, of which only the hull is written.
  bool is_alternative = false;
  int others_to_come = 0;

  [[nodiscard]] BlockMask on_any_edge() const { return on_edge[0] | on_edge[1] | on_edge[2]; }
  [[nodiscard]] bool is_wild() const {
    return triangle != nullptr && triangle->overshoot == Triangle::wild_overshoot;
  }
};

class FragmentQueue {
 public:
  FragmentQueue(const Job& job, Program<Interval>& program)
      : job_(job),
        program_(program),
        output_(job),
        varying_count_(job.draw.shader->varyings.size()),
        needs_quads_(job.draw.needs_quads()),
        shape_(job.draw.mesh || needs_quads_ || job.draw.shader->branches ? BlockShape::square
                                                                          : BlockShape::row),
        capacity_(capacity_for(job.draw)),
        blocks_(capacity_),
        fragments_(capacity_ * Layout::elements),
        varyings_(fragments_.size() * varying_count_) {}

  [[nodiscard]] BlockShape shape() const { return shape_; }
  [[nodiscard]] const Output& output() const { return output_; }
  /// The tile that the blocks to come are in. A draw without a mesh needs none.
  void hold_in(HeldPixels& held) { held_ = &held; }

  /// Where a block's inputs go.
  struct Entry {
    Fragment<Interval>* fragments;  // one for each element
    Interval* varyings;
    /// The lanes to set. The others are another triangle's.
    BlockMask own;
  };

  /// Small triangles share a block, so that its lanes are not wasted. Set the inputs before the next call.
  Entry push(const LooseBlock& block) {
    std::uint16_t& latest = latest_[block_in_tile(block.x, block.y)];
    const bool shares = latest < count_ && can_share(blocks_[latest], block);
    if (shares) {
      LooseBlock& both = blocks_[latest];
      both.covered |= block.covered;
      both.optional |= block.optional & block.covered;
      if (block.on_any_edge() != 0)
        std::tie(both.on_edge, both.triangle) = std::tie(block.on_edge, block.triangle);
    } else {
      if (count_ + block.others_to_come >= capacity_) flush();
      latest = static_cast<std::uint16_t>(count_++);
      blocks_[latest] = block;
      blocks_[latest].optional &= block.covered;
    }
    const std::size_t first = std::size_t{latest} * Layout::elements;
    return {&fragments_[first], varyings_.data() + first * varying_count_, shares ? block.covered : 0xffff};
  }

  void flush() {
    if (count_ == 0) return;
    for (int i = 0; i < count_; ++i) place(blocks_[i], &fragments_[i * Layout::elements]);
    const Size size = job_.target.size();
    program_.shade(FragmentBatch<Interval>{
        shape_,
        std::span(fragments_).first(count_ * Layout::elements),
        varyings_.data(),
        {1.0F / static_cast<float>(size.width), 1.0F / static_cast<float>(size.height)}});
    for (int i = 0; i < count_; ++i) {
      Fragment<Interval>* first = &fragments_[i * Layout::elements];
      if (blocks_[i].others_to_come > 0) {
        pass_on(first);
      } else {
        write(blocks_[i], first);
      }
    }
    count_ = 0;
  }

  /// Writes the tile's held fragments. The queue must be empty.
  void release() {
    for (const HeldFragment& held : join_shared_edges(held_->fragments, output_.takes_any_order())) {
      const int pixel = held.y % 4 * 4 + held.x % 4;
      const Spot spot{held.x & -4, held.y & -4, BlockShape::square, pixel / lanes<Native>};
      const Mask<Native> lane = Layout::lanes_of(1U << pixel, spot.element);
      const auto color =
          make_vec<Interval, 4>([&](int c) { return Interval(held.color[c].low, held.color[c].high); });
      output_.write(spot, color, {held.depth.low, held.depth.high},
                    {lane && Mask<Native>(!held.optional), lane});
    }
    *held_ = {};
  }

 private:
  /// Bounds a tile's memory. Releasing early only widens the pixels whose groups it cuts in two.
  static constexpr std::size_t most_held = 16'384;

  static_assert(Triangle::most_alternatives <= batch_blocks);

  /// In blocks. The executor takes any number, and packs the pixels that it shades twice better from many.
  static int capacity_for(const Draw& draw) {
    if (draw.mesh) return batch_blocks;
    return !draw.shader->executable ? batch_blocks / 2
           : draw.shader->branches  ? 16 * batch_blocks
                                    : batch_blocks;
  }

  [[nodiscard]] bool can_share(const LooseBlock& old, const LooseBlock& block) const {
    return old.x == block.x && old.y == block.y && (old.covered & block.covered) == 0 &&
           (old.on_any_edge() == 0 || block.on_any_edge() == 0) && !old.is_wild() && !block.is_wild() &&
           !old.is_alternative && !block.is_alternative && !needs_quads_;
  }

  void place(const LooseBlock& block, Fragment<Interval>* fragment) const {
    for (int element = 0; element < Layout::elements; ++element, ++fragment) {
      const Vec2<Native> centre = Layout::centre(shape_, element);
      fragment->coord = {Interval::point(centre.x + static_cast<float>(block.x)),
                         Interval::point(centre.y + static_cast<float>(block.y))};
      fragment->live = {Layout::lanes_of(block.covered, element), Layout::lanes_of(block.covered, element)};
    }
  }

  /// Takes a block's fragments into those of the next.
  static void pass_on(Fragment<Interval>* fragment) {
    for (int element = 0; element < Layout::elements; ++element, ++fragment) {
      Fragment<Interval>& next = fragment[Layout::elements];
      for (int c = 0; c < 4; ++c) next.color[c] = hull(next.color[c], fragment->color[c]);
      next.depth = hull(next.depth, fragment->depth);
      next.live = {next.live.sure && fragment->live.sure, next.live.maybe || fragment->live.maybe};
    }
  }

  void write(const LooseBlock& block, Fragment<Interval>* fragment) {
    // Like an outline's, these few pixels are wide through no fault of the shader, so they are not unbounded.
    const bool any_code = block.is_wild() && !is_float(job_.target.format());
    BlockMask held = 0;
    if (held_ != nullptr) held = held_->blocks[block_in_tile(block.x, block.y)] |= block.on_any_edge();
    for (int element = 0; element < Layout::elements; ++element, ++fragment) {
      const IntervalMask live = {fragment->live.sure && !Layout::lanes_of(block.optional, element),
                                 fragment->live.maybe};
      if (any_code) fragment->color = make_vec<Interval, 4>([](int) { return Interval(0.0F, 1.0F); });
      const Interval& depth = fragment->depth;
      const Mask<Native> now = !Layout::lanes_of(held, element);
      if (any(live.maybe && now))
        output_.write({block.x, block.y, shape_, element}, fragment->color, depth,
                      live && IntervalMask(now, now));
      if (any(live.maybe && !now))
        hold(block, element, fragment->color, depth, live && IntervalMask(!now, !now));
    }
    if (held != 0 && held_->fragments.size() > most_held) release();
  }

  void hold(const LooseBlock& block, int element, const Vec4<Interval>& color, const Interval& depth,
            IntervalMask live) {
    std::array<std::array<Range, 5>, lanes<Native>> values;
    for (int c = 0; c < 5; ++c)
      each_lane(c < 4 ? color[c] : depth, [&](int lane, Range range) { values[lane][c] = range; });
    for (std::uint32_t bits = mask_bits(live.maybe); bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      const int pixel = element * lanes<Native> + lane;
      HeldFragment& held = held_->fragments.emplace_back();
      held.x = block.x + pixel % 4;
      held.y = block.y + pixel / 4;
      held.optional = (mask_bits(live.sure) >> lane & 1) == 0;
      std::copy_n(values[lane].begin(), 4, held.color.begin());
      held.depth = values[lane][4];
      for (int edge = 0; edge < 3; ++edge) {
        if ((block.on_edge[edge] >> pixel & 1) != 0)
          held.edges[held.edge_count++] = block.triangle->edges[edge].key;
      }
    }
  }

  const Job& job_;
  Program<Interval>& program_;
  Output output_;
  std::size_t varying_count_;
  bool needs_quads_;
  BlockShape shape_;
  int capacity_;
  HeldPixels* held_ = nullptr;
  int count_ = 0;
  std::vector<LooseBlock> blocks_;
  /// For each block of the tile, its last place in `blocks_`, which may be stale.
  std::array<std::uint16_t, tile_blocks> latest_{};
  std::vector<Fragment<Interval>> fragments_;
  std::vector<Interval> varyings_;
};

}  // namespace assay::envelope
