// Sets the varyings, depth and facing of the fragments that hits have been given in a batch.
#pragma once

#include "pipeline/interpolate.hpp"
#include "pipeline/shared_blocks.hpp"

namespace assay {

template <Exact F>
class FragmentInputs {
 public:
  FragmentInputs(const HitList<F>& hits, const TriangleGroup<F>& group, const SharedBlocks<F>& shared,
                 FragmentQueue<F>& queue)
      : hits_(hits), group_(group), shared_(shared), queue_(queue) {}

  /// After the queue's own begin.
  void begin(const Shader& shader) {
    positioned_ = shader.reads_position || shader.writes_depth || queue_.tests_depth();
    varying_count_ = shader.varyings.size();
    runs_.clear();
    for (std::size_t k = 0; k < shader.varyings.size(); ++k) {
      const Interpolation kind = shader.varyings[k].interpolation;
      if (runs_.empty() || runs_.back().kind != kind || (first_varying + k) % Group::page_values == 0)
        runs_.push_back({kind, k, 0});
      ++runs_.back().count;
    }
  }

  /// For the hits that were placed last.
  ASSAY_INLINE void set(std::size_t first, std::size_t end) {
    for (std::size_t hit = first; hit < end; hit += hits_at_once)
      interpolate_all(hit, std::min(hit + hits_at_once, end));
    if (positioned_) position(first, end);
  }

 private:
  using Access = LaneAccess<F>;
  using Layout = BlockLayout<F>;
  using Group = TriangleGroup<F>;
  static constexpr std::size_t hits_at_once = 32;

  /// Varyings that are interpolated alike, and lie in one page.
  struct Run {
    Interpolation kind;
    std::size_t first;
    std::size_t count;
  };

  ASSAY_INLINE void interpolate_all(std::size_t first, std::size_t end) {
    for (const Run& run : runs_) {
      switch (run.kind) {
        case Interpolation::perspective: interpolate<Interpolation::perspective>(run, first, end); break;
        case Interpolation::linear: interpolate<Interpolation::linear>(run, first, end); break;
        case Interpolation::flat: interpolate<Interpolation::flat>(run, first, end); break;
      }
    }
  }

  /// A loop of its own, since all of a hit's varyings would wait for its division.
  template <Interpolation kind>
  [[gnu::noinline]] void find_weights(std::size_t first, std::size_t end) {
    const HitList<F>& hits = hits_;  // a local, which stores cannot change
    const Group& group = group_;
    const auto& first_page = group.page(0);
    for (std::size_t hit = first; hit < end; ++hit) {
      const std::size_t triangle = hits.triangle[hit];
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) {
        Vec2<F> weights = group.on_screen(triangle, hits.offsets(hit, i));
        if constexpr (kind == Interpolation::perspective)
          weights = group.in_perspective(first_page, triangle, weights);
        weights_[hit - first][i].x = weights.x;
        weights_[hit - first][i].y = weights.y;
      }
    }
  }

  template <Interpolation kind>
  [[gnu::noinline]] void interpolate(const Run run, std::size_t first, std::size_t end) {
    const HitList<F>& hits = hits_;
    const SharedBlocks<F>& shared = shared_;
    if constexpr (kind != Interpolation::flat) find_weights<kind>(first, end);
    const std::size_t count = varying_count_;
    F* const varyings = queue_.varyings() + varying_place<F>(0, run.first, count);
    const auto& page = group_.page((first_varying + run.first) / Group::page_values);
    const std::size_t start = (first_varying + run.first) % Group::page_values;
    // Elements that lie abreast share their loads of the triangle's values.
    constexpr int together = std::min(elements_abreast<F>, Layout::elements);
    for (std::size_t hit = first; hit < end; ++hit) {
      const std::size_t index = hits.triangle[hit] * Group::page_values + start;
      const BlockMask written = shared.written(hit);
      for (int element = 0; element < Layout::elements; element += together) {
        F* const out = varyings + varying_place<F>(shared.slot(hit) * Layout::elements + element, 0, count);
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
        const Vec2<F> screen = group_.on_screen(triangle, hits_.offsets(hit, i));
        Fragment<F>& fragment = queue_.fragment(shared_.slot(hit), i);
        Access::store_where(mine, page.depth_at(triangle, screen), fragment.depth);
        Access::store_where(mine, page.at(triangle * Group::page_values + inverse_w_value, screen),
                            fragment.inverse_w);
        fragment.front_facing = front ? fragment.front_facing || mine : fragment.front_facing && !mine;
      }
    }
  }

  std::array<std::array<Vec2<F>, Layout::elements>, hits_at_once> weights_;
  const HitList<F>& hits_;
  const Group& group_;
  const SharedBlocks<F>& shared_;
  FragmentQueue<F>& queue_;
  std::vector<Run> runs_;
  std::size_t varying_count_ = 0;
  bool positioned_ = false;
};

}  // namespace assay
