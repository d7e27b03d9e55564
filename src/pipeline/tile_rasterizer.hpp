// Finds which pixels of which triangles show in one tile. Each step runs over all the hits of many triangles
// before the next step starts, so that its loop is short and has no branch to guess.
#pragma once

#include "pipeline/coverage.hpp"
#include "pipeline/hit_shader.hpp"
#include "pipeline/tile_depth.hpp"

namespace assay {

template <Exact F>
class TileRasterizer {
 public:
  explicit TileRasterizer(FragmentQueue<F>& queue) : shader_(hits_, triangles_, queue) {}

  /// For each new set of chunks. Without `keeps_depth`, nothing will read the depth buffer after them.
  void begin(std::span<const DrawJob> jobs, WorkerPrograms<F>& programs, bool keeps_depth) {
    job_ = &jobs.front();
    tests_depth_ = job_->depth != nullptr && !job_->draw.tests_depth_late();
    keeps_depth_ = keeps_depth;
    needs_depth_ =
        job_->depth != nullptr || std::ranges::any_of(jobs, [](const DrawJob& job) {
          return job.draw.shader->reads_position || job.draw.shader->writes_depth || job.on_triangle;
        });
    hides_ = std::ranges::all_of(jobs, shades_only_what_shows);
    hits_.size = 0;
    triangles_.clear();
    shader_.begin(jobs, programs);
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
    shader_.begin_tile(tile_x, tile_y, continues);
    if (tests_depth_) depth_.begin(*job_, keeps_depth_, tile_x, tile_y);
    for (std::size_t n = 0; n < visits_.size(); ++n) {
      prefetch_object(*visits_[std::min(n + 2, visits_.size() - 1)].triangles);
      job_->on_triangle ? draw_announced(visits_[n]) : add(visits_[n]);
    }
    finish();
  }

 private:
  /// How much is hidden depends on the width of the vectors, so nothing but speed may depend on it.
  static bool shades_only_what_shows(const DrawJob& job) {
    const Shader& shader = *job.draw.shader;
    return job.draw.blend.replaces() && !shader.discards && !shader.writes_depth && !shader.may_fail &&
           !job.replace_program;
  }

  [[gnu::noinline]] void add(const ChosenTriangles<F>& visit) {
    if (triangles_.size() == TriangleList<F>::capacity || hits_.size > HitList<F>::enough) draw_hits();
    const std::size_t before = hits_.size;
    coverage_.find(*visit.triangles, visit.chosen, triangles_.size(), hits_);
    if (hits_.size != before) triangles_.add(visit, needs_depth_);
  }

  [[gnu::noinline]] void draw_announced(const ChosenTriangles<F>& visit) {
    for (std::uint32_t chosen = visit.chosen; chosen != 0; chosen &= chosen - 1) {
      add({visit.chunk, visit.triangles, 1U << std::countr_zero(chosen)});
      coverage_.cut(hits_);
      if (hits_.size != 0) job_->on_triangle(shader_.describe_first_hit());
      finish();
    }
  }

  [[gnu::noinline]] void draw_hits() {
    coverage_.cut(hits_);
    if (tests_depth_) depth_.keep_nearer(hits_, triangles_);
    if (hides_) hits_.hide_covered();
    if (tests_depth_ || hides_) hits_.drop_empty();
    shader_.shade_hits();
    hits_.size = 0;
    triangles_.clear();
  }

  void finish() {
    draw_hits();
    shader_.flush();
    if (tests_depth_) depth_.store();
  }

  TileCoverage<F> coverage_;
  TileDepth<F> depth_;
  TriangleList<F> triangles_;
  HitList<F> hits_;
  HitShader<F> shader_;
  std::vector<ChosenTriangles<F>> visits_;
  const DrawJob* job_ = nullptr;  // the first: all have the same images and state
  bool tests_depth_ = false;      // before shading
  bool keeps_depth_ = false;
  bool needs_depth_ = false;
  bool hides_ = false;
};

}  // namespace assay
