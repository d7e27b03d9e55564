// Collects blocks, shades them a batch at a time, and writes them. From its first doubtful fragment on, a
// pixel's fragments are held back, until the triangles across its edges have had their turn.
#pragma once

#include "pipeline/envelope/output.hpp"
#include "pipeline/envelope/shared_edges.hpp"
#include "pipeline/envelope/triangle.hpp"

namespace assay::envelope {

struct HeldPixels {
  std::vector<HeldFragment> fragments;
  /// For each block of the tile, its pixels that have some.
  std::array<std::uint16_t, tile_side * tile_side / block_pixels> blocks{};

  std::uint16_t& block_at(int x, int y) {
    return blocks[y % tile_side / 4 * (tile_side / 4) + x % tile_side / 4];
  }
};

struct LooseBlock {
  int x = 0;
  int y = 0;
  /// The pixels that may be covered.
  BlockMask covered = 0;
  /// Those of them that may be outside each edge, and outside the view for another reason.
  std::array<BlockMask, 3> on_edge{};
  BlockMask optional = 0;
  const Triangle* triangle = nullptr;
};

class FragmentQueue {
 public:
  FragmentQueue(const Job& job, Program<Interval>& program)
      : job_(job),
        program_(program),
        output_(job),
        varying_count_(job.draw.shader->varyings.size()),
        shape_(job.draw.mesh || job.draw.needs_quads() ? BlockShape::square : BlockShape::row),
        fragments_(capacity * Layout::elements),
        varyings_(fragments_.size() * varying_count_) {}

  [[nodiscard]] BlockShape shape() const { return shape_; }
  [[nodiscard]] const Output& output() const { return output_; }
  /// The tile that the blocks to come are in. A draw without a mesh needs none.
  void hold_in(HeldPixels& held) { held_ = &held; }

  /// The inputs of the next block, to set before it is pushed.
  Fragment<Interval>& next_fragment(int element) { return fragments_[count_ * Layout::elements + element]; }
  Interval* next_varyings(int element) {
    return varyings_.data() + (count_ * Layout::elements + element) * varying_count_;
  }

  void push(const LooseBlock& block) {
    for (int element = 0; element < Layout::elements; ++element) {
      Fragment<Interval>& fragment = next_fragment(element);
      const Vec2<Native> centre = Layout::centre(shape_, element);
      fragment.coord = {Interval::point(centre.x + static_cast<float>(block.x)),
                        Interval::point(centre.y + static_cast<float>(block.y))};
      fragment.live = {Layout::lanes_of(block.covered, element), Layout::lanes_of(block.covered, element)};
    }
    blocks_[count_++] = block;
    if (count_ == capacity) flush();
  }

  void flush() {
    if (count_ == 0) return;
    const Size size = job_.target.size();
    program_.shade(FragmentBatch<Interval>{
        shape_,
        std::span(fragments_).first(count_ * Layout::elements),
        varyings_.data(),
        {1.0F / static_cast<float>(size.width), 1.0F / static_cast<float>(size.height)}});
    for (int i = 0; i < count_; ++i) write(blocks_[i], &fragments_[i * Layout::elements]);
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
  static constexpr int capacity = batch_blocks / 2;
  /// Bounds a tile's memory. Releasing early only widens the pixels whose groups it cuts in two.
  static constexpr std::size_t most_held = 16'384;

  void write(const LooseBlock& block, Fragment<Interval>* fragment) {
    // Like an outline's, these few pixels are wide through no fault of the shader, so they are not unbounded.
    const bool any_code = block.triangle != nullptr &&
                          block.triangle->overshoot == Triangle::wild_overshoot &&
                          !is_float(job_.target.format());
    BlockMask held = 0;
    if (held_ != nullptr)
      held = held_->block_at(block.x, block.y) |= block.on_edge[0] | block.on_edge[1] | block.on_edge[2];
    for (int element = 0; element < Layout::elements; ++element, ++fragment) {
      const IntervalMask live = {fragment->live.sure && !Layout::lanes_of(block.optional, element),
                                 fragment->live.maybe};
      if (any_code) fragment->color = make_vec<Interval, 4>([](int) { return Interval(0.0F, 1.0F); });
      const Interval depth = saturate(fragment->depth);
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
  BlockShape shape_;
  HeldPixels* held_ = nullptr;
  int count_ = 0;
  std::array<LooseBlock, capacity> blocks_;
  std::vector<Fragment<Interval>> fragments_;
  std::vector<Interval> varyings_;
};

}  // namespace assay::envelope
