// A loop is walked until all is known about it: first as if to unroll it, and then, each time its turns
// prove to change more cells, with those cells as variables. A failed walk's operations are dropped.
#include <utility>

#include "spirv/execute/decode/flow.hpp"

namespace assay::spirv::decoding {
namespace {

// Unrolled code that outgrows the cache costs more than the counting that it saves.
constexpr std::size_t most_unrolled_operations = 1'500;
constexpr std::size_t most_unrolling_work = 60'000;

/// The cells of `now` that differ from `before`.
void note_changes(const Values& before, const Values& now, std::set<std::size_t>& changed) {
  for (std::size_t cell = 0; cell < now.size(); ++cell) {
    if (now[cell] != (cell < before.size() ? before[cell] : nothing) && now[cell] != nothing)
      changed.insert(cell);
  }
}

}  // namespace

void Flow::run_loop(Frame& frame, std::size_t header) {
  descend();
  follow(context_, join(context_, frame.arriving[header]));
  const Edge entry = edge_from(context_);
  const std::size_t start = builder_.size();
  const Block& block = frame.function.blocks[header];
  const std::size_t breaks = frame.arriving[block.loop_end].size();
  const std::size_t returns = frame.arriving.back().size();
  LoopFacts& facts = loops_[block.label];

  Loop loop;
  for (bool done = false; !done;) {
    builder_.roll_back(start, entry.path);
    builder_.place = block.instructions.back().place;
    frame.arriving[header].clear();
    frame.arriving[block.loop_end].resize(breaks);
    frame.arriving.back().resize(returns);
    loop = {header, block.loop_end, frame.loop, false, facts.rolled ? &facts : nullptr};
    frame.loop = &loop;
    done = facts.rolled ? roll(frame, entry) : unroll(frame, entry);
    facts.rolled = facts.rolled || !done;
    frame.loop = loop.outer;
  }
  --depth_;
  if (loop.facts == nullptr) return;

  Edge after = entry;
  after.cells.resize(context_.cell_count(), nothing);
  for (const auto& [cell, value] : loop.exits) after.cells[cell] = value;
  follow(context_, std::move(after));
  if (return_where(frame, frame.returned)) jump(frame, edge_from(context_), block.loop_end);
}

void Flow::run_turn(Frame& frame, Edge edge) {
  run_block(frame, frame.loop->header, std::move(edge));
  run_blocks(frame, frame.loop->header + 1, frame.loop->end);
}

bool Flow::unroll(Frame& frame, const Edge& entry) {
  const std::size_t last_operation = builder_.size() + most_unrolled_operations;
  const std::size_t last_work = builder_.work() + most_unrolling_work;
  std::vector<Edge>& back_edges = frame.arriving[frame.loop->header];
  for (Values cells = entry.cells; builder_.size() < last_operation && builder_.work() < last_work;) {
    run_turn(frame, {entry.path, std::move(cells)});
    if (back_edges.empty()) return true;
    if (frame.loop->left) return false;
    cells = join(context_, back_edges).cells;
  }
  return false;
}

/// False if the walk found cells that it should have made variables.
bool Flow::roll(Frame& frame, const Edge& entry) {
  Loop& loop = *frame.loop;
  LoopFacts& facts = *loop.facts;
  const std::size_t known = facts.carried.size() + facts.exported.size();
  Edge first = entry;
  first.cells.resize(context_.cell_count(), nothing);
  for (const std::size_t cell : facts.carried) {
    const Value variable = builder_.variable(context_.kind_of(cell));
    builder_.assign(variable, context_.readable(cell, first.cells[cell]));
    first.cells[cell] = variable;
  }
  for (const std::size_t cell : facts.exported) loop.exits[cell] = builder_.variable(context_.kind_of(cell));
  loop.exited = builder_.variable(Kind::mask);
  builder_.assign(loop.exited, builder_.literal(false));
  loop.first_cells = first.cells;
  first.path.push_back({loop.exited, true, true});

  const std::set<std::size_t> carried = facts.carried;
  run_turn(frame, std::move(first));
  if (std::vector<Edge>& back_edges = frame.arriving[loop.header]; !back_edges.empty()) {
    follow(context_, join(context_, back_edges));
    note_changes(loop.first_cells, context_.cells, facts.carried);
    facts.exported.insert(facts.carried.begin(), facts.carried.end());
    builder_.place = frame.function.blocks[loop.header].instructions.back().place;
    go_round(loop, carried);
  }
  return facts.carried.size() + facts.exported.size() == known;
}

void Flow::go_round(const Loop& loop, const std::set<std::size_t>& carried) {
  // All at once, since one variable's next value may be another's present one.
  std::set<Value> variables;
  for (const std::size_t cell : carried) variables.insert(loop.first_cells[cell]);
  std::vector<std::pair<Value, Value>> moves;
  for (const std::size_t cell : carried) {
    const Value variable = loop.first_cells[cell];
    Value next = context_.cells[cell];
    if (next == variable || next == nothing) continue;
    if (variables.contains(next)) {
      const Value copy = builder_.variable(builder_.kind(next));
      builder_.assign(copy, std::exchange(next, copy));
    }
    moves.emplace_back(variable, next);
  }
  for (const auto& [variable, next] : moves) builder_.assign(variable, next);
  builder_.append({Opcode::repeat});
}

void Flow::leave_loop(Loop& loop, Edge edge) {
  note_changes(loop.first_cells, edge.cells, loop.facts->exported);
  builder_.spend(edge.cells.size() / 32);
  builder_.move_to(edge.path);
  edge.cells.resize(context_.cell_count(), nothing);
  for (const auto& [cell, exit] : loop.exits) {
    Operation keep{Opcode::keep, {exit}, {context_.readable(cell, edge.cells[cell])}};
    builder_.require(builder_.kind(exit) == builder_.kind(keep.operands[0]));
    if (context_.faithful) keep.operands.push_back(loop.exited);
    builder_.append(std::move(keep));
  }
  builder_.append({Opcode::mark, {loop.exited}});
}

}  // namespace assay::spirv::decoding
