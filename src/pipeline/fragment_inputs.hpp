// Sets the varyings, depth and facing of the fragments that hits have been given in a batch.
#pragma once

#include "pipeline/shared_blocks.hpp"
#include "pipeline/varying_pages.hpp"

namespace assay {

template <Exact F>
class FragmentInputs {
 public:
  FragmentInputs(const HitList<F>& hits, const TriangleList<F>& triangles, const VaryingPages<F>& pages,
                 const SharedBlocks<F>& shared, FragmentQueue<F>& queue)
      : hits_(hits), triangles_(triangles), pages_(pages), shared_(shared), queue_(queue) {}

  /// After the queue's own begin. `constants` must last until the next.
  void begin(const Shader& shader, const ConstantVaryings& constants) {
    positioned_ = shader.reads_position || shader.writes_depth || queue_.tests_depth();
    varying_count_ = shader.varyings.size();
    constants_ = &constants;
    constant_slots_ = 0;
    for (std::vector<Run>& runs : runs_) runs.clear();
    for (std::size_t k = 0; k < varying_count_; ++k) {
      if (constants.has(k)) continue;
      std::vector<Run>& runs = runs_[std::to_underlying(shader.varyings[k].interpolation)];
      const std::size_t page = (first_varying + k) / Pages::page_values;
      if (runs.empty() || runs.back().page != page) runs.push_back({page, 0});
      runs.back().values |= 1U << (first_varying + k) % Pages::page_values;
    }
  }

  /// For the `count` hits that were placed last.
  ASSAY_INLINE void set(std::size_t first, std::size_t count) {
    interpolate_all<Interpolation::perspective>(first, count);
    interpolate_all<Interpolation::linear>(first, count);
    interpolate_all<Interpolation::flat>(first, count);
    if (positioned_) position(first, count);
  }

  /// Varyings that are the same at every vertex stay in their slots from batch to batch.
  ASSAY_INLINE void set_constants(std::size_t slots) {
    if (slots > constant_slots_) fill_constants(std::exchange(constant_slots_, slots), slots);
  }

 private:
  using Access = LaneAccess<F>;
  using Layout = BlockLayout<F>;
  using Pages = VaryingPages<F>;

  /// Varyings that are interpolated alike, as a bit for each value of a page.
  struct Run {
    std::size_t page;
    std::uint32_t values;
  };

  template <Interpolation kind>
  ASSAY_INLINE void interpolate_all(std::size_t first, std::size_t count) {
    const std::vector<Run>& runs = runs_[std::to_underlying(kind)];
    if constexpr (kind != Interpolation::flat) {
      if (!runs.empty()) find_weights<kind>(first, count);
    }
    for (const Run& run : runs) interpolate<kind == Interpolation::flat>(run, first, count);
  }

  /// A loop of its own, since all of a hit's varyings would wait for its division.
  template <Interpolation kind>
  [[gnu::noinline]] void find_weights(std::size_t first, std::size_t count) {
    const HitList<F>& hits = hits_;  // locals, which stores cannot change
    const TriangleList<F>& triangles = triangles_;
    const Pages& pages = pages_;
    const auto& first_page = pages.page(0);
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t triangle = hits.triangle[first + n];
      std::array<Vec2<F>, Layout::elements> weights;
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) {
        weights[i] = triangles.on_screen(triangle, hits.offsets(first + n, i));
        if constexpr (kind == Interpolation::perspective)
          weights[i] = pages.in_perspective(first_page, triangle, weights[i]);
      }
      ASSAY_UNROLL
      for (int i = 0; i < Layout::elements; ++i) {
        weights_[n][i].x = weights[i].x;
        weights_[n][i].y = weights[i].y;
      }
    }
  }

  template <bool flat>
  [[gnu::noinline]] void interpolate(const Run run, std::size_t first, std::size_t count) {
    const std::uint32_t* const triangles = &hits_.triangle[first];
    const SharedBlocks<F>& shared = shared_;
    const std::size_t varying_count = varying_count_;
    F* const varyings = queue_.varyings();
    const std::size_t before = run.page * Pages::page_values - first_varying;  // may wrap round
    const auto& page = pages_.page(run.page);
    // Elements that lie abreast share their loads of the triangle's values.
    constexpr int together = std::min(elements_abreast<F>, Layout::elements);
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t row = Pages::row(triangles[n]);
      for (int element = 0; element < Layout::elements; element += together) {
        const std::size_t place =
            varying_place<F>(shared.slot(n) * Layout::elements + element, before, varying_count);
        std::array<Mask<F>, together> mine;
        std::array<Vec2<F>, together> weights;
        ASSAY_UNROLL
        for (int i = 0; i < together; ++i) {
          mine[i] = Layout::lanes_of(shared.written(n), element + i);
          weights[i] = weights_[n][element + i];
        }
        ASSAY_UNROLL
        for (std::size_t k = 0; k < Pages::page_values; ++k) {
          if ((run.values >> k & 1) == 0) {
            if (run.values >> k == 0) break;
            continue;
          }
          std::array<F, together> values;
          ASSAY_UNROLL
          for (int i = 0; i < together; ++i)
            values[i] = flat ? F(page.first[row + k]) : page.at(row + k, weights[i]);
          ASSAY_UNROLL
          for (int i = 0; i < together; ++i)
            Access::store_where(mine[i], values[i], varyings[place + k * elements_abreast<F> + i]);
        }
      }
    }
  }

  [[gnu::noinline]] void fill_constants(std::size_t first_slot, std::size_t end_slot) {
    const std::size_t count = varying_count_;
    F* const varyings = queue_.varyings();
    constants_->each([&](std::size_t k, float value) ASSAY_INLINE_LAMBDA {
      for (std::size_t i = first_slot * Layout::elements; i < end_slot * Layout::elements; ++i)
        varyings[varying_place<F>(i, k, count)] = value;
    });
  }

  [[gnu::noinline]] void position(std::size_t first, std::size_t count) {
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t triangle = hits_.triangle[first + n];
      const bool front = triangles_.source(triangle).triangles->front_facing(triangle % lanes<F>);
      for (int i = 0; i < Layout::elements; ++i) {
        const Mask<F> mine = Layout::lanes_of(shared_.written(n), i);
        const Vec2<F> screen = triangles_.on_screen(triangle, hits_.offsets(first + n, i));
        Fragment<F>& fragment = queue_.fragment(shared_.slot(n), i);
        Access::store_where(mine, triangles_.depth_at(triangle, screen), fragment.depth);
        Access::store_where(mine, pages_.page(0).at(Pages::row(triangle) + inverse_w_value, screen),
                            fragment.inverse_w);
        fragment.front_facing = front ? fragment.front_facing || mine : fragment.front_facing && !mine;
      }
    }
  }

  std::array<std::array<Vec2<F>, Layout::elements>, SharedBlocks<F>::hits_at_once> weights_;
  const HitList<F>& hits_;
  const TriangleList<F>& triangles_;
  const Pages& pages_;
  const SharedBlocks<F>& shared_;
  FragmentQueue<F>& queue_;
  const ConstantVaryings* constants_ = nullptr;
  std::array<std::vector<Run>, 3> runs_;  // by Interpolation
  std::size_t varying_count_ = 0;
  std::size_t constant_slots_ = 0;  // that hold the constants
  bool positioned_ = false;
};

}  // namespace assay
