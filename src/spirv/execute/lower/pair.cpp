// An interpreter's time goes on loads and stores, so two operations in one pass cost little more than one.
#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

enum class Side : std::uint8_t { first, second, either };

/// `outer` of the result of `inner` is `paired` of the operands of `inner` and then the other of `outer`.
struct Pairing {
  Opcode inner;
  Opcode outer;
  Side side;
  Opcode paired;
};

constexpr Pairing pairings[] = {
    {Opcode::multiply, Opcode::add, Side::either, Opcode::multiply_add},
    {Opcode::multiply, Opcode::subtract, Side::first, Opcode::multiply_subtract},
    {Opcode::multiply, Opcode::subtract, Side::second, Opcode::multiply_subtract_from},
    {Opcode::multiply, Opcode::multiply, Side::either, Opcode::multiply_multiply},
    {Opcode::add, Opcode::add, Side::either, Opcode::add_add},
    {Opcode::add, Opcode::multiply, Side::either, Opcode::add_multiply},
    {Opcode::add, Opcode::subtract, Side::first, Opcode::add_subtract},
    {Opcode::subtract, Opcode::add, Side::either, Opcode::subtract_add},
    {Opcode::subtract, Opcode::multiply, Side::either, Opcode::subtract_multiply},
    {Opcode::abs, Opcode::subtract, Side::first, Opcode::abs_subtract},
    {Opcode::multiply, Opcode::fract, Side::first, Opcode::multiply_fract},
    {Opcode::shift_right, Opcode::word_xor, Side::either, Opcode::shift_right_xor},
    {Opcode::word_multiply, Opcode::word_add, Side::either, Opcode::word_multiply_add},
};

class Pairer {
 public:
  explicit Pairer(Code& code) : code_(code), uses_(code.slots.size()), makers_(code.slots.size()) {
    for (const Operation& operation : code.body) {
      for (const Value operand : operation.operands) ++uses_[operand];
    }
  }

  void run() {
    for (Operation& operation : code_.body) {
      if (is_control(operation.code)) segment_ = &operation;
      if (!extend_dot(operation)) pair(operation);
      if (operation.results.size() == 1) makers_[operation.results[0]] = &operation;
    }
  }

 private:
  /// The operation that makes the value, if it is this one, nearby, and needed for nothing else.
  [[nodiscard]] const Operation* sole_maker(Value value, Opcode code) const {
    const Operation* maker = makers_[value];
    const bool fits =
        maker != nullptr && maker->code == code && uses_[value] == 1 && code_.slots[value].varying;
    return fits && (segment_ == nullptr || maker > segment_) ? maker : nullptr;
  }

  /// A sum of products, taken from left to right, is a dot product.
  bool extend_dot(Operation& sum) const {
    if (sum.code != Opcode::add) return false;
    constexpr Opcode dots[] = {Opcode::multiply, Opcode::dot2, Opcode::dot3, Opcode::dot4};
    for (std::size_t terms = 1; terms < 4; ++terms) {
      const Operation* earlier = sole_maker(sum.operands[0], dots[terms - 1]);
      const Operation* last = sole_maker(sum.operands[1], Opcode::multiply);
      if (earlier == nullptr || last == nullptr) continue;
      sum.code = dots[terms];
      sum.operands = earlier->operands;
      sum.operands.insert(sum.operands.begin() + terms, last->operands[0]);
      sum.operands.push_back(last->operands[1]);
      return true;
    }
    return false;
  }

  void pair(Operation& outer) const {
    for (const Pairing& pairing : pairings) {
      if (pairing.outer != outer.code) continue;
      for (std::size_t side = 0; side < outer.operands.size(); ++side) {
        const Operation* inner = sole_maker(outer.operands[side], pairing.inner);
        if (inner == nullptr || pairing.side == (side == 0 ? Side::second : Side::first)) continue;
        outer.code = pairing.paired;
        outer.operands.erase(outer.operands.begin() + side);
        outer.operands.insert(outer.operands.begin(), inner->operands.begin(), inner->operands.end());
        return;
      }
    }
  }

  Code& code_;
  std::vector<int> uses_;
  std::vector<const Operation*> makers_;
  const Operation* segment_ = nullptr;  // the last change of region
};

}  // namespace

void pair_operations(Code& code) {
  Pairer(code).run();
  prune(code);
}

}  // namespace assay::spirv
