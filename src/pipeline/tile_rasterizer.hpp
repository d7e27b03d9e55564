// Triangles into fragments, for one tile. Neighbouring triangles share a block of the queue, so that the
// shader and the blender run on nearly full vectors however small the triangles are.
#pragma once

#include "pipeline/coverage.hpp"
#include "pipeline/fragment_queue.hpp"
#include "pipeline/interpolate.hpp"

namespace assay {

template <Exact F>
class TileRasterizer {
 public:
  explicit TileRasterizer(FragmentQueue<F>& queue) : queue_(queue) {}

  /// After the queue's own begin.
  void begin(const DrawJob& job) {
    const Shader& shader = *job.draw.shader;
    job_ = &job;
    early_depth_ = queue_.tests_depth() ? nullptr : job.depth;
    varying_count_ = shader.varyings.size();
    quads_ = job.draw.needs_quads();
    positioned_ = shader.reads_position || shader.writes_depth || queue_.tests_depth();
    hides_ = job.draw.blend.replaces() && !shader.discards && !shader.writes_depth && !quads_;
    for (std::vector<Interpolant>& list : interpolants_) list.clear();
    for (std::size_t k = 0; k < shader.varyings.size(); ++k) {
      interpolants(shader.varyings[k].interpolation).push_back({static_cast<std::uint32_t>(k), {}});
    }
    open_slots_.fill(no_slot);
  }

  void draw(std::span<const Chunk<F>> chunks, int tile_x, int tile_y) {
    coverage_.begin(tile_x, tile_y, job_->scissor);
    for (const Chunk<F>& chunk : chunks) {
      chunk.each_in_tile(tile_x, tile_y,
                         [&](const ChunkTriangle& triangle) { draw_triangle(chunk, triangle); });
    }
    flush();
  }

 private:
  using Layout = BlockLayout<F>;
  static constexpr BlockShape square = BlockShape::square;
  static constexpr std::uint8_t no_slot = 255;

  struct Interpolant {
    std::uint32_t index;
    VertexValues values;
  };

  ASSAY_INLINE std::vector<Interpolant>& interpolants(Interpolation kind) {
    return interpolants_[static_cast<std::size_t>(kind)];
  }
  ASSAY_INLINE std::uint8_t& open_slot(const Block& block) {
    return open_slots_[(block.y & (tile_side - 4)) * (tile_blocks_across / 4) +
                       ((block.x & (tile_side - 4)) >> 2)];
  }

  template <class T>
  using PerElement = std::array<T, Layout::elements>;

  void draw_triangle(const Chunk<F>& chunk, const ChunkTriangle& triangle) {
    const auto [a, b, c] = triangle.vertices;
    const std::array<GridPoint, 3> points{chunk.point(a), chunk.point(b), chunk.point(c)};
    std::span<Block> blocks = coverage_.blocks(points, triangle.bounds);
    if (blocks.empty()) return;
    const Barycentrics barycentrics(points, {chunk.inverse_w(a), chunk.inverse_w(b), chunk.inverse_w(c)});
    const VertexValues depth = VertexValues::of(chunk.depth(a), chunk.depth(b), chunk.depth(c));
    if (job_->on_triangle) announce(chunk.range(), triangle, points, barycentrics, depth);
    if (early_depth_ != nullptr) blocks = keep_nearer(blocks, barycentrics, depth);
    if (blocks.empty()) return;
    load_varyings(chunk, triangle);

    for (const Block& block : blocks) {
      const BlockMask shaded = quads_ ? whole_quads(block.covered) : block.covered;
      const int slot = join(block, shaded);
      const PerElement<Vec2<F>> screen = screen_weights(barycentrics, block);
      PerElement<Mask<F>> mine;
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) mine[i] = Layout::lanes_of(shaded, i);
      interpolate(barycentrics, screen, mine, queue_.varyings(slot));
      for (int i = 0; positioned_ && i < Layout::elements; ++i) {
        Fragment<F>& fragment = queue_.fragment(slot, i);
        fragment.depth = select(mine[i], saturate(depth.at(screen[i])), fragment.depth);
        fragment.inverse_w = select(mine[i], barycentrics.inverse_w(screen[i]), fragment.inverse_w);
        fragment.front_facing =
            triangle.front_facing ? fragment.front_facing || mine[i] : fragment.front_facing && !mine[i];
      }
    }
  }

  [[gnu::noinline]] void announce(const ChunkRange& range, ChunkTriangle triangle,
                                  std::array<GridPoint, 3> points, Barycentrics barycentrics,
                                  VertexValues depth) {
    flush();
    const Vec2<float> screen =
        barycentrics.on_screen(barycentrics.offset_to(job_->scissor.left, job_->scissor.top) + 0.5F);
    const Vec2<float> weights = barycentrics.in_perspective(screen);
    CoveringTriangle covering{
        .instance = range.first_instance + triangle.source / range.part.triangle_count,
        .triangle = range.part.first_triangle + triangle.source % range.part.triangle_count,
        .front_facing = triangle.front_facing != 0,
        .weights = {1 - weights.x - weights.y, weights.x, weights.y},
        .depth = saturate(depth.at(screen))};
    for (int i = 0; i < 3; ++i) {
      covering.corners[i] = {static_cast<float>(points[i].x) / subpixels,
                             static_cast<float>(points[i].y) / subpixels};
    }
    job_->on_triangle(covering);
  }

  ASSAY_INLINE static PerElement<Vec2<F>> screen_weights(const Barycentrics& barycentrics,
                                                         const Block& block) {
    const Vec2<F> corner = splat<F>(barycentrics.offset_to(block.x, block.y));
    PerElement<Vec2<F>> weights;
    ASSAY_UNROLL
    for (int i = 0; i < Layout::elements; ++i)
      weights[i] = barycentrics.on_screen(corner + Layout::centre(square, i));
    return weights;
  }

  /// Makes the depth test, and drops the blocks that fail it altogether.
  ASSAY_INLINE std::span<Block> keep_nearer(std::span<Block> blocks, const Barycentrics& barycentrics,
                                            const VertexValues& depth) {
    const DepthBuffer buffer(*early_depth_, job_->draw.depth_write);
    Block* kept = blocks.data();
    for (const Block block : blocks) {
      const PerElement<Vec2<F>> screen = screen_weights(barycentrics, block);
      BlockMask passed = 0;
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) {
        const F z = saturate(depth.at(screen[i]));
        passed |= mask_bits(buffer.test(block, square, i, z, Layout::lanes_of(block.covered, i)))
                  << (i * lanes<F>);
      }
      *kept = {block.x, block.y, passed};
      kept += passed != 0 ? 1 : 0;
    }
    return {blocks.data(), kept};
  }

  ASSAY_INLINE void load_varyings(const Chunk<F>& chunk, const ChunkTriangle& triangle) {
    const float* a = chunk.varyings(triangle.vertices[0]);
    const float* b = chunk.varyings(triangle.vertices[1]);
    const float* c = chunk.varyings(triangle.vertices[2]);
    for (const Interpolation kind : {Interpolation::perspective, Interpolation::linear}) {
      for (Interpolant& varying : interpolants(kind)) {
        const std::size_t k = varying.index * lanes<F>;
        varying.values = VertexValues::of(a[k], b[k], c[k]);
      }
    }
    for (Interpolant& varying : interpolants(Interpolation::flat))
      varying.values.first = a[varying.index * lanes<F>];
  }

  /// The slot for a block's fragments: the last one at that place, unless they must be blended over it.
  ASSAY_INLINE int join(const Block& block, BlockMask shaded) {
    std::uint8_t& slot = open_slot(block);
    if (slot != no_slot && (hides_ || (queue_.block(slot).covered & shaded) == 0)) {
      queue_.block(slot).covered |= block.covered;
      return slot;
    }
    if (queue_.size() == batch_blocks) flush();
    slot = static_cast<std::uint8_t>(queue_.push(block));
    return slot;
  }

  ASSAY_INLINE void interpolate(const Barycentrics& barycentrics, const PerElement<Vec2<F>>& screen,
                                const PerElement<Mask<F>>& mine, F* out) {
    const std::size_t stride = varying_count_;
    const auto set = [&](Interpolation kind, const auto& value_of) ASSAY_INLINE_LAMBDA {
      for (const Interpolant varying : interpolants(kind)) {
        ASSAY_UNROLL
        for (int i = 0; i < Layout::elements; ++i) {
          F& value = out[varying.index + i * stride];
          value = select(mine[i], value_of(varying.values, i), value);
        }
      }
    };
    PerElement<Vec2<F>> weights;
    ASSAY_UNROLL
    for (int i = 0; i < Layout::elements; ++i) weights[i] = barycentrics.in_perspective(screen[i]);
    set(Interpolation::flat,
        [&](const VertexValues& values, int) ASSAY_INLINE_LAMBDA { return F(values.first); });
    set(Interpolation::linear,
        [&](const VertexValues& values, int i) ASSAY_INLINE_LAMBDA { return values.at(screen[i]); });
    set(Interpolation::perspective,
        [&](const VertexValues& values, int i) ASSAY_INLINE_LAMBDA { return values.at(weights[i]); });
  }

  void flush() {
    for (int slot = 0; slot < queue_.size(); ++slot) open_slot(queue_.block(slot)) = no_slot;
    queue_.flush();
  }

  FragmentQueue<F>& queue_;
  const DrawJob* job_ = nullptr;
  Image* early_depth_ = nullptr;
  std::size_t varying_count_ = 0;
  bool quads_ = false;
  bool positioned_ = false;
  bool hides_ = false;  // a fragment makes the earlier ones at its pixel irrelevant
  std::array<std::vector<Interpolant>, 3> interpolants_;
  std::array<std::uint8_t, tile_blocks> open_slots_{};
  TileCoverage<F> coverage_;
};

}  // namespace assay
