// Runs draws through the pipeline on every core. Pixels do not depend on how the work is shared out.
#pragma once

#include "base/parallel.hpp"
#include "pipeline/cover_target.hpp"
#include "pipeline/tile_rasterizer.hpp"

namespace assay {

template <Exact F>
class Renderer {
 public:
  using MakeProgram = WorkerPrograms<F>::Make;

  /// As DrawRunner::draw.
  void draw(std::span<const DrawJob> jobs, const MakeProgram& make_program) {
    workers_.resize(worker_count(jobs.front().threads));
    std::vector<WorkerPrograms<F>> programs;
    programs.reserve(workers_.size());
    while (programs.size() < workers_.size()) programs.emplace_back(jobs.size(), make_program);
    jobs.front().draw.mesh ? draw_meshes(jobs, programs) : cover(jobs.front(), programs);
  }

 private:
  using Programs = std::span<WorkerPrograms<F>>;

  struct Worker {
    FragmentQueue<F> queue;
    TileRasterizer<F> rasterizer{queue};
    ChunkScratch<F> scratch;
  };

  struct Piece {
    std::size_t draw;
    ChunkRange range;
  };

  /// Calls body(index, worker, its programs, whether this is its first call).
  void on_workers(std::size_t count, int run, int threads, Programs programs, const auto& body) {
    std::vector<std::uint8_t> started(workers_.size());
    parallel_for(
        static_cast<int>(count), threads,
        [&](int index, int number) {
          if (!workers_[number]) workers_[number] = std::make_unique<Worker>();
          const bool first = started[number] == 0;
          if (first) started[number] = 1;
          body(index, *workers_[number], programs[number], first);
        },
        run);
  }

  void cover(const DrawJob& job, Programs all) {
    const int rows = band_rows(block_shape(job));
    const int top = job.scissor.top / rows;
    // Neighbouring rows read much the same texels.
    const int run = band_rows(BlockShape::square) / rows;
    on_workers((job.scissor.bottom - 1) / rows - top + 1, run, job.threads, all,
               [&](int band, Worker& worker, WorkerPrograms<F>& programs, bool first) {
                 if (first) worker.queue.begin(job, programs[0]);
                 cover_band(job, (top + band) * rows, worker.queue);
               });
  }

  void draw_meshes(std::span<const DrawJob> jobs, Programs programs) {
    // This bounds the memory that geometry takes, however many triangles the draws have.
    const std::size_t chunks_at_once = std::clamp<std::size_t>(8 * workers_.size(), 64, 128);
    std::vector<Piece> pieces;
    for (std::size_t draw = 0; draw < jobs.size(); ++draw) {
      const ChunkRanges ranges(jobs[draw].draw);
      for (std::size_t n = 0; n < ranges.size(); ++n) {
        if (pieces.size() == chunks_at_once) draw_pieces(jobs, std::exchange(pieces, {}), programs, true);
        pieces.push_back({draw, ranges[n]});
      }
    }
    draw_pieces(jobs, pieces, programs, jobs.back().keeps_depth);
  }

  void draw_pieces(std::span<const DrawJob> jobs, std::span<const Piece> pieces, Programs all,
                   bool keeps_depth) {
    if (chunks_.size() < pieces.size()) chunks_.resize(pieces.size());
    const std::span chunks(chunks_.data(), pieces.size());
    const int threads = jobs.front().threads;
    on_workers(chunks.size(), 1, threads, all, [&](int i, Worker& worker, WorkerPrograms<F>& programs, bool) {
      const auto& [draw, range] = pieces[i];
      chunks[i].build(jobs[draw], draw, range, programs[draw], worker.scratch);
    });
    for (std::size_t i = 1; i < chunks.size(); ++i) chunks[i].follow_if_alike(chunks[i - 1]);

    const Rect rect = jobs.front().scissor;
    const int left = rect.left >> tile_shift;
    const int top = rect.top >> tile_shift;
    const int columns = ((rect.right - 1) >> tile_shift) - left + 1;
    const int tiles = columns * (((rect.bottom - 1) >> tile_shift) - top + 1);
    // Two cores on neighbouring tiles would prefetch each other's pixels, so each takes a run of them.
    constexpr int run = 8;
    on_workers(tiles, run, threads, all,
               [&](int tile, Worker& worker, WorkerPrograms<F>& programs, bool first) {
                 if (first) worker.rasterizer.begin(jobs, programs, keeps_depth);
                 const bool continues = (tile + 1) % run != 0 && (tile + 1) % columns != 0;
                 worker.rasterizer.draw(chunks, left + tile % columns, top + tile / columns, continues);
               });
  }

  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Chunk<F>> chunks_;
};

}  // namespace assay
