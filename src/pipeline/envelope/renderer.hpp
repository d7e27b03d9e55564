// Runs a draw through the envelope's pipeline on every core. The bounds do not depend on how the work is
// shared.
#pragma once

#include <functional>

#include "base/parallel.hpp"
#include "pipeline/envelope/rasterizer.hpp"

namespace assay::envelope {

/// Sets every pixel to what a GPU may store for `color`.
inline void fill(Envelope& image, const Vec4<Interval>& color, int threads) {
  with_format(image.format(), [&]<Format format>() {
    const Surface<format> first(image.bounds(), {0, 0, BlockShape::row, 0});
    first.store(first.rounded(color), Mask<Native>(true));
  });
  const int planes = info_of(image.format()).words();
  parallel_for(2 * planes, threads, [&](int index, int /*worker*/) {
    Image& bound = image.bounds()[index / planes];
    std::uint32_t* next = bound.row(0, index % planes);
    const Word<Native> word = *next;
    for (const std::uint32_t* end = bound.row(bound.height(), index % planes); next < end;
         next += lanes<Native>)
      LaneAccess<Native>::store(word, next);
  });
  image.forget_drawn();
}

inline void shade_vertices(const Job& job, const ChunkRange& range, Program<Interval>& program,
                           Chunk& chunk) {
  constexpr int most = VertexFetch<Native>::batch_vertices;
  constexpr int elements = most / lanes<Native>;
  const std::size_t varying_count = job.draw.shader->varyings.size();
  VertexFetch<Native> fetch;
  std::vector<Vec4<Interval>> attributes;
  std::vector<IntervalWord> indices(2 * elements);
  std::vector<Vec4<Interval>> positions(elements);
  std::vector<Interval> varyings(elements * varying_count);
  chunk.positions.resize(range.vertex_count() + lanes<Native>);
  for (std::vector<float>& ends : chunk.varyings)
    ends.resize(chunk.positions.size() * varying_count + lanes<Native>);
  for (int first = 0; first < range.vertex_count(); first += most) {
    const VertexBatch<Native> exact = fetch.fetch(job.draw, range, first);
    attributes.resize(exact.elements() * exact.location_count);
    for (std::size_t i = 0; i < attributes.size(); ++i) {
      attributes[i] = make_vec<Interval, 4>([&](int c) { return Interval::point(exact.attributes[i][c]); });
    }
    for (int i = 0; i < exact.elements(); ++i) {
      indices[i] = IntervalWord::point(exact.vertex_index[i]);
      indices[elements + i] = IntervalWord::point(exact.instance_index[i]);
    }
    program.shade(VertexBatch<Interval>{exact.vertex_count, attributes.data(), exact.location_count,
                                        indices.data(), &indices[elements], positions.data(),
                                        varyings.data()});
    for (int i = 0; i < exact.elements(); ++i) {
      const std::size_t vertex = first + i * lanes<Native>;
      for (int c = 0; c < 4; ++c)
        each_lane(positions[i][c], [&](int lane, Range value) { chunk.positions[vertex + lane][c] = value; });
      for (std::size_t k = 0; k < varying_count; ++k) {
        each_lane(varyings[i * varying_count + k], [&](int lane, Range value) {
          chunk.varyings[0][(vertex + lane) * varying_count + k] = value.low;
          chunk.varyings[1][(vertex + lane) * varying_count + k] = value.high;
        });
      }
    }
  }
  chunk.positions.resize(range.vertex_count());
}

class Renderer {
 public:
  /// Called once by each thread that takes part.
  using MakeProgram = std::function<std::unique_ptr<Program<Interval>>()>;

  Renderer(const Job& job, MakeProgram make_program)
      : job_(job), make_program_(std::move(make_program)), workers_(worker_count(job.threads)) {}

  void draw() {
    if (job_.draw.mesh) return draw_mesh();
    on_workers((job_.target.size().height + Rasterizer::band_rows - 1) / Rasterizer::band_rows,
               [](int band, Worker& worker) { worker.rasterizer.cover_rows(Rasterizer::band_rows * band); });
  }

 private:
  /// Bounds the memory that geometry takes.
  static constexpr std::size_t chunks_at_once = 16;

  struct Worker {
    Worker(const Job& job, std::unique_ptr<Program<Interval>> own)
        : program(std::move(own)), queue(job, *program), rasterizer(job, queue) {}

    std::unique_ptr<Program<Interval>> program;
    FragmentQueue queue;
    Rasterizer rasterizer;
  };

  void on_workers(int count, const std::function<void(int, Worker&)>& body) {
    parallel_for(count, job_.threads, [&](int index, int number) {
      if (!workers_[number]) workers_[number] = std::make_unique<Worker>(job_, make_program_());
      body(index, *workers_[number]);
    });
  }

  void draw_mesh() {
    const Size size = job_.target.size();
    const int columns = (size.width + tile_side - 1) / tile_side;
    std::vector<HeldPixels> tiles(columns * ((size.height + tile_side - 1) / tile_side));
    const ChunkRanges ranges(job_.draw);
    job_.chunks.resize(chunks_at_once);
    for (std::size_t first = 0; first < ranges.size(); first += chunks_at_once) {
      const std::span chunks(job_.chunks.data(), std::min(chunks_at_once, ranges.size() - first));
      on_workers(static_cast<int>(chunks.size()), [&](int i, Worker& worker) {
        shade_vertices(job_, ranges[first + i], *worker.program, chunks[i]);
        chunks[i].assemble(job_, ranges[first + i]);
      });
      if (std::ranges::any_of(chunks, [](const Chunk& chunk) { return !chunk.bounded; })) return give_up();
      on_workers(static_cast<int>(tiles.size()), [&](int tile, Worker& worker) {
        worker.queue.hold_in(tiles[tile]);
        worker.rasterizer.draw_tile(chunks, tile % columns, tile / columns);
        if (first + chunks.size() == ranges.size()) worker.queue.release();
      });
    }
  }

  /// A triangle that may be anywhere may have drawn anything.
  void give_up() {
    const auto anything = make_vec<Interval, 4>([](int) { return Interval::unbounded(); });
    fill(job_.target, anything, job_.threads);
    if (job_.depth != nullptr && job_.draw.depth_write) fill(*job_.depth, anything, job_.threads);
  }

  const Job& job_;
  MakeProgram make_program_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace assay::envelope
