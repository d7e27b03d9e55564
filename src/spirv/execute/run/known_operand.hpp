// Sums and products of a range and a uniform value. That is nearly always one known number, which brings no
// error to track.
#pragma once

#include "spirv/execute/run/compute.hpp"

namespace assay::spirv {

template <class F>
struct KnownOperandSteps {
  /// Null unless the operation is one of these.
  static Step<F>::Run of(const Operation& operation, const Code& code) {
    if (operation.operands.size() != 2) return nullptr;
    const bool is_first = !code.slots[operation.operands[0]].varying;
    if (is_first != code.slots[operation.operands[1]].varying) return nullptr;
    const bool applies = operation.code == Opcode::add || operation.code == Opcode::multiply ||
                         (operation.code == Opcode::subtract && !is_first);
    return applies ? run : nullptr;
  }

 private:
  static const Step<F>* run(Machine<F>& machine, const Step<F>* step) {
    const Opcode code = step->operation->code;
    const bool is_first = step->addresses[1].lane_mask == 0;
    const F& uniform = machine.slot(step, is_first ? 1 : 2)(0, 0);
    const float known = first_lane(uniform.low);
    // Zero times a range with an infinite end is unbounded, which the general rule knows.
    if (!all(uniform.high - uniform.low == 0.0F) || known == 0) return primitive_step<F>(code)(machine, step);
    const auto sweep = [out = machine.slot(step, 0), in = machine.slot(step, is_first ? 2 : 1),
                        blocks = machine.blocks_of(step)](const auto& function) ASSAY_INLINE_LAMBDA {
      each_vector<F>(blocks, [&](std::size_t lane, int k)
                                 ASSAY_INLINE_LAMBDA { out.write(lane, k, function(in(lane, k))); });
    };
    if (code == Opcode::multiply) {
      sweep([known](const F& x) ASSAY_INLINE_LAMBDA { return x * known; });
    } else {
      sweep([term = code == Opcode::add ? known : -known](const F& x)
                ASSAY_INLINE_LAMBDA { return x + term; });
    }
    return step + 1;
  }
};

}  // namespace assay::spirv
