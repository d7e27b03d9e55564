// Only identities that hold for every operand, zeros and infinities included.
#include <bit>
#include <numeric>
#include <optional>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {

void simplify(Code& code) {
  constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
  constexpr std::uint32_t sign = 0x80000000U;
  std::vector<std::optional<std::uint32_t>> constants(code.slots.size());
  for (const Operation& operation : code.prologue) {
    if (operation.code == Opcode::constant) constants[operation.results[0]] = operation.immediate;
  }
  std::vector<bool> signless(code.slots.size());  // a word whose top bit is clear
  Values same_as(code.slots.size());
  std::iota(same_as.begin(), same_as.end(), 0);
  // A loop's variable changes, so no other value can stand for it.
  std::vector<bool> steady(code.slots.size());

  for (Operation& operation : code.body) {
    for (Value& operand : operation.operands) operand = same_as[operand];
    for (const Value result : operation.results) steady[result] = !is_move(operation.code);
    if (operation.code >= Opcode::constant) continue;
    const Value result = operation.results[0];
    const Value a = operation.operands.front();
    const Value b = operation.operands.back();
    switch (operation.code) {
      case Opcode::multiply:
        if (constants[a] == one && steady[b]) same_as[result] = b;
        [[fallthrough]];
      case Opcode::divide:
        if (constants[b] == one && steady[a]) same_as[result] = a;
        break;
      case Opcode::subtract:
      case Opcode::word_add:
        if (constants[b] == 0U && steady[a]) same_as[result] = a;
        break;
      case Opcode::word_and: signless[result] = signless[a] || constants[b].value_or(sign) < sign; break;
      case Opcode::shift_right: signless[result] = constants[b].value_or(0) % 32 != 0; break;
      case Opcode::from_uint:
        if (signless[a]) operation.code = Opcode::from_int;
        break;
      default: break;
    }
  }
  prune(code);
}

}  // namespace assay::spirv
