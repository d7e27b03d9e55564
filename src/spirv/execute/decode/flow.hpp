// Walks structured control flow, and leaves only nested regions. Calls are inlined. A short loop whose every
// turn is decided by constants is unrolled; any other becomes a `loop` region.
#pragma once

#include "spirv/execute/decode/edges.hpp"

namespace assay::spirv::decoding {

class Flow {
 public:
  explicit Flow(Context& context);

  /// Decodes the entry point. Returns the mask of the lanes that it discarded.
  Value run();

 private:
  /// What earlier walks of one loop found.
  struct LoopFacts {
    bool rolled = false;
    std::set<std::size_t> carried;   // the cells that one turn changes for the next
    std::set<std::size_t> exported;  // those, and the cells that change on the way out
  };

  struct Loop {
    std::size_t header = 0;
    std::size_t end = 0;
    Loop* outer = nullptr;
    bool left = false;
    // The rest is for a loop that is not unrolled.
    LoopFacts* facts = nullptr;
    Values first_cells;
    std::map<std::size_t, Value> exits;  // by cell: what each lane held as it left
    Value exited = 0;
  };

  /// One inlined call.
  struct Frame {
    const Function& function;
    CellRange result;
    std::size_t returned = 0;                 // a cell: the lane left a loop by returning
    std::vector<std::vector<Edge>> arriving;  // by position; the last is the function's end
    std::vector<CellRange> locals;
    Loop* loop = nullptr;

    [[nodiscard]] std::size_t end() const { return function.blocks.size(); }
  };

  // flow.cpp
  Scalars call(Id function, Id result_type, std::span<const Id> arguments);
  void run_blocks(Frame& frame, std::size_t first, std::size_t end);
  void run_block(Frame& frame, std::size_t at, Edge edge);
  void branch(Frame& frame, std::size_t from, const Instruction& instruction);
  void take_branch(Frame& frame, std::size_t from, std::optional<Edge> edge, Id label);
  void jump(Frame& frame, Edge edge, std::size_t target);
  bool return_where(Frame& frame, std::size_t cell);
  void descend();

  // loops.cpp
  void run_loop(Frame& frame, std::size_t header);
  void run_turn(Frame& frame, Edge edge);
  bool unroll(Frame& frame, const Edge& entry);
  bool roll(Frame& frame, const Edge& entry);
  void go_round(const Loop& loop, const std::set<std::size_t>& carried);
  void leave_loop(Loop& loop, Edge edge);

  Context& context_;
  Builder& builder_;
  // Two cells. A discarded lane returns from every function; a demoted one goes on as a helper.
  std::size_t discarded_;
  std::size_t demoted_;
  std::unordered_map<Id, LoopFacts> loops_;  // by the header's label
  std::set<Id> calling_;
  int depth_ = 0;
};

}  // namespace assay::spirv::decoding
