// Where values live.
#include <algorithm>
#include <limits>
#include <utility>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

struct Extent {
  std::size_t first = never;
  std::size_t last = 0;
};

/// Calls visit(position, operation, open loops, outermost first) for each operation.
void walk_with_loops(const std::vector<Operation>& operations, const auto& visit) {
  std::vector<std::size_t> ends(operations.size());
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < operations.size(); ++at) {
    const Opcode code = operations[at].code;
    if (code == Opcode::enter || code == Opcode::loop) starts.push_back(at);
    if (code != Opcode::leave) continue;
    ends[starts.back()] = at;
    starts.pop_back();
  }
  std::vector<Extent> loops;
  for (std::size_t at = 0; at < operations.size(); ++at) {
    if (operations[at].code == Opcode::loop) loops.push_back({at, ends[at]});
    visit(at, operations[at], loops);
    if (!loops.empty() && loops.back().last == at) loops.pop_back();
  }
}

/// From each value's first write to the last point at which it may be read.
std::vector<Extent> lives_of(const std::vector<Operation>& operations, std::size_t values) {
  std::vector<Extent> lives(values);
  walk_with_loops(
      operations, [&](std::size_t at, const Operation& operation, const std::vector<Extent>& loops) {
        // What a lane left with must survive the later turns, in which other lanes go on.
        const std::size_t start = operation.code == Opcode::keep ? loops.back().first - 1 : at;
        for (const Values* list : {&operation.operands, &operation.results}) {
          for (const Value value : *list) {
            Extent& life = lives[value];
            life.first = std::min(life.first, list == &operation.results ? start : at);
            const auto loop =
                std::ranges::find_if(loops, [&](const Extent& open) { return open.first > life.first; });
            life.last = std::max(life.last, loop == loops.end() ? at : loop->last);
          }
        }
      });
  return lives;
}

class SlotPool {
 public:
  explicit SlotPool(Code& code) : code_(code) {}

  void take(Value value) {
    Slot& slot = code_.slots[value];
    Values& free = free_of(slot);
    if (free.empty())
      free.push_back(code_.slot_counts[slot.varying ? 1 : 0][std::to_underlying(slot.kind)]++);
    slot.index = free.back();
    free.pop_back();
  }
  void give_back(Value value) { free_of(code_.slots[value]).push_back(code_.slots[value].index); }

 private:
  Values& free_of(const Slot& slot) { return free_[slot.varying ? 1 : 0][std::to_underlying(slot.kind)]; }

  Code& code_;
  std::array<std::array<Values, 3>, 2> free_;
};

}  // namespace

void update_in_place(Code& code) {
  std::vector<std::size_t> made_at(code.slots.size(), never);
  std::vector<std::size_t> read_at(code.slots.size(), 0);
  Values renamed(code.slots.size());
  for (Value value = 0; value < renamed.size(); ++value) renamed[value] = value;
  walk_with_loops(
      code.body, [&](std::size_t at, const Operation& operation, const std::vector<Extent>& loops) {
        for (const Value operand : operation.operands) read_at[operand] = at;
        if (is_move(operation.code) && !loops.empty()) {
          const Value variable = operation.results[0];
          const Value next = operation.operands[0];
          const bool carried = made_at[variable] < loops.back().first;
          const bool fresh =
              made_at[next] != never && made_at[next] > loops.back().first && renamed[next] == next;
          if (carried && fresh && read_at[variable] <= made_at[next] &&
              code.slots[variable].varying == code.slots[next].varying) {
            renamed[next] = variable;
          }
        }
        if (operation.code == Opcode::keep) return;
        for (const Value result : operation.results) made_at[result] = std::min(made_at[result], at);
      });
  for (Operation& operation : code.body) {
    for (Values* list : {&operation.operands, &operation.results}) {
      for (Value& value : *list) value = renamed[value];
    }
  }
  std::erase_if(code.body, [](const Operation& operation) {
    return is_move(operation.code) && operation.operands == operation.results;
  });
}

void assign_slots(Code& code) {
  // The body runs many times, so what it reads of the prologue lives to the end.
  std::vector<Operation> all = code.prologue;
  all.push_back({Opcode::loop});
  all.insert(all.end(), code.body.begin(), code.body.end());
  all.push_back({Opcode::leave});

  std::vector<Values> born(all.size());
  std::vector<Values> dying(all.size());
  const std::vector<Extent> lives = lives_of(all, code.slots.size());
  for (Value value = 0; value < lives.size(); ++value) {
    if (lives[value].first == never) continue;
    born[lives[value].first].push_back(value);
    dying[lives[value].last].push_back(value);
  }
  // An operation reads its operands before it writes, so a result may take the slot of one that dies.
  SlotPool pool(code);
  for (std::size_t at = 0; at < all.size(); ++at) {
    for (const Value value : dying[at]) {
      if (lives[value].first != at) pool.give_back(value);
    }
    for (const Value value : born[at]) pool.take(value);
    for (const Value value : dying[at]) {
      if (lives[value].first == at) pool.give_back(value);
    }
  }
}

}  // namespace assay::spirv
