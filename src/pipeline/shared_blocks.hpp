// Gives hits their slots in a batch. Neighbouring triangles share one, so that the shader and the blender run
// on nearly full vectors however small the triangles are.
#pragma once

#include "pipeline/fragment_queue.hpp"
#include "pipeline/hit_list.hpp"

namespace assay {

template <Exact F>
class SharedBlocks {
 public:
  static constexpr std::size_t hits_at_once = 32;

  void reset() {
    open_.fill(closed);
    size_ = 0;
  }
  void begin(const Draw& draw) { quads_ = draw.needs_quads(); }

  [[nodiscard]] bool full() const { return size_ == batch_blocks; }

  /// Each hit from `first` joins the last slot at its block, unless both need the same lane. Stops at `end`,
  /// after hits_at_once, or when the batch is full, and gives the number that it placed.
  [[gnu::noinline]] std::size_t place(const HitList<F>& hits, std::size_t first, std::size_t end) {
    const std::uint32_t* const all_pixels = &hits.pixels[first];
    ASSAY_UNROLL
    for (std::size_t n = 0; n < hits_at_once; n += lanes<F>)
      Access::store(shaded(Access::load(all_pixels + n)) | closed, &written_[n]);

    std::uint32_t unused = size_ << slot_shift;
    std::size_t count = 0;
    for (const std::size_t most = std::min(end - first, hits_at_once);
         count < most && unused < std::uint32_t{batch_blocks} << slot_shift; ++count) {
      const std::uint32_t pixels = all_pixels[count];
      const std::uint32_t open = open_[pixels >> 16];
      // Arithmetic, because a branch on this would be guessed wrong half of the time.
      const std::uint32_t fresh = (open & written_[count]) != 0 ? ~0U : 0;
      const std::uint32_t joined = (open ^ ((open ^ unused) & fresh)) | pixels;
      open_[pixels >> 16] = joined_[count] = joined;
      unused += fresh & 1U << slot_shift;
    }
    size_ = unused >> slot_shift;
    // Apart, or each load above would wait to learn where the last of these stores goes.
    for (const std::uint32_t joined : std::span(joined_.data(), count)) slots_[joined >> slot_shift] = joined;

    // A hit that is alone in its slot fills the dead lanes too, with values that keep the sampler's reads
    // close.
    ASSAY_UNROLL
    for (std::size_t n = 0; n < hits_at_once; n += lanes<F>) {
      const Word<F> joined = Access::load(&joined_[n]);
      const Mask<F> alone = ((Access::load(all_pixels + n) ^ joined) & 0xffffU) == 0U;
      Access::store(select(alone, Word<F>(0xffffU), Access::load(&written_[n])), &written_[n]);
      Access::store(joined >> slot_shift, &joined_[n]);
    }
    return count;
  }

  /// For the nth hit that the last call placed: its slot, and the lanes whose inputs it sets.
  [[nodiscard]] ASSAY_INLINE std::size_t slot(std::size_t n) const { return joined_[n]; }
  [[nodiscard]] ASSAY_INLINE BlockMask written(std::size_t n) const { return written_[n]; }

  /// Ends the batch, and gives each slot's `pixels`, as HitList has them.
  ASSAY_INLINE std::span<const std::uint32_t> close() {
    const std::span slots(slots_.data(), std::exchange(size_, 0));
    for (const std::uint32_t slot : slots) open_[slot >> 16 & 255] = closed;
    return slots;
  }

 private:
  using Access = LaneAccess<F>;
  using PerHit = std::array<std::uint32_t, hits_at_once>;
  // An entry is a HitList's `pixels` with a slot's number above them.
  static constexpr int slot_shift = 24;
  static constexpr std::uint32_t closed = 1U << 31;

  [[nodiscard]] ASSAY_INLINE Word<F> shaded(Word<F> pixels) const {
    return quads_ ? whole_quads(pixels & 0xffffU) : pixels & 0xffffU;
  }

  std::array<std::uint32_t, tile_blocks> open_{};  // the entry of each block's last slot
  std::array<std::uint32_t, batch_blocks> slots_{};
  PerHit joined_{};
  PerHit written_{};
  std::uint32_t size_ = 0;
  bool quads_ = false;
};

}  // namespace assay
