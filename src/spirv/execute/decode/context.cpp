#include "spirv/execute/decode/context.hpp"

#include <fmt/core.h>
#include <spirv-tools/libspirv.h>

#include <algorithm>

#include "base/limits.hpp"

namespace assay::spirv::decoding {

Object Context::object(Id id) {
  const auto found = objects_.find(id);
  builder.require(found != objects_.end());
  Object object = found->second;
  builder.spend(object.parts.size() / 4);
  if (kept_.contains(id)) {
    const std::uint32_t first = ranges_[id].first;
    for (std::size_t i = 0; i < object.parts.size(); ++i)
      object.parts[i] = wrap(readable(first + i, cells[first + i]));
  }
  return object;
}

Scalar Context::scalar(Id id) {
  const Scalars parts = scalars(id);
  builder.require(parts.size() == 1);
  return parts[0];
}

void Context::define(Id id, Object object) {
  builder.spend(1 + object.parts.size() / 4);
  std::vector<Kind> kinds;
  for (const Scalar& part : object.parts) kinds.push_back(builder.kind(part.value));
  builder.require(object.pointer || kinds == module.type(object.type).kinds);
  if (kept_.contains(id)) {
    const std::uint32_t first = cells_of(id, kinds).first;
    for (std::size_t i = 0; i < kinds.size(); ++i) cells[first + i] = object.parts[i].value;
  }
  objects_[id] = std::move(object);
}

CellRange Context::cells_of(Id id, std::span<const Kind> kinds, bool is_variable) {
  CellRange& range = ranges_[id];
  if (range.count != kinds.size()) {
    range = {static_cast<std::uint32_t>(owners_.size()), static_cast<std::uint32_t>(kinds.size())};
    for (const Kind kind : kinds) owners_.push_back({kind, is_variable ? id : 0});
    if (owners_.size() > limits::shader_scalars) {
      builder.reject(fmt::format("the variables are over the limit of {} numbers", limits::shader_scalars));
    }
  }
  cells.resize(owners_.size(), nothing);
  return range;
}

Value Context::readable(std::size_t cell, Value held) {
  if (held != nothing) return held;
  const Owner& owner = owners_[cell];
  return owner.variable != 0 ? unset(owner.kind, module.name(owner.variable))
                             : builder.constant(owner.kind, 0);
}

Value Context::unset(Kind kind, const std::string& name) {
  if (!faithful) return builder.constant(kind, 0);
  const Scalar word =
      wrap(builder.emit({.code = Opcode::unset, .immediate = builder.text(name)}, Kind::word));
  return (kind == Kind::word   ? word
          : kind == Kind::real ? word.apply(Opcode::from_bits)
                               : !word.equals(0U))
      .value;
}

namespace {

/// True if the instruction was one that touches memory, or that does nothing.
bool decode_access(Context& context, const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpNop:
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: return true;
    case spv::OpLoad:
      context.define(instruction.result, {instruction.type, context.load(instruction[0])});
      return true;
    case spv::OpStore: context.store(instruction[0], context.scalars(instruction[1])); return true;
    case spv::OpCopyMemory: context.store(instruction[0], context.load(instruction[1])); return true;
    case spv::OpCopyObject: context.define(instruction.result, context.object(instruction[0])); return true;
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain:
      context.define(instruction.result, context.access_chain(instruction));
      return true;
    default: return false;
  }
}

}  // namespace

void decode_instruction(Context& context, const Instruction& instruction) {
  if (decode_access(context, instruction)) return;
  std::optional<Scalars> result;
  if (instruction.op == spv::OpExtInst) {
    const auto set = context.module.instruction_sets.find(instruction[0]);
    context.builder.require(set != context.module.instruction_sets.end());
    if (set->second.starts_with("NonSemantic.") || set->second.contains("DebugInfo")) return;
    if (set->second != "GLSL.std.450") context.builder.refuse("the instruction set " + set->second);
    result = decode_extended(context, instruction);
  }
  if (!result) result = decode_composite(context, instruction);
  if (!result) result = decode_texturing(context, instruction);
  if (!result) result = decode_arithmetic(context, instruction);
  if (!result) context.builder.refuse(fmt::format("Op{}", spvOpcodeString(instruction.op)));
  context.define(instruction.result, {instruction.type, *result});
  context.report(instruction.result, instruction.type, 0, *result);
}

}  // namespace assay::spirv::decoding
