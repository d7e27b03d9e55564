#include <algorithm>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

constexpr std::size_t most_flattened_operations = 3;

/// Grows `marked` to its closure under `leads_to`.
void spread(const std::vector<Values>& leads_to, std::vector<bool>& marked) {
  Values pending;
  for (Value value = 0; value < marked.size(); ++value) {
    if (marked[value]) pending.push_back(value);
  }
  while (!pending.empty()) {
    const Value from = pending.back();
    pending.pop_back();
    for (const Value to : leads_to[from]) {
      if (!marked[to]) pending.push_back(to);
      marked[to] = true;
    }
  }
}

void drop_unused(Code& code) {
  std::vector<Values> needs(code.slots.size());
  std::vector<bool> used(code.slots.size());
  for (const auto* list : {&code.prologue, &code.body}) {
    for (const Operation& operation : *list) {
      for (const Value operand : operation.operands) {
        if (operation.results.empty()) used[operand] = true;
        for (const Value result : operation.results) needs[result].push_back(operand);
      }
    }
  }
  spread(needs, used);
  for (auto* list : {&code.prologue, &code.body}) {
    std::erase_if(*list, [&](const Operation& operation) {
      const Values& results = operation.results;
      return !results.empty() && std::ranges::none_of(results, [&](Value value) { return used[value]; });
    });
    for (Operation& operation : *list) {
      if (operation.code != Opcode::sample && operation.code != Opcode::fetch) continue;
      while (!used[operation.results.back()]) operation.results.pop_back();
    }
  }
}

/// Unwraps each branch of at most `most` light operations. True if there was one.
bool unwrap_regions(Code& code, std::size_t most) {
  const auto is_light = [](const Operation& operation) { return operation.code < Opcode::divide; };
  std::vector<Operation> kept;
  std::vector<std::size_t> starts;
  for (Operation& operation : code.body) {
    if (operation.code == Opcode::enter || operation.code == Opcode::loop) starts.push_back(kept.size());
    if (operation.code == Opcode::leave) {
      const auto start = kept.begin() + starts.back();
      starts.pop_back();
      const auto inside = static_cast<std::size_t>(kept.end() - start - 1);
      if (start->code == Opcode::enter && inside <= most && std::all_of(start + 1, kept.end(), is_light)) {
        kept.erase(start);
        continue;
      }
    }
    kept.push_back(std::move(operation));
  }
  const bool changed = kept.size() != code.body.size();
  code.body = std::move(kept);
  return changed;
}

}  // namespace

void prune(Code& code) {
  drop_unused(code);
  if (unwrap_regions(code, 0)) drop_unused(code);
}

void flatten_regions(Code& code) {
  if (unwrap_regions(code, most_flattened_operations)) drop_unused(code);
}

void find_varying(Code& code) {
  std::vector<Values> feeds(code.slots.size());
  std::vector<bool> varying(code.slots.size());
  for (const Operation& operation : code.body) {
    for (const Value result : operation.results) {
      if (!is_pure(operation.code)) varying[result] = true;
      for (const Value operand : operation.operands) feeds[operand].push_back(result);
    }
  }
  spread(feeds, varying);
  for (Value value = 0; value < varying.size(); ++value) code.slots[value].varying = varying[value];
}

}  // namespace assay::spirv
