// The state that a shader's steps work on: one slab of slots, and a stack of regions.
// Each step runs over all blocks of the innermost region, which pays for its dispatch many times over.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "pipeline/program.hpp"
#include "spirv/execute/functions.hpp"
#include "spirv/execute/run/blocks.hpp"
#include "spirv/execute/run/layout.hpp"

namespace assay {
template <class F>
class Texture;
}

namespace assay::spirv {

/// A number type that follows the user's source lines and variable names.
template <class F>
concept Watching = requires { F::at("", 0); };

template <class F>
inline constexpr int block_vectors = block_pixels / lanes<F>;

template <class F>
struct Machine;

template <class F>
struct ChainLink;

template <class F>
struct Step {
  /// Returns the next step, or null to stop.
  using Run = const Step* (*)(Machine<F>&, const Step*);

  Run run = nullptr;
  const Address* addresses = nullptr;  // the results', then the operands'
  const Operation* operation = nullptr;
  std::int32_t jump = 0;  // steps to the end of its region, or back to the start of its loop
  std::uint32_t loop_depth = 0;
  const ChainLink<F>* links = nullptr;
};

/// A slot. `lane` is the first lane of a block, and `k` a vector of that block.
template <class F, class T>
struct Cursor {
  static constexpr std::size_t width = 1;
  T* first;
  std::size_t lane_mask = ~std::size_t{0};

  ASSAY_INLINE static Cursor at(std::byte* slab, const Address* address) {
    return {reinterpret_cast<T*>(slab + address->offset), address->lane_mask};
  }
  [[nodiscard]] ASSAY_INLINE T& operator()(std::size_t lane, int k) const {
    return unmasked(lane & lane_mask, k);
  }
  /// A step with a uniform result runs only on block 0, so a write needs no mask.
  ASSAY_INLINE void write(std::size_t lane, int k, const T& value) const { unmasked(lane, k) = value; }

 private:
  [[nodiscard]] ASSAY_INLINE T& unmasked(std::size_t lane, int k) const {
    if constexpr (sizeof(T) % lanes<F> == 0) {  // the compiler cannot know that nothing is lost in dividing
      return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(first) + lane * (sizeof(T) / lanes<F>))[k];
    } else {
      return first[lane / lanes<F> + k];
    }
  }
};

template <class F, int N>
struct Cursor<F, Vec<F, N>> {
  static constexpr std::size_t width = N;
  std::array<Cursor<F, F>, N> parts;

  ASSAY_INLINE static Cursor at(std::byte* slab, const Address* address) {
    Cursor cursor;
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) cursor.parts[i] = Cursor<F, F>::at(slab, address + i);
    return cursor;
  }
  [[nodiscard]] ASSAY_INLINE Vec<F, N> operator()(std::size_t lane, int k) const {
    return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return parts[i](lane, k); });
  }
  ASSAY_INLINE void write(std::size_t lane, int k, const Vec<F, N>& value) const {
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) parts[i].write(lane, k, value[i]);
  }
};

template <class F>
struct Region {
  Blocks blocks;              // that hold any of its lanes
  Cursor<F, Mask<F>> mask{};  // its own, or that of a region around it
  Cursor<F, Mask<F>> own_mask{};
  int turns = 0;  // of a loop

  /// Takes the lanes of `from` for which mask_at(lane, k) holds.
  ASSAY_INLINE void gather(Blocks from, const auto& mask_at) {
    const Cursor<F, Mask<F>> out = own_mask;
    Blocks taken;
    for (const std::size_t lane : from) {
      Mask<F> some = mask_at(lane, 0);
      out.write(lane, 0, some);
      for (int k = 1; k < block_vectors<F>; ++k) {
        const Mask<F> inside = mask_at(lane, k);
        out.write(lane, k, inside);
        some = some || inside;
      }
      taken.bits |= Blocks::at_lane(lane).bits * (any(some) ? 1U : 0U);
    }
    mask = out;
    blocks = taken;
  }
};

/// After this many turns, a lane that only may still be in a loop is given up as unbounded.
inline constexpr int most_doubtful_turns = 1'024;
/// On one path through a shader. Each doubles the paths.
inline constexpr int most_choices = 4;

/// For an uncertain type: how each lane of a vector settles the doubts that it meets.
template <class F>
struct Choices {
  /// A bit for each choice in turn, set to take the upper side.
  Word<F>::Bits bits;
  Word<F>::Bits next;  // the next choice's bit
  /// The part to follow of the range that the last loop gives, within 0 to 1.
  F part;
};

template <class F>
struct Machine {
  std::byte* slab = nullptr;
  /// Region 0 is block 0 alone, for uniform steps. Region 1 is the lanes that came in.
  Region<F>* regions = nullptr;
  std::uint32_t depth = 0;

  const Code* code = nullptr;
  std::span<const std::byte> uniforms;
  const Texture<F>* textures = nullptr;
  const FragmentBatch<F>* fragment_batch = nullptr;
  const VertexBatch<F>* vertex_batch = nullptr;
  std::size_t first_element = 0;  // of the batch, at lane 0
  std::size_t varying_count = 0;

  int turns_left = 0;
  const Step<F>* stuck = nullptr;  // the loop that used the last turn
  /// For an uncertain type: the lanes that were still in doubt when a loop gave up on them.
  Cursor<F, Mask<F>> lost{};
  int doubtful_turns = most_doubtful_turns;
  Choices<F>* choices = nullptr;  // for each element of the batch

  [[nodiscard]] ASSAY_INLINE Region<F>& region() const { return regions[depth]; }
  /// Those in which the step's first result is needed.
  [[nodiscard]] ASSAY_INLINE Blocks blocks_of(const Step<F>* step) const {
    return regions[depth & step->addresses->lane_mask].blocks;
  }
  template <class T = F>
  [[nodiscard]] ASSAY_INLINE Cursor<F, T> slot(const Step<F>* step, std::size_t index) const {
    return Cursor<F, T>::at(slab, step->addresses + index);
  }
};

/// Calls body(lane, k) for each vector of the blocks.
template <class F, bool unrolled = false>
ASSAY_INLINE void each_vector(Blocks blocks, const auto& body) {
  for (const std::size_t lane : blocks) {
    if constexpr (unrolled && block_vectors<F> == 2) {
      body(lane, 0);
      body(lane, 1);
    } else {
      _Pragma("GCC unroll 1") for (int k = 0; k < block_vectors<F>; ++k) body(lane, k);
    }
  }
}

}  // namespace assay::spirv
