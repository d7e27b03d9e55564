// Runs a draw through the pipeline on every core. Pixels do not depend on how the work is shared out.
#pragma once

#include <functional>
#include <memory>

#include "base/parallel.hpp"
#include "pipeline/cover_target.hpp"
#include "pipeline/tile_rasterizer.hpp"

namespace assay {

template <Exact F>
class Renderer {
 public:
  /// Called once by each thread that takes part in a draw.
  using MakeProgram = std::function<std::unique_ptr<Program<F>>()>;

  void draw(const DrawJob& job, const MakeProgram& make_program) {
    workers_.resize(worker_count(job.threads));
    std::vector<std::unique_ptr<Program<F>>> programs(workers_.size());
    const auto on_workers = [&](int count, const auto& body) {
      parallel_for(count, job.threads, [&](int index, int number) {
        if (!workers_[number]) workers_[number] = std::make_unique<Worker>();
        Worker& worker = *workers_[number];
        if (!programs[number]) {
          programs[number] = make_program();
          worker.queue.begin(job, *programs[number]);
          worker.rasterizer.begin(job);
        }
        body(index, worker, *programs[number]);
      });
    };

    const Rect rect = job.scissor;
    if (!job.draw.mesh) {
      const int first = rect.top / band_rows;
      on_workers((rect.bottom - 1) / band_rows - first + 1, [&](int band, Worker& worker, Program<F>&) {
        cover_band(job, (first + band) * band_rows, worker.queue);
      });
      return;
    }

    const int left = rect.left >> tile_shift;
    const int top = rect.top >> tile_shift;
    const int columns = ((rect.right - 1) >> tile_shift) - left + 1;
    const int rows = ((rect.bottom - 1) >> tile_shift) - top + 1;
    const int tiles = columns * rows;
    // Two cores on neighbouring tiles would prefetch each other's pixels, so each takes a run of them.
    const int run = std::clamp(tiles / (16 * static_cast<int>(workers_.size())), 1, 8);
    // This bounds the memory that geometry takes, however many triangles a draw has.
    const std::size_t chunks_at_once = std::clamp<std::size_t>(8 * workers_.size(), 64, 128);
    const ChunkRanges ranges(job.draw);
    for (std::size_t first = 0; first < ranges.size(); first += chunks_at_once) {
      const std::size_t count = std::min(chunks_at_once, ranges.size() - first);
      if (chunks_.size() < count) chunks_.resize(count);
      on_workers(static_cast<int>(count), [&](int i, Worker& worker, Program<F>& program) {
        chunks_[i].build(job, ranges[first + i], program, worker.scratch);
      });
      on_workers((tiles + run - 1) / run, [&](int index, Worker& worker, Program<F>&) {
        const int end = std::min(tiles, (index + 1) * run);
        for (int tile = index * run; tile < end; ++tile) {
          const bool continues = tile + 1 < end && (tile + 1) % columns != 0;
          worker.rasterizer.draw(std::span(chunks_.data(), count), left + tile % columns,
                                 top + tile / columns, continues);
        }
      });
    }
  }

 private:
  struct Worker {
    FragmentQueue<F> queue;
    TileRasterizer<F> rasterizer{queue};
    ChunkScratch<F> scratch;
  };

  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Chunk<F>> chunks_;
};

}  // namespace assay
