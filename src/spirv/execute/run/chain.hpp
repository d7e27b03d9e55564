// A run of light operations as one step. An ordinary step loads every operand and stores every result, and
// that is most of its cost. Here each link jumps straight to the next, and hands its result over in the
// registers that carry a function's arguments.
#pragma once

#include <algorithm>
#include <utility>

#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

/// Vectors in the accumulator: as many as x86-64 and AArch64 pass in registers.
inline constexpr std::size_t chain_width = 8;

template <class F>
struct ChainLink {
  /// `group` is the slab, moved on to the first of the lanes that are being run.
  using Run = void (*)(const ChainLink*, std::byte* slab, std::byte* group, F, F, F, F, F, F, F, F);

  Run run = nullptr;
  std::uint32_t other = 0;  // bytes into the slab, as are the next two: of two operands, the one not held
  std::uint32_t held = 0;
  std::uint32_t result = 0;
  std::uint32_t detail = 0;  // Chained bits
  const Address* operands = nullptr;
};

template <class F, class = std::make_index_sequence<chain_width>>
class Chain;

template <class F, std::size_t... vector>
class Chain<F, std::index_sequence<vector...>> {
 public:
  using Link = ChainLink<F>;

  /// `addresses` are the operation's result and operands.
  static Link link(const Operation& operation, const Address* addresses) {
    const int held = *held_operand(operation.code);
    const Address other = addresses[held == 0 ? operation.operands.size() : 1];
    Link made{nullptr,          other.offset, addresses[1 + held].offset, addresses[0].offset,
              operation.detail, addresses + 1};
    switch (operation.code) {
#define ASSAY_LINK(name, operand)                                                               \
  case Opcode::name:                                                                            \
    made.run = Computation<&Functions<F>::of_##name, operand>::choose(operation.detail, other); \
    break;
      ASSAY_CHAINED_PRIMITIVES(ASSAY_LINK)
#undef ASSAY_LINK
      default: std::unreachable();
    }
    return made;
  }

  static Link end() {
    return {[](const Link*, std::byte*, std::byte*, Held<vector>...) {}};
  }

  /// A group of blocks runs whole if any of them is in the region. The others' results are never read.
  static const Step<F>* step(Machine<F>& machine, const Step<F>* step) {
    constexpr std::size_t group = chain_width * lanes<F>;
    static_assert(group <= SlabLayout::fewest_blocks * block_pixels);
    constexpr std::size_t span = std::max<std::size_t>(group, block_pixels);
    std::byte* const slab = machine.slab;
    for (Blocks left = machine.region().blocks; !left.empty();) {
      const std::size_t first = *left / span * span;
      left.bits &= ~Blocks::first((first + span) / block_pixels).bits;
      for (std::size_t lane = first; lane < first + span; lane += group)
        step->links->run(step->links, slab, slab + lane * sizeof(float), Held<vector>(0.0F)...);
    }
    return step + 1;
  }

 private:
  /// Words are held and moved as the floats with their bits.
  template <std::size_t>
  using Held = F;
  template <class T>
  using Stored = std::conditional_t<std::is_same_v<T, Word<F>>, F, T>;

  /// How the second of two operands is read. The usual cases need no arithmetic on addresses.
  enum class Other : std::uint8_t { uniform, varying, either };

  template <auto function, int operand, class Type = decltype(function)>
  struct Computation;

  template <auto function, int operand, class Out, class... In>
  struct Computation<function, operand, Out (*)(const In&...)> {
    static Link::Run choose(std::uint32_t detail, const Address& other) {
      if constexpr (sizeof...(In) == 2 && operand >= 0) {
        return other.lane_mask == 0 ? choose<Other::uniform>(detail) : choose<Other::varying>(detail);
      } else {
        return choose<Other::either>(detail);
      }
    }

    template <Other other>
    static Link::Run choose([[maybe_unused]] std::uint32_t detail) {
      // A copy for each way to load and store is worth its time to compile only for a short link.
      if constexpr (elements_abreast<F> > 1 && operand >= 0 && sizeof...(In) <= 2) {
        constexpr std::uint32_t both = Chained::loads | Chained::stores;
        switch (detail & both) {
          case Chained::loads: return run<other, Chained::loads>;
          case Chained::stores: return run<other, Chained::stores>;
          case both: return run<other, both>;
          default: return run<other, Chained::link>;
        }
      } else {
        return run<other, 0>;
      }
    }

    /// `known` stands for the link's detail, unless it is 0.
    template <Other other, std::uint32_t known>
    static void run(const Link* link, std::byte* slab, std::byte* group, Held<vector>... held) {
      const std::uint32_t detail = known != 0 ? known : link->detail;
      if (operand >= 0 && (detail & Chained::loads) != 0) {
        const F* const from = reinterpret_cast<const F*>(group + link->held);
        ((held = from[vector]), ...);
      }
      apply<other>(*link, slab, group, std::make_integer_sequence<int, sizeof...(In)>{}, held...);
      if ((detail & Chained::stores) != 0) {
        F* const to = reinterpret_cast<F*>(group + link->result);
        ((to[vector] = held), ...);
      }
      [[clang::musttail]] return link[1].run(link + 1, slab, group, held...);
    }

    template <Other other, int... index>
    ASSAY_INLINE static void apply(const Link& link, std::byte* slab, std::byte* group,
                                   std::integer_sequence<int, index...> /*parameters*/,
                                   Held<vector>&... held) {
      const std::size_t lane = static_cast<std::size_t>(group - slab) / sizeof(float);
      [[maybe_unused]] Mask<F>* masks = reinterpret_cast<Mask<F>*>(slab + link.result) + lane / lanes<F>;
      const auto sweep = [&](const auto... read) ASSAY_INLINE_LAMBDA {
        const auto one = [&](F& value, int i) ASSAY_INLINE_LAMBDA {
          const Out result = function(parameter<In, index == operand>(value, read, i)...);
          if constexpr (std::is_same_v<Out, Mask<F>>) {
            masks[i] = result;
          } else if constexpr (std::is_same_v<Out, F>) {
            value = result;
          } else {
            value = from_bits(result);
          }
        };
        (one(held, vector), ...);
      };
      if constexpr (other == Other::uniform) {
        const auto same = [x = *reinterpret_cast<const F*>(slab + link.other)](int)
                              ASSAY_INLINE_LAMBDA { return x; };
        sweep(same, same);
      } else if constexpr (other == Other::varying) {
        const auto each = [x = reinterpret_cast<const F*>(group + link.other)](int i)
                              ASSAY_INLINE_LAMBDA { return x[i]; };
        sweep(each, each);
      } else {
        sweep(reader(Cursor<F, Stored<In>>::at(slab, link.operands + index * Cursor<F, In>::width), lane)...);
      }
    }
  };

  template <class T>
  ASSAY_INLINE static T restored(const Stored<T>& value) {
    if constexpr (std::is_same_v<T, Word<F>>) {
      return to_bits(value);
    } else {
      return value;
    }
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

}  // namespace assay::spirv
