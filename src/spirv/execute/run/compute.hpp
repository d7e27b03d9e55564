// The steps that compute values from values.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "spirv/execute/run/abreast.hpp"

namespace assay::spirv {

/// `function` computes on the numbers of a `Stride`, and `Type` is its type on F.
template <class F, class Stride, auto function, class Type>
struct Primitive;

/// The parameters of one primitive all have the same width.
template <class F, class Stride, auto function, class Out, class... In>
struct Primitive<F, Stride, function, Out(const In&...)> {
  static const Step<F>* run(Machine<F>& machine, const Step<F>* step) {
    bind(machine, step, std::index_sequence_for<In...>{});
    return step + 1;
  }

 private:
  template <std::size_t... index>
  ASSAY_INLINE static void bind(const Machine<F>& machine, const Step<F>* step,
                                std::index_sequence<index...> /*parameters*/) {
    sweep(machine.blocks_of(step), machine.template slot<Out>(step, 0),
          machine.template slot<In>(step, Cursor<F, Out>::width + index * Cursor<F, In>::width)...);
  }

  ASSAY_INLINE static void sweep(Blocks blocks, const Cursor<F, Out> out, const Cursor<F, In>... in) {
    Stride::each(blocks,
                 [&](const Stride& at) ASSAY_INLINE_LAMBDA { at.write(out, function(at.read(in)...)); });
  }
};

template <class F, Opcode code>
using StrideOf = std::conditional_t<is_transcendental(code), typename Abreast<F>::Stride, OneVector<F>>;

/// Null for any other operation.
template <class F>
Step<F>::Run primitive_step(Opcode code) {
  switch (code) {
#define ASSAY_STEP(name, ...)                                                   \
  case Opcode::name: {                                                          \
    using Stride = StrideOf<F, Opcode::name>;                                   \
    return Primitive<F, Stride, &Functions<typename Stride::Number>::of_##name, \
                     decltype(Functions<F>::of_##name)>::run;                   \
  }
    ASSAY_PRIMITIVES(ASSAY_STEP)
#undef ASSAY_STEP
    default: return nullptr;
  }
}

/// The steps that come in each of F, Word<F> and Mask<F>.
template <class F, class T>
struct ValueSteps {
  /// A constant or a uniform.
  static const Step<F>* fill(Machine<F>& machine, const Step<F>* step) {
    std::uint32_t bits = step->operation->immediate;
    if (step->operation->code == Opcode::uniform) {
      const std::size_t offset = std::exchange(bits, 0);
      if (offset + sizeof bits <= machine.uniforms.size())
        std::memcpy(&bits, &machine.uniforms[offset], sizeof bits);
    }
    std::fill_n(machine.template slot<T>(step, 0).first, block_vectors<F>, from_literal(bits));
    return step + 1;
  }

  static const Step<F>* pick(Machine<F>& machine, const Step<F>* step) {
    const auto out = machine.template slot<T>(step, 0);
    const auto index = machine.template slot<Word<F>>(step, 1);
    const auto count = static_cast<std::uint32_t>(step->operation->operands.size() - 1);
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) {
      out.write(lane, k, pick_between(machine, step, lane, k, index(lane, k), 0, count));
    });
    return step + 1;
  }

  static const Step<F>* keep(Machine<F>& machine, const Step<F>* step) {
    const auto kept = machine.template slot<T>(step, 0);
    const auto value = machine.template slot<T>(step, 1);
    const auto mask = machine.region().mask;
    each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      if constexpr (Uncertain<F>) {
        // The hull of every exit that the lane may have taken, and never of what the slot held before.
        const T so_far =
            choose(machine.template slot<Mask<F>>(step, 2)(lane, k), kept(lane, k), value(lane, k));
        kept(lane, k) = choose(possibly(mask(lane, k)), so_far, kept(lane, k));
      } else {
        kept(lane, k) = choose(mask(lane, k), value(lane, k), kept(lane, k));
      }
    });
    return step + 1;
  }

  static const Step<F>* name([[maybe_unused]] Machine<F>& machine, const Step<F>* step) {
    if constexpr (Watching<F>) {
      if (!F::wants_names()) return step + 1;
      const char* text = machine.code->texts[step->operation->immediate].c_str();
      each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) {
        // A helper lane's values are no pixel's own.
        const FragmentBatch<F>* batch = machine.fragment_batch;
        const Mask<F> live =
            batch ? batch->fragments[machine.first_element + lane / lanes<F> + k].live : Mask<F>(true);
        F::name(text, static_cast<int>(step->operation->detail) - 1,
                machine.template slot<T>(step, 0)(lane, k), live && machine.region().mask(lane, k));
      });
    }
    return step + 1;
  }

 private:
  static T from_literal(std::uint32_t bits) {
    if constexpr (std::is_same_v<T, F>) {
      return T(from_bits(bits));
    } else if constexpr (std::is_same_v<T, Word<F>>) {
      return T(bits);
    } else {
      return T(bits != 0);
    }
  }

  ASSAY_INLINE static T choose(const Mask<F>& mask, const T& yes, const T& no) {
    if constexpr (std::is_same_v<T, Mask<F>>) {
      return (mask && yes) || (!mask && no) || (yes && no);
    } else {
      return select(mask, yes, no);
    }
  }

  /// A binary search that goes both ways only where the lanes disagree.
  static T pick_between(const Machine<F>& machine, const Step<F>* step, std::size_t lane, int k,
                        const Word<F>& index, std::uint32_t first, std::uint32_t end) {
    while (end - first > 1) {
      const std::uint32_t middle = (first + end) / 2;
      const Mask<F> below = signed_less(index, Word<F>(middle));
      if (!any(below)) {
        first = middle;
      } else if (all(below)) {
        end = middle;
      } else {
        return choose(below, pick_between(machine, step, lane, k, index, first, middle),
                      pick_between(machine, step, lane, k, index, middle, end));
      }
    }
    return machine.template slot<T>(step, 2 + first)(lane, k);
  }
};

template <class F>
const Step<F>* unset_step(Machine<F>& machine, const Step<F>* step) {
  Word<F> zero = 0U;
  if constexpr (Watching<F>) zero = F::unset(machine.code->texts[step->operation->immediate].c_str());
  std::fill_n(machine.template slot<Word<F>>(step, 0).first, block_vectors<F>, zero);
  return step + 1;
}

}  // namespace assay::spirv
