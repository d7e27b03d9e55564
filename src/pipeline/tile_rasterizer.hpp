// Triangles into fragments, for one tile. Each step runs over all the hits of a group of triangles before the
// next step starts, so that its loop is short and has no branch to guess.
#pragma once

#include "pipeline/coverage.hpp"
#include "pipeline/interpolate.hpp"
#include "pipeline/shared_blocks.hpp"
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
    positioned_ = shader.reads_position || shader.writes_depth || queue_.tests_depth();
    located_ = shader.reads_position || job.replace_program;
    hits_.size = 0;
    group_.begin(first_varying + shader.varyings.size());
    shared_.begin(job.draw);
    runs_.clear();
    for (std::size_t k = 0; k < shader.varyings.size(); ++k) {
      const Interpolation kind = shader.varyings[k].interpolation;
      if (runs_.empty() || runs_.back().kind != kind || (first_varying + k) % Group::page_values == 0)
        runs_.push_back({kind, k, 0});
      ++runs_.back().count;
    }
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
  static constexpr std::size_t hits_at_once = 32;

  /// Varyings that are interpolated alike, and lie in one page.
  struct Run {
    Interpolation kind;
    std::size_t first;
    std::size_t count;
  };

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
        .depth = depth_at(group_.page(0), lane, screen)};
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
      for (std::size_t hit = first; hit < end; hit += hits_at_once)
        interpolate_all(hit, std::min(hit + hits_at_once, end));
      if (positioned_) position(first, end);
      first = end;
    }
    hits_.size = 0;
    group_.clear();
  }

  ASSAY_INLINE void interpolate_all(std::size_t first, std::size_t end) {
    for (const Run& run : runs_) {
      switch (run.kind) {
        case Interpolation::perspective: interpolate<Interpolation::perspective>(run, first, end); break;
        case Interpolation::linear: interpolate<Interpolation::linear>(run, first, end); break;
        case Interpolation::flat: interpolate<Interpolation::flat>(run, first, end); break;
      }
    }
  }

  [[nodiscard]] ASSAY_INLINE Vec2<F> screen_weights(std::size_t hit, std::size_t triangle,
                                                    int element) const {
    return group_.on_screen(
        triangle, Vec2<F>{hits_.offset_x[hit], hits_.offset_y[hit]} + Layout::centre(square, element));
  }

  template <Exact T>
  ASSAY_INLINE static T depth_at(const Group::Page& page, std::size_t triangle, const Vec2<T>& screen) {
    return saturate(page.at(triangle * Group::page_values + depth_value, screen));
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
                            const F depth = depth_at(page, triangle, screen_weights(hit, triangle, i));
                            return buffer.test(place, square, i, depth, Layout::lanes_of(pixels, i));
                          });
    }
    hits_.drop_empty();
  }

  /// A loop of its own, since all of a hit's varyings would wait for its division.
  template <Interpolation kind>
  [[gnu::noinline]] void find_weights(std::size_t first, std::size_t end) {
    const auto& first_page = group_.page(0);
    for (std::size_t hit = first; hit < end; ++hit) {
      const std::size_t triangle = hits_.triangle[hit];
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) {
        Vec2<F> weights = screen_weights(hit, triangle, i);
        if constexpr (kind == Interpolation::perspective)
          weights = group_.in_perspective(first_page, triangle, weights);
        weights_[hit - first][i].x = weights.x;
        weights_[hit - first][i].y = weights.y;
      }
    }
  }

  template <Interpolation kind>
  [[gnu::noinline]] void interpolate(const Run run, std::size_t first, std::size_t end) {
    if constexpr (kind != Interpolation::flat) find_weights<kind>(first, end);
    const std::size_t count = job_->draw.shader->varyings.size();
    F* const varyings = queue_.varyings() + varying_place<F>(0, run.first, count);
    const auto& page = group_.page((first_varying + run.first) / Group::page_values);
    const std::size_t start = (first_varying + run.first) % Group::page_values;
    // Elements that lie abreast share their loads of the triangle's values.
    constexpr int together = std::min(elements_abreast<F>, Layout::elements);
    for (std::size_t hit = first; hit < end; ++hit) {
      const std::size_t index = hits_.triangle[hit] * Group::page_values + start;
      const BlockMask written = shared_.written(hit);
      for (int element = 0; element < Layout::elements; element += together) {
        F* const out = varyings + varying_place<F>(shared_.slot(hit) * Layout::elements + element, 0, count);
        std::array<Mask<F>, together> mine;
        std::array<Vec2<F>, together> weights;
        ASSAY_UNROLL
        for (int i = 0; i < together; ++i) {
          mine[i] = Layout::lanes_of(written, element + i);
          weights[i] = weights_[hit - first][element + i];
        }
        ASSAY_UNROLL
        for (std::size_t k = 0; k < Group::page_values; ++k) {
          std::array<F, together> values;
          ASSAY_UNROLL
          for (int i = 0; i < together; ++i)
            values[i] =
                kind == Interpolation::flat ? F(page.first[index + k]) : page.at(index + k, weights[i]);
          ASSAY_UNROLL
          for (int i = 0; i < together; ++i)
            Access::store_where(mine[i], values[i], out[k * elements_abreast<F> + i]);
          if (k + 1 == run.count) break;
        }
      }
    }
  }

  [[gnu::noinline]] void position(std::size_t first, std::size_t end) {
    const auto& page = group_.page(0);
    for (std::size_t hit = first; hit < end; ++hit) {
      const std::size_t triangle = hits_.triangle[hit];
      const bool front = group_.source(triangle).triangles->front_facing(triangle % lanes<F>);
      for (int i = 0; i < Layout::elements; ++i) {
        const Mask<F> mine = Layout::lanes_of(shared_.written(hit), i);
        const Vec2<F> screen = screen_weights(hit, triangle, i);
        Fragment<F>& fragment = queue_.fragment(shared_.slot(hit), i);
        Access::store_where(mine, depth_at(page, triangle, screen), fragment.depth);
        Access::store_where(mine, page.at(triangle * Group::page_values + inverse_w_value, screen),
                            fragment.inverse_w);
        fragment.front_facing = front ? fragment.front_facing || mine : fragment.front_facing && !mine;
      }
    }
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
  bool positioned_ = false;
  bool located_ = false;  // the shader, or a debugger, asks which pixel a fragment is
  TileMemory<F> target_;
  TileMemory<F> depth_;
  std::vector<Run> runs_;
  std::vector<ChosenTriangles<F>> visits_;
  Group group_;
  TileCoverage<F> coverage_;
  HitList<F> hits_;
  HitList<F>::template Field<std::uint32_t> places_;  // of each hit in the depth buffer
  SharedBlocks<F> shared_;
  std::array<std::array<Vec2<F>, Layout::elements>, hits_at_once> weights_;
};

}  // namespace assay
