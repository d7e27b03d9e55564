// From operations to the steps that run them, for one number type and one draw.
#pragma once

#include <vector>

#include "base/fail.hpp"
#include "frame/draw.hpp"
#include "spirv/execute/run/chain.hpp"
#include "spirv/execute/run/compute.hpp"
#include "spirv/execute/run/control.hpp"
#include "spirv/execute/run/known_operand.hpp"
#include "spirv/execute/run/ports.hpp"
#include "spirv/execute/run/refining.hpp"
#include "spirv/execute/run/texturing.hpp"

namespace assay::spirv {

template <class F>
struct Routine {
  std::vector<Step<F>> steps;
  std::vector<ChainLink<F>> links;
};

template <class F>
class Linker {
 public:
  Linker(const Code& code, const Draw& draw, bool is_vertex, const Address* addresses)
      : code_(code), draw_(draw), is_vertex_(is_vertex), next_address_(addresses) {}

  /// The prologue first, and then the body.
  Routine<F> link(const std::vector<Operation>& operations) {
    Routine<F> routine;
    std::vector<Step<F>>& steps = routine.steps;
    routine.links.reserve(2 * operations.size());  // steps point into it
    std::vector<std::size_t> open;                 // the steps that entered the regions around this one
    for (const Operation& operation : operations) {
      Step<F> step{run_of(operation), next_address_, &operation};
      next_address_ += operation.results.size() + operation.operands.size();
      if constexpr (Exact<F>) {
        if (operation.is_link()) {
          const bool follows = &operation != operations.data() && (&operation - 1)->is_link();
          if (follows) routine.links.pop_back();  // the chain does not end yet
          step.links = &routine.links.emplace_back(Chain<F>::link(operation, step.addresses));
          routine.links.push_back(Chain<F>::end());
          if (follows) continue;
        }
      }
      if (operation.code == Opcode::enter || operation.code == Opcode::loop) open.push_back(steps.size());
      if (operation.code == Opcode::leave) {
        steps[open.back()].jump = static_cast<std::int32_t>(steps.size() + 1 - open.back());
        open.pop_back();
      }
      if (operation.code == Opcode::repeat) {
        std::size_t loop = open.size() - 1;
        while (steps[open[loop]].operation->code != Opcode::loop) --loop;
        step.jump = -static_cast<std::int32_t>(steps.size() - 1 - open[loop]);
        step.loop_depth = static_cast<std::uint32_t>(loop + 2);
      }
      if (step.run != nullptr) steps.push_back(step);
    }
    steps.push_back({ControlSteps<F>::stop});
    return routine;
  }

 private:
  using Run = Step<F>::Run;

  /// Null if this draw needs no step for it.
  [[nodiscard]] Run run_of(const Operation& operation) const {
    if constexpr (Exact<F>) {
      if (operation.is_link()) return Chain<F>::step;
    }
    if constexpr (Uncertain<F>) {
      if (operation.code >= Opcode::begin_path) return RefiningSteps<F>::of(operation, code_);
      if (const Run run = KnownOperandSteps<F>::of(operation, code_)) return run;
    }
    switch (operation.code) {
      case Opcode::name:
        if (!Watching<F>) return nullptr;
        [[fallthrough]];
      case Opcode::constant:
      case Opcode::uniform:
      case Opcode::pick:
      case Opcode::keep:
        switch (code_.slots[operation.results.empty() ? operation.operands[0] : operation.results[0]].kind) {
          case Kind::real: return value_step<F>(operation.code);
          case Kind::word: return value_step<Word<F>>(operation.code);
          default: return value_step<Mask<F>>(operation.code);
        }
      case Opcode::unset: return unset_step<F>;
      case Opcode::difference: return TextureSteps<F>::difference;
      case Opcode::input: return is_vertex_ ? PortSteps<F>::vertex_input : PortSteps<F>::fragment_input;
      case Opcode::output: return is_vertex_ ? PortSteps<F>::vertex_output : PortSteps<F>::fragment_output;
      case Opcode::enter:
        return operation.immediate != 0 ? ControlSteps<F>::template enter<true>
                                        : ControlSteps<F>::template enter<false>;
      case Opcode::loop: return ControlSteps<F>::loop;
      case Opcode::repeat: return ControlSteps<F>::repeat;
      case Opcode::leave: return ControlSteps<F>::leave;
      case Opcode::mark: return Uncertain<F> ? ControlSteps<F>::mark : nullptr;
      default:
        return operation.code < Opcode::constant ? primitive_step<F>(operation.code)
                                                 : texture_step(operation);
    }
  }

  template <class T>
  static Run value_step(Opcode code) {
    switch (code) {
      case Opcode::name: return ValueSteps<F, T>::name;
      case Opcode::pick: return ValueSteps<F, T>::pick;
      case Opcode::keep: return ValueSteps<F, T>::keep;
      default: return ValueSteps<F, T>::fill;
    }
  }

  [[nodiscard]] Run texture_step(const Operation& operation) const {
    if (operation.immediate >= draw_.textures.size()) {
      fail("{}:{}: no texture is bound where the shader reads one", code_.texts[operation.place.file],
           operation.place.line);
    }
    const bool mipmapped = draw_.textures[operation.immediate].levels.size() > 1;
    switch (operation.code) {
      case Opcode::level_count: return TextureSteps<F>::level_count;
      case Opcode::level_size: return TextureSteps<F>::level_size;
      case Opcode::gradient_level: return TextureSteps<F>::gradient_level;
      // With one level nothing reads it, and the batch may have no quads to take it from.
      case Opcode::implicit_level: return mipmapped ? TextureSteps<F>::implicit_level : nullptr;
      case Opcode::fetch: return TextureSteps<F>::fetch;
      case Opcode::gather: return TextureSteps<F>::gather;
      default:
        return mipmapped || operation.operands.size() > 3 ? TextureSteps<F>::sample
                                                          : TextureSteps<F>::plain_sample;
    }
  }

  const Code& code_;
  const Draw& draw_;
  bool is_vertex_;
  const Address* next_address_;
};

}  // namespace assay::spirv
