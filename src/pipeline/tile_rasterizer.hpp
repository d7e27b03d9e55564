// Triangles into fragments, for one tile. Each step runs over all the hits of a group of triangles before the
// next step starts, so that its loop is short and has no branch to guess.
#pragma once

#include "pipeline/coverage.hpp"
#include "pipeline/fragment_inputs.hpp"
#include "pipeline/tile_memory.hpp"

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
    located_ = shader.reads_position || job.replace_program;
    hits_.size = 0;
    group_.begin(first_varying + shader.varyings.size());
    shared_.begin(job.draw);
    inputs_.begin(shader);
  }

  void draw(std::span<const Chunk<F>> chunks, int tile_x, int tile_y, bool continues) {
    coverage_.begin(tile_x, tile_y, job_->scissor);
    visits_.clear();
    for (const Chunk<F>& chunk : chunks) {
      chunk.each_in_tile(tile_x, tile_y, [&](const Triangles<F>& triangles, std::uint32_t chosen) {
        visits_.push_back({&chunk, &triangles, chosen});
      });
    }
    if (visits_.empty()) return;
    target_.begin(&job_->target, job_->target_clear, tile_x, tile_y, continues);
    depth_.begin(job_->depth, job_->depth_clear, tile_x, tile_y, continues);
    for (std::size_t n = 0; n < visits_.size(); ++n) {
      prefetch_object(*visits_[std::min(n + 2, visits_.size() - 1)].triangles);
      job_->on_triangle ? draw_announced(visits_[n]) : add(visits_[n]);
    }
    draw_group();
    flush();
  }

 private:
  using Access = LaneAccess<F>;
  using Layout = BlockLayout<F>;
  using Group = TriangleGroup<F>;
  static constexpr BlockShape square = BlockShape::square;

  [[gnu::noinline]] void add(const ChosenTriangles<F>& visit) {
    if (group_.size() == Group::capacity || hits_.size > HitList<F>::enough) draw_group();
    const std::size_t before = hits_.size;
    coverage_.find(*visit.triangles, visit.chosen, group_.size(), hits_);
    if (hits_.size != before) group_.add(visit);
  }

  [[gnu::noinline]] void draw_announced(const ChosenTriangles<F>& visit) {
    for (std::uint32_t chosen = visit.chosen; chosen != 0; chosen &= chosen - 1) {
      add({visit.chunk, visit.triangles, 1U << std::countr_zero(chosen)});
      coverage_.cut(hits_);
      group_.load_values();
      if (hits_.size != 0) job_->on_triangle(first_hit(visit.chunk->range(), *visit.triangles));
      draw_group();
      flush();
    }
  }

  [[nodiscard]] CoveringTriangle first_hit(const ChunkRange& range, const Triangles<F>& triangles) const {
    const std::size_t lane = hits_.triangle[0];
    const int pixel = std::countr_zero(hits_.pixels[0]);
    const Vec2<float> screen = group_.on_screen(
        lane, Vec2<float>{hits_.offset_x[0], hits_.offset_y[0]} + BlockLayout<float>::centre(square, pixel));
    const Vec2<float> weights = group_.in_perspective(group_.page(0), lane, screen);
    CoveringTriangle covering{
        .instance = range.first_instance + triangles.number(lane) / range.part.triangle_count,
        .triangle = range.part.first_triangle + triangles.number(lane) % range.part.triangle_count,
        .front_facing = triangles.front_facing(lane),
        .weights = {1 - weights.x - weights.y, weights.x, weights.y},
        .depth = group_.page(0).depth_at(lane, screen)};
    for (int i = 0; i < 3; ++i) {
      covering.corners[i] = {from_int(lane_of<std::uint32_t>(triangles.corners[i].x, lane)) / subpixels,
                             from_int(lane_of<std::uint32_t>(triangles.corners[i].y, lane)) / subpixels};
    }
    return covering;
  }

  [[gnu::noinline]] void draw_group() {
    coverage_.cut(hits_);
    depth_.prepare(std::span(hits_.pixels.data(), hits_.size));
    group_.load_values();
    if (early_depth_ != nullptr) keep_nearer();
    for (std::size_t first = 0; first < hits_.size;) {
      if (shared_.full()) flush();
      const std::size_t end = shared_.place(hits_, first);
      inputs_.set(first, end);
      first = end;
    }
    hits_.size = 0;
    group_.clear();
  }

  /// Makes the depth test, and drops the hits that fail it altogether.
  [[gnu::noinline]] void keep_nearer() {
    const DepthBuffer buffer(*early_depth_, job_->draw.depth_write);
    const auto& page = group_.page(0);
    const std::size_t count = hits_.size;
    for (std::size_t hit = 0; hit < count; hit += lanes<F>)
      Access::store(
          coverage_.origin().template word_offsets<F>(Access::load(&hits_.pixels[hit]), buffer.stride()),
          &places_[hit]);
    for (std::size_t hit = 0; hit < count; ++hit) {
      const std::size_t triangle = hits_.triangle[hit];
      const std::uint32_t pixels = hits_.pixels[hit];
      const std::size_t place = places_[hit];
      hits_.pixels[hit] = (pixels & ~0xffffU) | Layout::bits_where([&](int i) ASSAY_INLINE_LAMBDA {
                            const F depth =
                                page.depth_at(triangle, group_.on_screen(triangle, hits_.offsets(hit, i)));
                            return buffer.test(place, square, i, depth, Layout::lanes_of(pixels, i));
                          });
    }
    hits_.drop_empty();
  }

  [[gnu::noinline]] void flush() {
    const std::span<const std::uint32_t> slots = shared_.close();
    if (slots.empty()) return;
    target_.prepare(slots);
    FragmentQueue<F>& queue = queue_;
    const TileOrigin origin = coverage_.origin();
    int count = 0;
    for (const std::uint32_t pixels : slots) queue.set(count++, origin.block(pixels));
    for (int slot = 0; located_ && slot < count; ++slot)
      queue.set_coords(slot, square, origin.block(slots[slot]).x, origin.block(slots[slot]).y);
    queue.shade_and_write(count);
  }

  FragmentQueue<F>& queue_;
  const DrawJob* job_ = nullptr;
  Image* early_depth_ = nullptr;
  bool located_ = false;  // the shader, or a debugger, asks which pixel a fragment is
  TileMemory<F> target_;
  TileMemory<F> depth_;
  std::vector<ChosenTriangles<F>> visits_;
  Group group_;
  TileCoverage<F> coverage_;
  HitList<F> hits_;
  HitList<F>::template Field<std::uint32_t> places_;  // of each hit in the depth buffer
  SharedBlocks<F> shared_;
  FragmentInputs<F> inputs_{hits_, group_, shared_, queue_};
};

}  // namespace assay
