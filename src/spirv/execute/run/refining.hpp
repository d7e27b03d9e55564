// The steps that lower/refinement.cpp adds, for the number types that bound a GPU.
#pragma once

#include <ranges>
#include <tuple>

#include "spirv/execute/run/compute.hpp"

namespace assay::spirv {

/// A number type whose errors have symbols.
template <class F>
concept Correlated = requires { F::symbols; };

template <class F>
struct RefiningSteps {
  /// Null if this number type has no use for it.
  static Step<F>::Run of(const Operation& operation, const Code& code) {
    if (operation.code == Opcode::begin_path) return begin_path;
    if (operation.code == Opcode::share) return share;
    if (operation.code == Opcode::mean) return mean;
    // Plain ranges give up a loop that is in doubt, and only there does a limit tell anything new.
    if (operation.code == Opcode::confine && !Correlated<F> && code.feedback > 0)
      return primitive_step<F>(Opcode::move_real);
    if (operation.code == Opcode::confine) return confine_step;
    if (operation.code == Opcode::split && code.slots[operation.results[0]].kind == Kind::real)
      return split_number;
    if constexpr (Correlated<F>) {
      if (operation.code == Opcode::split) return split_mask;
      if (operation.code == Opcode::renew) return renew;
      if (code.feedback + operation.immediate < F::symbols) return give_symbol;
    }
    return nullptr;
  }

 private:
  using Lanes = decltype(F::low);

  static Choices<F>& choices_at(const Machine<F>& machine, std::size_t lane, int k) {
    return machine.choices[machine.first_element + lane / lanes<F> + k];
  }

  static const Step<F>* begin_path(Machine<F>& machine, const Step<F>* step) {
    each_vector<F>(machine.region().blocks,
                   [&](std::size_t lane, int k) { choices_at(machine, lane, k).next = 1U; });
    return step + 1;
  }

  /// Lets the lanes of the region that are in `doubt` choose. Those that have no choices left stay in doubt.
  ASSAY_INLINE static Mask<F> choose(const Machine<F>& machine, std::size_t lane, int k, Mask<Lanes> doubt) {
    Choices<F>& choices = choices_at(machine, lane, k);
    const Mask<Lanes> chooses =
        doubt && machine.region().mask(lane, k).maybe && choices.next < (1U << most_choices);
    const Mask<Lanes> upper = (choices.bits & choices.next) != 0U;
    choices.next = select(chooses, choices.next << 1, choices.next);
    return {chooses && upper, !chooses || upper};
  }

  /// A whole number that is one of two.
  static const Step<F>* split_number(Machine<F>& machine, const Step<F>* step) {
    const auto out = machine.slot(step, 0);
    const auto in = machine.slot(step, 1);
    each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      const F& x = in(lane, k);
      const Mask<Lanes> doubt = x.high - x.low == 1.0F;
      if (!any(doubt)) return;
      const Mask<F> upper = choose(machine, lane, k, doubt);
      out.write(lane, k, F(select(upper.sure, x.high, x.low), select(upper.maybe, x.high, x.low)));
    });
    return step + 1;
  }

  /// Of a < b, or a <= b.
  static const Step<F>* split_mask(Machine<F>& machine, const Step<F>* step) {
    const auto mask = machine.template slot<Mask<F>>(step, 0);
    each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) {
      Mask<F>& x = mask(lane, k);
      if (!any(x.maybe && !x.sure)) return;
      const Mask<F> chosen = choose(machine, lane, k, x.maybe && !x.sure);
      x = {x.sure || chosen.sure, x.maybe && chosen.maybe};
      for (int side = 0; side < 2; ++side) {
        if ((step->operation->immediate >> side & 1) == 0) continue;
        F& value = machine.slot(step, 2 + side)(lane, k);
        const F& other = machine.slot(step, 3 - side)(lane, k);
        const Mask<Lanes> below = side == 0 ? chosen.sure : !chosen.maybe;
        const Mask<Lanes> above = side == 0 ? !chosen.maybe : chosen.sure;
        value.high = select(below, smaller(other.high, value.high), value.high);
        value.low = select(above, larger(other.low, value.low), value.low);
      }
    });
    return step + 1;
  }

  /// Bounds that are unbounded change nothing.
  ASSAY_INLINE static void narrow(F& x, const auto& known) {
    x.low = larger(known.low, x.low);
    x.high = smaller(known.high, x.high);
  }

  static const Step<F>* share(Machine<F>& machine, const Step<F>* step) {
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      narrow(machine.slot(step, 0)(lane, k),
             share_of(machine.slot(step, 2)(lane, k), machine.slot(step, 3)(lane, k)));
    });
    return step + 1;
  }

  static const Step<F>* mean(Machine<F>& machine, const Step<F>* step) {
    const auto terms = static_cast<int>(step->operation->operands.size() / 2);
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      F& quotient = machine.slot(step, 0)(lane, k);
      narrow(quotient, weighted_mean(quotient, terms, [&](int i) ASSAY_INLINE_LAMBDA {
               return std::tie(machine.slot(step, 2 * i + 2)(lane, k),
                               machine.slot(step, 2 * i + 3)(lane, k));
             }));
    });
    return step + 1;
  }

  static const Step<F>* confine_step(Machine<F>& machine, const Step<F>* step) {
    const auto out = machine.slot(step, 0);
    const auto value = machine.slot(step, 1);
    const auto measure = machine.slot(step, 2);
    const auto limit = machine.slot(step, 3);
    each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      // A measure that may be NaN says nothing by failing a test.
      const Mask<Lanes> cuts = measure(lane, k).high > limit(lane, k).high && is_finite(measure(lane, k)) &&
                               machine.region().mask(lane, k).maybe;
      if (!any(cuts)) return out.write(lane, k, value(lane, k));
      const Lanes most = abs(limit(lane, k).high);
      // The margins are for the measure's own rounding and underflow.
      const Lanes size = (step->operation->immediate != 0 ? sqrt(most) : most) * 1.001F + 1e-18F;
      F x = value(lane, k);
      const auto held = pick(cuts, confine(x, {-size, size}), x);
      x.low = held.low;
      x.high = held.high;
      out.write(lane, k, x);
    });
    return step + 1;
  }

  static void cut(F& x, const F& part) {
    const Mask<Lanes> cuts = part.high - part.low < 1.0F && is_finite(x);
    if (!any(cuts)) return;
    const auto at = [&](Lanes share) {
      return select(share == 1.0F, x.high, smaller(fma(share, x.high - x.low, x.low), x.high));
    };
    x = select(Mask<F>(cuts, cuts), F(at(part.low), at(part.high)), x);
  }

  /// Turning a box of errors into symbols loses its tilt, so a loop does so only once the errors that have
  /// no symbol begin to matter.
  static const Step<F>* renew(Machine<F>& machine, const Step<F>* step) {
    const auto count = static_cast<int>(step->operation->results.size());
    const int owned = std::min(static_cast<int>(machine.code->feedback), F::symbols);
    const int named = std::min(static_cast<int>(step->operation->immediate), owned);
    each_vector<F>(machine.region().blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      const auto variable = [&](int i) -> F& { return machine.slot(step, i)(lane, k); };
      if (step->operation->detail != 0 && named > 0) cut(variable(0), choices_at(machine, lane, k).part);
      Lanes rest = 0.0F;
      Lanes swing = 0.0F;
      for (int i = 0; i < named; ++i) {
        rest = rest + variable(i).rest;
        for (int symbol = 0; symbol < owned; ++symbol) swing = swing + abs(variable(i).slopes[symbol]);
      }
      const Mask<Lanes> due = Mask<Lanes>(step->operation->detail != 0) || !(rest * 6.0F < swing);
      for (int i = any(due) ? 0 : named; i < count; ++i) {
        F& x = variable(i);
        drop_symbols(x, i < named ? due : Mask<Lanes>(true), owned);
        if (i < named) name_rest(x, due, i);
      }
    });
    return step + 1;
  }

  static const Step<F>* give_symbol(Machine<F>& machine, const Step<F>* step) {
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) {
      const auto value = [&](std::size_t i) -> F& { return machine.slot(step, i)(lane, k); };
      name_widest(std::views::iota(0UZ, step->operation->results.size()) | std::views::transform(value),
                  F::symbols - 1 - static_cast<int>(step->operation->immediate));
    });
    return step + 1;
  }
};

}  // namespace assay::spirv
