// Gives hits their slots in a batch. Neighbouring triangles share one, so that the shader and the blender run
// on nearly full vectors however small the triangles are.
#pragma once

#include "pipeline/fragment_queue.hpp"
#include "pipeline/hit_list.hpp"

namespace assay {

template <Exact F>
class SharedBlocks {
 public:
  void begin(const Draw& draw) {
    quads_ = draw.needs_quads();
    hides_ = draw.blend.replaces() && !draw.shader->discards && !draw.shader->writes_depth && !quads_;
    open_.fill(closed);
    size_ = 0;
  }

  [[nodiscard]] bool full() const { return size_ == batch_blocks; }

  /// Each hit from `first` joins the last slot at its block, unless it must be blended over that one.
  /// Stops when the batch is full, and gives the first hit that is left.
  std::size_t place(const HitList<F>& hits, std::size_t first) {
    const std::size_t count = hits.size;
    for (std::size_t hit = first; first == 0 && hit < count; hit += lanes<F>)
      Access::store((hides_ ? Word<F>(0U) : shaded(Access::load(&hits.pixels[hit]))) | closed,
                    &clashes_[hit]);

    std::uint32_t unused = size_ << slot_shift;
    std::size_t end = first;
    for (; end < count && unused < std::uint32_t{batch_blocks} << slot_shift; ++end) {
      const std::uint32_t pixels = hits.pixels[end];
      const std::uint32_t open = open_[pixels >> 16];
      // Arithmetic, because a branch on this would be guessed wrong half of the time.
      const std::uint32_t fresh = (open & clashes_[end]) != 0 ? ~0U : 0;
      const std::uint32_t joined = (open ^ ((open ^ unused) & fresh)) | pixels;
      open_[pixels >> 16] = slots_[joined >> slot_shift] = joined_[end] = joined;
      unused += fresh & 1U << slot_shift;
    }
    size_ = unused >> slot_shift;

    // A hit that is alone in its slot fills the dead lanes too, with values that keep the sampler's reads
    // close.
    for (std::size_t hit = first; hit < end; hit += lanes<F>) {
      const Word<F> pixels = Access::load(&hits.pixels[hit]);
      const Word<F> joined = Access::load(&joined_[hit]);
      Access::store(select(((pixels ^ joined) & 0xffffU) == 0U, Word<F>(0xffffU), shaded(pixels)),
                    &written_[hit]);
      Access::store(joined >> slot_shift, &joined_[hit]);
    }
    return end;
  }

  /// For a hit that the last call placed: its slot, and the lanes whose inputs it sets.
  [[nodiscard]] ASSAY_INLINE std::size_t slot(std::size_t hit) const { return joined_[hit]; }
  [[nodiscard]] ASSAY_INLINE BlockMask written(std::size_t hit) const { return written_[hit]; }

  /// Ends the batch, and gives each slot's `pixels`, as HitList has them.
  ASSAY_INLINE std::span<const std::uint32_t> close() {
    const std::span slots(slots_.data(), std::exchange(size_, 0));
    for (const std::uint32_t slot : slots) open_[slot >> 16 & 255] = closed;
    return slots;
  }

 private:
  using Access = LaneAccess<F>;
  using PerHit = HitList<F>::template Field<std::uint32_t>;
  // An entry is a HitList's `pixels` with a slot's number above them.
  static constexpr int slot_shift = 24;
  static constexpr std::uint32_t closed = 1U << 31;

  [[nodiscard]] ASSAY_INLINE Word<F> shaded(Word<F> pixels) const {
    return quads_ ? whole_quads(pixels & 0xffffU) : pixels & 0xffffU;
  }

  std::array<std::uint32_t, tile_blocks> open_{};  // the entry of each block's last slot
  std::array<std::uint32_t, batch_blocks> slots_{};
  PerHit clashes_{};
  PerHit joined_{};
  PerHit written_{};
  std::uint32_t size_ = 0;
  bool quads_ = false;
  bool hides_ = false;  // a fragment makes the earlier ones at its pixel irrelevant
};

}  // namespace assay
