#include "spirv/execute/decode/flow.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"

namespace assay::spirv::decoding {
namespace {

constexpr Kind one_mask[] = {Kind::mask};

Scalars read_cells(Context& context, CellRange range) {
  Scalars parts;
  for (std::size_t cell = range.first; cell < range.first + range.count; ++cell) {
    parts.push_back(context.wrap(context.readable(cell, context.cells[cell])));
  }
  return parts;
}

void write_cells(Context& context, Values& cells, CellRange range, const Scalars& parts) {
  context.builder.require(parts.size() == range.count);
  cells.resize(context.cell_count(), nothing);
  for (std::size_t i = 0; i < parts.size(); ++i) cells[range.first + i] = parts[i].value;
}

CellRange cells_of_phi(Context& context, const Instruction& phi) {
  return context.cells_of(phi.result, context.module.type(phi.type).kinds);
}

}  // namespace

// No instruction has the id 0.
Flow::Flow(Context& context)
    : context_(context),
      builder_(context.builder),
      discarded_(context.cells_of(0, std::array{Kind::mask, Kind::mask}).first),
      demoted_(discarded_ + 1) {}

Value Flow::run() {
  context_.cells[discarded_] = context_.cells[demoted_] = builder_.literal(false);
  call(context_.module.entry, 0, {});
  return builder_(Opcode::either, context_.cells[discarded_], context_.cells[demoted_]);
}

void Flow::descend() {
  if (++depth_ > limits::shader_call_depth) {
    builder_.reject(
        fmt::format("calls and loops nest deeper than the limit of {}", limits::shader_call_depth));
  }
}

Scalars Flow::call(Id function, Id result_type, std::span<const Id> arguments) {
  if (!calling_.insert(function).second) builder_.refuse("recursion");
  descend();
  const Place caller = builder_.place;
  Frame frame{context_.module.function(function)};
  builder_.require(arguments.size() == frame.function.parameters.size());
  builder_.spend(frame.end() / 8 + frame.function.escaping.size());
  if (result_type != 0) frame.result = context_.cells_of(function, context_.module.type(result_type).kinds);
  frame.returned = context_.cells_of(frame.function.blocks[0].label, one_mask).first;
  frame.arriving.resize(frame.end() + 1);
  for (const Id id : frame.function.escaping) context_.keep_in_cells(id);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    context_.bind_parameter(frame.function.parameters[i], context_.object(arguments[i]));
  }

  const Path entry = builder_.path();
  context_.cells[frame.returned] = builder_.literal(false);
  frame.arriving[0].push_back(edge_from(context_));
  run_blocks(frame, 0, frame.end());

  frame.locals.push_back({static_cast<std::uint32_t>(frame.returned), 1});
  for (Edge& edge : frame.arriving.back()) {
    edge.cells.resize(context_.cell_count(), nothing);
    for (const CellRange& local : frame.locals)
      std::fill_n(edge.cells.begin() + local.first, local.count, nothing);
  }
  // Every lane that came in gets here, even one that was discarded.
  follow(context_, {entry, join(context_, frame.arriving.back()).cells});
  Scalars result = read_cells(context_, frame.result);
  std::fill_n(context_.cells.begin() + frame.result.first, frame.result.count, nothing);
  builder_.place = caller;
  calling_.erase(function);
  --depth_;
  return result;
}

void Flow::run_blocks(Frame& frame, std::size_t first, std::size_t end) {
  builder_.spend((end - first) / 32);
  for (std::size_t at = first; at < end; ++at) {
    if (frame.arriving[at].empty()) continue;
    if (const std::size_t loop_end = frame.function.blocks[at].loop_end; loop_end != 0) {
      builder_.require(loop_end <= end);
      run_loop(frame, at);
      at = loop_end - 1;
    } else {
      run_block(frame, at, join(context_, frame.arriving[at]));
    }
  }
}

void Flow::run_block(Frame& frame, std::size_t at, Edge edge) {
  follow(context_, std::move(edge));
  const std::vector<Instruction>& instructions = frame.function.blocks[at].instructions;
  for (const Instruction& instruction : std::span(instructions).first(instructions.size() - 1)) {
    builder_.place = instruction.place;
    builder_.spend(1);
    switch (instruction.op) {
      case spv::OpVariable: frame.locals.push_back(context_.declare_variable(instruction)); break;
      case spv::OpPhi: {
        const Scalars parts = read_cells(context_, cells_of_phi(context_, instruction));
        context_.define(instruction.result, {instruction.type, parts});
        context_.report(instruction.result, instruction.type, 0, parts);
        break;
      }
      case spv::OpFunctionCall: {
        const Scalars result =
            call(instruction[0], instruction.type, std::span(instruction.words).subspan(1));
        context_.define(instruction.result, {instruction.type, result});
        if (!return_where(frame, discarded_)) return;
        break;
      }
      case spv::OpDemoteToHelperInvocation: context_.cells[demoted_] = builder_.literal(true); break;
      case spv::OpIsHelperInvocationEXT: {
        const Scalar helper = context_.wrap(builder_.emit(
            {.code = Opcode::input, .immediate = static_cast<std::uint32_t>(Port::helper)}, Kind::mask));
        context_.define(instruction.result,
                        {instruction.type, {helper || context_.wrap(context_.cells[demoted_])}});
        break;
      }
      default: decode_instruction(context_, instruction);
    }
  }
  builder_.place = instructions.back().place;
  branch(frame, at, instructions.back());
}

/// Sends the lanes in which the cell is true to the function's end. False if no lane goes on.
bool Flow::return_where(Frame& frame, std::size_t cell) {
  const Value condition = context_.cells[cell];
  if (builder_.known(condition) == 0U) return true;
  std::optional<Edge> onward = narrowed(context_, edge_from(context_), condition, false);
  Edge returning = *narrowed(context_, edge_from(context_), condition, true);
  returning.cells[cell] = builder_.literal(true);
  jump(frame, std::move(returning), frame.end());
  if (!onward) return false;
  onward->cells[cell] = onward->cells[discarded_] = builder_.literal(false);
  follow(context_, std::move(*onward));
  return true;
}

void Flow::branch(Frame& frame, std::size_t from, const Instruction& instruction) {
  Edge edge = edge_from(context_);
  switch (instruction.op) {
    case spv::OpBranch: return take_branch(frame, from, std::move(edge), instruction[0]);
    case spv::OpBranchConditional: {
      const Value condition = context_.scalar(instruction[0]).value;
      take_branch(frame, from, narrowed(context_, edge, condition, true), instruction[1]);
      return take_branch(frame, from, narrowed(context_, edge, condition, false), instruction[2]);
    }
    case spv::OpSwitch: {
      std::map<Id, Scalar> conditions;  // by target
      for (std::size_t i = 2; i < instruction.size(); i += 2) {
        Scalar& condition = conditions.emplace(instruction[i + 1], context_.literal(false)).first->second;
        condition = condition || context_.scalar(instruction[0]).equals(instruction[i]);
      }
      std::optional<Edge> rest = std::move(edge);
      for (auto next = conditions.begin(); rest && next != conditions.end(); ++next) {
        take_branch(frame, from, narrowed(context_, *rest, next->second.value, true), next->first);
        rest = narrowed(context_, std::move(*rest), next->second.value, false);
      }
      return take_branch(frame, from, std::move(rest), instruction[1]);
    }
    case spv::OpKill:
    case spv::OpTerminateInvocation: edge.cells[discarded_] = builder_.literal(true); break;
    case spv::OpReturnValue:
      write_cells(context_, edge.cells, frame.result, context_.scalars(instruction[0]));
      break;
    case spv::OpReturn:
    case spv::OpUnreachable: break;
    default: builder_.refuse("this way of ending a block");
  }
  jump(frame, std::move(edge), frame.end());
}

void Flow::take_branch(Frame& frame, std::size_t from, std::optional<Edge> edge, Id label) {
  if (!edge) return;
  const std::size_t target = frame.function.positions.at(label);
  builder_.require(target > from || (frame.loop != nullptr && target == frame.loop->header));
  for (const Instruction& phi : frame.function.blocks[target].instructions) {
    if (phi.op != spv::OpPhi) continue;
    builder_.spend(phi.size() / 16);
    for (std::size_t i = 0; i < phi.size(); i += 2) {
      if (phi[i + 1] != frame.function.blocks[from].label) continue;
      write_cells(context_, edge->cells, cells_of_phi(context_, phi), context_.scalars(phi[i]));
    }
  }
  jump(frame, std::move(*edge), target);
}

void Flow::jump(Frame& frame, Edge edge, std::size_t target) {
  for (Loop* loop = frame.loop; loop != nullptr && target >= loop->end; loop = loop->outer) {
    builder_.require(target == loop->end || target == frame.end());
    loop->left = true;
    if (loop->facts == nullptr) continue;
    if (target != loop->end) edge.cells[frame.returned] = builder_.literal(true);
    return leave_loop(*loop, std::move(edge));
  }
  frame.arriving[target].push_back(std::move(edge));
}

}  // namespace assay::spirv::decoding
