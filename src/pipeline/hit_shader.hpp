// Takes a tile's hits through their draws' shaders and into the target, in order.
#pragma once

#include "pipeline/fragment_inputs.hpp"
#include "pipeline/tile_memory.hpp"
#include "pipeline/worker_programs.hpp"

namespace assay {

template <Exact F>
class HitShader {
 public:
  HitShader(const HitList<F>& hits, const TriangleList<F>& triangles, FragmentQueue<F>& queue)
      : hits_(hits), triangles_(triangles), queue_(queue) {}

  void begin(std::span<const DrawJob> jobs, WorkerPrograms<F>& programs) {
    jobs_ = jobs;
    programs_ = &programs;
    leader_ = nullptr;
    shared_.reset();
  }

  void begin_tile(int tile_x, int tile_y, bool continues) {
    origin_ = {tile_x * tile_side, tile_y * tile_side};
    target_.begin(jobs_.front(), tile_x, tile_y, continues);
  }

  /// Some may wait in the batch for the next call, or for `flush`.
  [[gnu::noinline]] void shade_hits() {
    const std::size_t count = find_first_hits();
    for (std::size_t n = 0; n < count; ++n) Pages::expect(triangles_, hits_.triangle[first_hits_[n]]);
    for (std::size_t n = 0; n < count;) {
      const std::size_t first = first_hits_[n];
      follow(triangles_.source(hits_.triangle[first]).chunk->leader());
      for (const std::size_t beyond = hits_.triangle[first] + Pages::reach; n < count; ++n) {
        const std::size_t triangle = hits_.triangle[first_hits_[n]];
        if (triangle >= beyond || &triangles_.source(triangle).chunk->leader() != leader_) break;
        pages_.load(triangles_, triangle);
      }
      for (std::size_t hit = first, end = first_hits_[n]; hit < end;) {
        if (shared_.full()) flush();
        const std::size_t placed = shared_.place(hits_, hit, end);
        inputs_.set(hit, placed);
        hit += placed;
      }
    }
  }

  [[gnu::noinline]] void flush() {
    const std::span<const std::uint32_t> slots = shared_.close();
    if (slots.empty()) return;
    target_.prepare(slots);
    inputs_.set_constants(slots.size());
    FragmentQueue<F>& queue = queue_;
    const TileOrigin origin = origin_;
    int count = 0;
    for (const std::uint32_t pixels : slots) queue.set(count++, origin.block(pixels));
    for (int slot = 0; located_ && slot < count; ++slot)
      queue.set_coords(slot, BlockShape::square, origin.block(slots[slot]).x, origin.block(slots[slot]).y);
    queue.shade_and_write(count);
  }

  [[nodiscard]] CoveringTriangle describe_first_hit() {
    const std::size_t lane = hits_.triangle[0];
    const Triangles<F>& triangles = *triangles_.source(lane).triangles;
    const Chunk<F>& chunk = *triangles_.source(lane).chunk;
    const ChunkRange& range = chunk.range();
    follow(chunk.leader());
    pages_.load(triangles_, lane);
    const Vec2<float> centre =
        BlockLayout<float>::centre(BlockShape::square, std::countr_zero(hits_.pixels[0]));
    const Vec2<float> screen =
        triangles_.on_screen(lane, Vec2<float>{hits_.offset_x[0], hits_.offset_y[0]} + centre);
    const Vec2<float> weights = pages_.in_perspective(pages_.page(0), lane, screen);
    CoveringTriangle covering{
        .instance = range.first_instance + triangles.number(lane) / range.part.triangle_count,
        .triangle = range.part.first_triangle + triangles.number(lane) % range.part.triangle_count,
        .front_facing = triangles.front_facing(lane),
        .weights = {1 - weights.x - weights.y, weights.x, weights.y},
        .depth = triangles_.depth_at(lane, screen)};
    for (int i = 0; i < 3; ++i) {
      covering.corners[i] = {from_int(lane_of<std::uint32_t>(triangles.corners[i].x, lane)) / subpixels,
                             from_int(lane_of<std::uint32_t>(triangles.corners[i].y, lane)) / subpixels};
    }
    return covering;
  }

 private:
  using Access = LaneAccess<F>;
  using Pages = VaryingPages<F>;

  /// Lists the first hit of each triangle that has one, then the number of hits. Gives the triangles' number.
  ASSAY_INLINE std::size_t find_first_hits() {
    const auto total = static_cast<std::uint32_t>(hits_.size);
    first_hits_[0] = 0;
    std::size_t count = total != 0 ? 1 : 0;
    for (std::uint32_t hit = 1; hit < total; hit += lanes<F>) {
      const Word<F> index = Access::lane_index() + hit;
      const Mask<F> starts = signed_less(index, Word<F>(total)) &&
                             Access::load(&hits_.triangle[hit]) != Access::load(&hits_.triangle[hit - 1]);
      Access::store(Access::compress(starts, index), &first_hits_[count]);
      count += std::popcount(mask_bits(starts));
    }
    first_hits_[count] = total;
    return count;
  }

  /// Only chunks with one leader can share a batch.
  void follow(const Chunk<F>& leader) {
    if (&leader == leader_) return;
    flush();
    leader_ = &leader;
    const DrawJob& job = jobs_[leader.draw()];
    located_ = job.draw.shader->reads_position || job.replace_program;
    queue_.begin(job, (*programs_)[leader.draw()]);
    shared_.begin(job.draw);
    pages_.begin(first_varying + job.draw.shader->varyings.size());
    inputs_.begin(*job.draw.shader, leader.constants());
  }

  const HitList<F>& hits_;
  const TriangleList<F>& triangles_;
  FragmentQueue<F>& queue_;
  std::span<const DrawJob> jobs_;
  WorkerPrograms<F>* programs_ = nullptr;
  const Chunk<F>* leader_ = nullptr;
  bool located_ = false;  // the shader, or a debugger, asks which pixel a fragment is
  TileOrigin origin_{};
  TileMemory<F> target_;
  std::array<std::uint32_t, TriangleList<F>::capacity + block_pixels> first_hits_{};
  Pages pages_;
  SharedBlocks<F> shared_;
  FragmentInputs<F> inputs_{hits_, triangles_, pages_, shared_, queue_};
};

}  // namespace assay
