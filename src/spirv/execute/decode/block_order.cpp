// The shape of a function's control flow: an order for its blocks, and the extent of its loops.
#include <algorithm>

#include "base/fail.hpp"
#include "spirv/execute/decode/module.hpp"

namespace assay::spirv::decoding {
namespace {

const Instruction* merge_instruction(const Block& block) {
  if (block.instructions.size() < 2) return nullptr;
  const Instruction& merge = block.instructions[block.instructions.size() - 2];
  return merge.op == spv::OpLoopMerge || merge.op == spv::OpSelectionMerge ? &merge : nullptr;
}

/// In the order in which they should come: the branch's targets, the continue block, the merge block.
std::vector<Id> structured_successors(const Block& block) {
  if (block.instructions.empty()) fail("invalid SPIR-V: a block is empty");
  std::vector<Id> labels;
  const Instruction& last = block.instructions.back();
  if (last.op == spv::OpBranch) labels = {last[0]};
  if (last.op == spv::OpBranchConditional) labels = {last[1], last[2]};
  if (last.op == spv::OpSwitch) labels.assign(last.uses.begin() + 1, last.uses.end());
  if (const Instruction* merge = merge_instruction(block)) {
    labels.insert(labels.end(), merge->uses.rbegin(), merge->uses.rend());
  }
  return labels;
}

std::vector<Block> reverse_postorder(std::vector<Block> blocks) {
  std::unordered_map<Id, std::size_t> unvisited;
  for (std::size_t i = 1; i < blocks.size(); ++i) unvisited[blocks[i].label] = i;
  struct Visit {
    std::size_t block;
    std::vector<Id> successors;
  };
  std::vector<Visit> stack{{0, structured_successors(blocks[0])}};
  std::vector<Block> ordered;
  while (!stack.empty()) {
    if (stack.back().successors.empty()) {
      ordered.push_back(std::move(blocks[stack.back().block]));
      stack.pop_back();
      continue;
    }
    const auto next = unvisited.extract(stack.back().successors.back());
    stack.back().successors.pop_back();
    if (next) stack.push_back({next.mapped(), structured_successors(blocks[next.mapped()])});
  }
  std::ranges::reverse(ordered);
  return ordered;
}

void find_escaping(Function& function) {
  std::unordered_map<Id, std::size_t> loop_end_of;  // by result
  std::vector<std::size_t> open_loops;
  for (std::size_t at = 0; at < function.blocks.size(); ++at) {
    const Block& block = function.blocks[at];
    while (!open_loops.empty() && open_loops.back() <= at) open_loops.pop_back();
    if (block.loop_end != 0) open_loops.push_back(block.loop_end);
    if (open_loops.empty()) continue;
    for (const Instruction& instruction : block.instructions)
      loop_end_of[instruction.result] = open_loops.back();
  }
  const auto note_use = [&](Id id, std::size_t at) {
    const auto found = loop_end_of.find(id);
    if (found != loop_end_of.end() && at >= found->second) function.escaping.insert(id);
  };
  for (std::size_t at = 0; at < function.blocks.size(); ++at) {
    for (const Instruction& instruction : function.blocks[at].instructions) {
      if (instruction.op != spv::OpPhi) {
        for (const Id id : instruction.uses) note_use(id, at);
        continue;
      }
      // A phi's operand is read at the end of the block that it comes from.
      for (std::size_t i = 0; i < instruction.size(); i += 2) {
        const auto from = function.positions.find(instruction[i + 1]);
        if (from != function.positions.end()) note_use(instruction[i], from->second);
      }
    }
  }
}

}  // namespace

void order_blocks(Function& function) {
  if (function.blocks.empty()) return;
  function.blocks = reverse_postorder(std::move(function.blocks));
  for (std::size_t at = 0; at < function.blocks.size(); ++at)
    function.positions[function.blocks[at].label] = at;
  for (std::size_t at = 0; at < function.blocks.size(); ++at) {
    const Instruction* merge = merge_instruction(function.blocks[at]);
    if (merge == nullptr || merge->op != spv::OpLoopMerge) continue;
    function.blocks[at].loop_end = function.positions[(*merge)[0]];
    if (function.blocks[at].loop_end <= at) fail("invalid SPIR-V: a loop ends before it begins");
  }
  find_escaping(function);
}

}  // namespace assay::spirv::decoding
