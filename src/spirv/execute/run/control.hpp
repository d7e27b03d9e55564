// The steps that enter, repeat and leave regions.
#pragma once

#include "spirv/execute/run/machine.hpp"

namespace assay::spirv {

template <class F>
struct ControlSteps {
  template <bool wanted>
  static const Step<F>* enter(Machine<F>& machine, const Step<F>* step) {
    const Region<F>& outer = machine.region();
    Region<F>& inner = machine.regions[machine.depth + 1];
    const auto condition = machine.template slot<Mask<F>>(step, 0);
    if (condition.lane_mask == 0 &&
        (Exact<F> || (Uncertain<F> && any(condition(0, 0)) == all(condition(0, 0))))) {
      if (any(condition(0, 0)) != wanted) return step + step->jump;
      inner.blocks = outer.blocks;
      inner.mask = outer.mask;
    } else {
      const auto around = outer.mask;
      inner.gather(outer.blocks, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
        return around(lane, k) && (wanted ? condition(lane, k) : !condition(lane, k));
      });
      if (inner.blocks.empty()) return step + step->jump;
    }
    ++machine.depth;
    return step + 1;
  }

  static const Step<F>* loop(Machine<F>& machine, const Step<F>* step) {
    const Region<F>& outer = machine.region();
    Region<F>& inner = machine.regions[++machine.depth];
    if constexpr (Uncertain<F>) {
      // What a loop gives counts only if it is reached, so doubt about that has no place inside.
      inner.gather(outer.blocks, [&](std::size_t lane, int k) { return possibly(outer.mask(lane, k)); });
      inner.turns = 0;
    } else {
      inner.blocks = outer.blocks;
      inner.mask = outer.mask;
    }
    return step + 1;
  }

  static const Step<F>* repeat(Machine<F>& machine, const Step<F>* step) {
    if (--machine.turns_left < 0) {
      machine.stuck = step;
      return nullptr;
    }
    const Region<F>& going_on = machine.region();
    machine.depth = step->loop_depth;
    Region<F>& loop = machine.region();
    if (const auto mask = going_on.mask; mask.first != loop.mask.first) {
      const auto own = loop.own_mask;
      each_vector<F, true>(going_on.blocks, [&](std::size_t lane, int k)
                                                ASSAY_INLINE_LAMBDA { own.write(lane, k, mask(lane, k)); });
      loop.blocks = going_on.blocks;
      loop.mask = own;
    }
    if constexpr (Uncertain<F>) {
      if (++loop.turns >= machine.doubtful_turns) give_up_doubtful(machine, loop);
      const Step<F>* start = step + step->jump - 1;
      if (loop.blocks.empty()) return start + start->jump - 1;  // to the loop's `leave`
    }
    return step + step->jump;
  }

  static const Step<F>* leave(Machine<F>& machine, const Step<F>* step) {
    --machine.depth;
    return step + 1;
  }

  static const Step<F>* mark(Machine<F>& machine, const Step<F>* step) {
    const auto marked = machine.template slot<Mask<F>>(step, 0);
    const Region<F>& region = machine.region();
    each_vector<F>(region.blocks, [&](std::size_t lane, int k) {
      marked(lane, k) = marked(lane, k) || region.mask(lane, k);
    });
    return step + 1;
  }

  static const Step<F>* stop(Machine<F>& /*machine*/, const Step<F>* /*step*/) { return nullptr; }

 private:
  static void give_up_doubtful(Machine<F>& machine, Region<F>& loop) {
    loop.gather(loop.blocks, [&](std::size_t lane, int k) {
      const Mask<F> inside = loop.mask(lane, k);
      const Mask<F> doubtful = possibly(inside) && possibly(!inside);
      machine.lost(lane, k) = machine.lost(lane, k) || doubtful;
      return inside && !doubtful;
    });
  }
};

}  // namespace assay::spirv
