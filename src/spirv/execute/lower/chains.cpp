// Chooses the links of chains, and their order. run/chain.hpp runs them.
#include <algorithm>
#include <iterator>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

// An operation that moves down keeps its operands alive on the way, and they must stay in the cache.
constexpr std::size_t longest_move = 40;

/// How often each value is read or written.
std::vector<int> count_mentions(const Code& code) {
  std::vector<int> mentions(code.slots.size());
  for (const Operation& operation : code.body) {
    for (const Value value : operation.operands) ++mentions[value];
    for (const Value value : operation.results) ++mentions[value];
  }
  return mentions;
}

/// Swaps the two operands, if the same bits can be had that way.
bool swap_operands(Operation& operation) {
  switch (operation.code) {
    case Opcode::subtract: operation.code = Opcode::subtract_from; break;
    case Opcode::subtract_from: operation.code = Opcode::subtract; break;
    case Opcode::add:
    case Opcode::multiply:
    case Opcode::word_add:
    case Opcode::word_multiply:
    case Opcode::word_and:
    case Opcode::word_or:
    case Opcode::word_xor: break;
    default: return false;
  }
  std::swap(operation.operands[0], operation.operands[1]);
  return true;
}

/// The accumulator is never uniform, so this may swap the operands to put a varying one in it.
bool make_linkable(const Code& code, Operation& operation) {
  const std::optional<int> held = held_operand(operation.code);
  if (!held || !code.slots[operation.results[0]].varying) return false;
  if (*held < 0 || code.slots[operation.operands[*held]].varying) return true;
  return operation.operands.size() == 2 && code.slots[operation.operands[1]].varying &&
         swap_operands(operation);
}

}  // namespace

void order_for_chains(Code& code) {
  // Operations in their new order, the last of which needs all the others.
  struct Tree {
    std::vector<Operation> operations;
    std::size_t earliest = 0;
  };
  const std::vector<int> mentions = count_mentions(code);
  std::vector<Tree> trees(code.body.size());
  std::vector<std::size_t> made_at(code.slots.size());
  std::size_t run_start = 1;
  for (std::size_t at = 0; at < code.body.size(); ++at) {
    Operation& operation = code.body[at];
    Tree& tree = trees[at];
    tree.earliest = at;
    // A move may overwrite a loop's variable, so nothing passes one.
    if (!make_linkable(code, operation) || operation.code == Opcode::move_real) {
      run_start = at + 1;
      tree.operations.push_back(std::move(operation));
      continue;
    }
    const auto movable = [&](Value value) {
      return mentions[value] == 2 && made_at[value] >= run_start &&
             trees[made_at[value]].earliest + longest_move >= at;
    };
    const auto take = [&](Value value) {
      if (!movable(value)) return;
      Tree& part = trees[made_at[value]];
      tree.earliest = std::min(tree.earliest, part.earliest);
      std::move(part.operations.begin(), part.operations.end(), std::back_inserter(tree.operations));
      part.operations.clear();
    };
    const Values& operands = operation.operands;
    if (operands.size() == 2 && movable(operands[1]) && !movable(operands[0])) swap_operands(operation);
    const int held = *held_operand(operation.code);
    for (int i = 0; i < static_cast<int>(operands.size()); ++i) {
      if (i != held) take(operands[i]);
    }
    if (held >= 0) take(operands[held]);
    made_at[operation.results[0]] = at;
    tree.operations.push_back(std::move(operation));
  }
  code.body.clear();
  for (Tree& tree : trees)
    std::move(tree.operations.begin(), tree.operations.end(), std::back_inserter(code.body));
}

void mark_chains(Code& code) {
  const std::vector<int> mentions = count_mentions(code);
  Operation* holder = nullptr;  // the link whose result is in the accumulator
  for (Operation& operation : code.body) {
    if (!make_linkable(code, operation)) {
      holder = nullptr;
      continue;
    }
    const Values& operands = operation.operands;
    if (holder != nullptr && operands.size() == 2 && operands[1] == holder->results[0])
      swap_operands(operation);
    const int held = *held_operand(operation.code);
    const bool passed = held >= 0 && holder != nullptr && operands[held] == holder->results[0];
    if (passed && mentions[operands[held]] == 2) holder->detail &= ~Chained::stores;
    // A comparison writes its own result.
    const bool compares = code.slots[operation.results[0]].kind == Kind::mask;
    operation.detail =
        Chained::link | (held >= 0 && !passed ? Chained::loads : 0) | (compares ? 0 : Chained::stores);
    holder = compares ? nullptr : &operation;
  }
}

}  // namespace assay::spirv
