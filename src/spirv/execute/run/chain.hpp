// A run of light operations as one step. An ordinary step loads every operand and stores every result, and
// that is most of its cost. Here a value passes from link to link in an accumulator of several registers.
#pragma once

#include <algorithm>
#include <utility>

#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

/// Runs links over `width` vectors.
template <Exact F, int width>
class Chain {
 public:
  [[gnu::noinline]] static void run(std::byte* slab, const ChainLink* link, std::size_t lane) {
    std::byte* const group = slab + lane * sizeof(float);
    Accumulator held;
    ASSAY_UNROLL
    for (int i = 0; i < width; ++i) held[i] = 0.0F;
    do {
      if (link->loads) {
        const F* from = reinterpret_cast<const F*>(group + link->held);
        ASSAY_UNROLL
        for (int i = 0; i < width; ++i) held[i] = from[i];
      }
      switch (link->code) {
#define ASSAY_LINK(name, operand)                                                               \
  case Opcode::name:                                                                            \
    apply<&Functions<F>::of_##name, operand>(Functions<F>::of_##name, held, slab, *link, lane); \
    break;
        ASSAY_CHAINED_PRIMITIVES(ASSAY_LINK)
#undef ASSAY_LINK
        default: std::unreachable();
      }
      if (link->stores) {
        F* to = reinterpret_cast<F*>(group + link->result);
        ASSAY_UNROLL
        for (int i = 0; i < width; ++i) to[i] = held[i];
      }
    } while (!link++->last);
  }

 private:
  /// Words are held and moved as the floats with their bits.
  using Accumulator = std::array<F, width>;
  template <class T>
  using Stored = std::conditional_t<std::is_same_v<T, Word<F>>, F, T>;

  template <class T>
  ASSAY_INLINE static T restored(const Stored<T>& value) {
    if constexpr (std::is_same_v<T, Word<F>>) {
      return to_bits(value);
    } else {
      return value;
    }
  }

  template <auto function, int operand, class Out, class... In>
  ASSAY_INLINE static void apply(Out (* /*signature*/)(const In&...), Accumulator& held, std::byte* slab,
                                 const ChainLink& link, std::size_t lane) {
    [&]<int... index>(std::integer_sequence<int, index...>) ASSAY_INLINE_LAMBDA {
      const auto sweep = [&](const auto... read) ASSAY_INLINE_LAMBDA {
        [[maybe_unused]] Mask<F>* masks = reinterpret_cast<Mask<F>*>(slab + link.result) + lane / lanes<F>;
        ASSAY_UNROLL
        for (int i = 0; i < width; ++i) {
          const Out result = function(parameter<In, index == operand>(held[i], read, i)...);
          if constexpr (std::is_same_v<Out, Mask<F>>) {
            masks[i] = result;
          } else if constexpr (std::is_same_v<Out, F>) {
            held[i] = result;
          } else {
            held[i] = from_bits(result);
          }
        }
      };
      if constexpr (sizeof...(In) == 2 && operand >= 0) {
        // The usual case gets its other operand with no arithmetic on addresses.
        const auto other = Cursor<F, F>::at(slab, &link.other);
        if (other.lane_mask == 0) {
          const auto same = [x = *other.first](int) ASSAY_INLINE_LAMBDA { return x; };
          sweep(same, same);
        } else {
          const auto each = [x = &other(lane, 0)](int i) ASSAY_INLINE_LAMBDA { return x[i]; };
          sweep(each, each);
        }
      } else {
        sweep(reader(Cursor<F, Stored<In>>::at(slab, link.addresses + 1 + index * Cursor<F, In>::width),
                     lane)...);
      }
    }(std::make_integer_sequence<int, sizeof...(In)>{});
  }

  /// Gives vector i of the group. A uniform slot has a stride of 0.
  template <class T>
  ASSAY_INLINE static auto reader(const Cursor<F, T>& cursor, std::size_t lane) {
    return [first = reinterpret_cast<const std::byte*>(&cursor(lane, 0)),
            stride = cursor.lane_mask & sizeof(T)](int i)
               ASSAY_INLINE_LAMBDA { return *reinterpret_cast<const T*>(first + i * stride); };
  }
  template <int N>
  ASSAY_INLINE static auto reader(const Cursor<F, Vec<F, N>>& cursor, std::size_t lane) {
    return [cursor, lane](int i) ASSAY_INLINE_LAMBDA {
      return make_vec<F, N>([&](int part)
                                ASSAY_INLINE_LAMBDA { return reader(cursor.parts[part], lane)(i); });
    };
  }

  template <class T, bool is_held>
  ASSAY_INLINE static T parameter([[maybe_unused]] const F& held, [[maybe_unused]] const auto& read,
                                  [[maybe_unused]] int i) {
    if constexpr (is_held) {
      return restored<T>(held);
    } else {
      return restored<T>(read(i));
    }
  }
};

/// A group of blocks runs whole if any of them is in the region. The others' results are never read.
template <Exact F>
const Step<F>* chain_step(Machine<F>& machine, const Step<F>* step) {
  constexpr int width = 8;  // hides the latency of arithmetic, and leaves half of AVX2's registers
  constexpr std::size_t group = width * lanes<F>;
  static_assert(group <= SlabLayout::fewest_blocks * block_pixels);
  const Blocks blocks = machine.region().blocks;
  if constexpr (lanes<F> == block_pixels) {
    // AVX-512 has the registers for both groups at once.
    static_assert(2 * group == SlabLayout::most_blocks * block_pixels);
    if (blocks.front() < group && blocks.back() >= group) {
      Chain<F, 2 * width>::run(machine.slab, step->links, 0);
      return step + 1;
    }
  }
  std::size_t next = 0;
  for (const std::size_t lane : blocks) {
    for (next = std::max(next, lane / group * group); next < lane + block_pixels; next += group) {
      Chain<F, width>::run(machine.slab, step->links, next);
    }
  }
  return step + 1;
}

}  // namespace assay::spirv
