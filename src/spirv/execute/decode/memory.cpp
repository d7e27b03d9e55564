// Variables, pointers into them, loads and stores. An index that is out of range reads the nearest element
// and writes nothing.
#include <fmt/core.h>

#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {
namespace {

constexpr std::size_t most_reported_scalars = 16;  // a table's initialiser would drown a trace

struct ScalarName {
  std::string text;
  int component = -1;
};

ScalarName name_of_scalar(const Module& module, std::string text, Id type_id, std::uint32_t offset) {
  for (const Type* type = &module.type(type_id); type->count != 0; type = &module.type(type_id)) {
    if (type->op == spv::OpTypeVector) return {text, static_cast<int>(offset)};
    std::uint32_t index = 0;
    if (type->op == spv::OpTypeStruct) {
      while (index + 1 < type->count && module.offset_of(*type, index + 1) <= offset) ++index;
      text += (text.empty() ? "" : ".") + module.name(type_id, index);
    } else {
      index = offset / module.type(type->element).size();
      text += fmt::format("[{}]", index);
    }
    offset -= module.offset_of(*type, index);
    type_id = type->part(index);
  }
  return {text};
}

}  // namespace

Scalar pick(Scalar index, const Scalars& choices) {
  Builder& builder = *index.builder;
  builder.require(!choices.empty() && builder.kind(index.value) == Kind::word);
  if (const auto known = builder.known(index.value); known && *known < choices.size()) return choices[*known];
  const bool masks = builder.kind(choices[0].value) == Kind::mask;
  Values operands{index.value};
  for (const Scalar& choice : choices) operands.push_back(masks ? choice.then(1U, 0U).value : choice.value);
  const Scalar chosen{&builder,
                      builder.emit({.code = Opcode::pick, .operands = operands}, builder.kind(operands[1]))};
  return masks ? !chosen.equals(0U) : chosen;
}

CellRange Context::declare_variable(const Instruction& variable) {
  const Id type = module.type(variable.type).element;
  const CellRange range = cells_of(variable.result, module.type(type).kinds, true);
  builder.spend(range.count / 32);
  std::fill_n(cells.begin() + range.first, range.count, nothing);
  define(variable.result,
         {variable.type, {}, Pointer{false, range.first, {}, variable.result, type, range.first}});
  if (variable.size() > 1) store(variable.result, scalars(variable[1]));
  return range;
}

void Context::declare_fixed(const Instruction& variable, const Values& values) {
  builder.require(values.size() == module.type(module.type(variable.type).element).size());
  define(variable.result, {variable.type, {}, Pointer{true, static_cast<std::uint32_t>(fixed_.size())}});
  fixed_.insert(fixed_.end(), values.begin(), values.end());
}

void Context::bind_parameter(Id parameter, Object argument) {
  if (!argument.pointer) {
    report(parameter, argument.type, 0, argument.parts);
  } else if (Pointer& pointer = *argument.pointer; !pointer.fixed && pointer.steps.empty()) {
    pointer.label = parameter;
    pointer.label_type = module.type(argument.type).element;
    pointer.label_offset = pointer.offset;
    Scalars held;
    for (std::uint32_t i = 0; i < module.type(pointer.label_type).size(); ++i) {
      if (cells.at(pointer.offset + i) == nothing) break;
      held.push_back(wrap(cells[pointer.offset + i]));
    }
    report(parameter, pointer.label_type, 0, held);
  }
  define(parameter, std::move(argument));
}

Object Context::pointer_object(Id id) {
  Object found = object(id);
  if (!found.pointer) builder.refuse("pointers that are chosen at run time");
  return found;
}

Object Context::access_chain(const Instruction& chain) {
  Object result = pointer_object(chain[0]);
  Id type_id = module.type(result.type).element;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const Type& type = module.type(type_id);
    const Scalar index = scalar(chain[i]);
    const auto known = builder.known(index.value);
    if (known && *known < type.count) {
      result.pointer->offset += module.offset_of(type, *known);
      type_id = type.part(*known);
    } else {
      builder.require(type.members.empty() && type.count != 0);
      result.pointer->steps.push_back({module.type(type.element).size(), type.count});
      result.parts.push_back(index);
      type_id = type.element;
    }
  }
  builder.require(module.type(chain.type).element == type_id);
  result.type = chain.type;
  return result;
}

Scalar Context::load_scalar(const Object& from, std::size_t step, std::uint32_t offset) {
  const Pointer& pointer = *from.pointer;
  if (step == pointer.steps.size())
    return wrap(pointer.fixed ? fixed_.at(offset) : readable(offset, cells.at(offset)));
  Scalars choices;
  for (std::uint32_t i = 0; i < pointer.steps[step].count; ++i) {
    choices.push_back(load_scalar(from, step + 1, offset + i * pointer.steps[step].stride));
  }
  return pick(from.parts[step], choices);
}

Scalars Context::load(Id pointer) {
  const Object from = pointer_object(pointer);
  const Type& type = module.type(module.type(from.type).element);
  if (type.op == spv::OpTypePointer) builder.refuse("pointers that are chosen at run time");
  Scalars parts;
  for (std::uint32_t i = 0; i < type.size(); ++i)
    parts.push_back(load_scalar(from, 0, from.pointer->offset + i));
  return parts;
}

void Context::store_parts(const Object& to, std::size_t step, std::uint32_t offset, Scalar taken,
                          const Scalars& parts) {
  const std::vector<Pointer::Step>& steps = to.pointer->steps;
  builder.spend(1 + parts.size() / 4);
  if (step < steps.size()) {
    for (std::uint32_t i = 0; i < steps[step].count; ++i) {
      store_parts(to, step + 1, offset + i * steps[step].stride, taken && to.parts[step].equals(i), parts);
    }
    return;
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Value& cell = cells.at(offset + i);
    builder.require(builder.kind(parts[i].value) == kind_of(offset + i));
    cell = steps.empty() ? parts[i].value
                         : builder.select(taken.value, parts[i].value, readable(offset + i, cell));
  }
}

void Context::store(Id pointer, const Scalars& parts) {
  const Object to = pointer_object(pointer);
  const Pointer& target = *to.pointer;
  builder.require(!target.fixed && parts.size() == module.type(module.type(to.type).element).size());
  store_parts(to, 0, target.offset, literal(true), parts);
  if (target.steps.empty())
    report(target.label, target.label_type, target.offset - target.label_offset, parts);
}

void Context::report(Id label, Id type, std::uint32_t offset, const Scalars& parts) {
  if (!faithful || parts.size() > most_reported_scalars) return;
  // glslang makes these for its own use.
  const std::string variable = module.name(label);
  if (variable.empty() || variable == "param" || variable == "indexable" || variable[0] == '@') return;
  const spv::Op op = module.type(type).op;
  if (op == spv::OpTypeImage || op == spv::OpTypeSampledImage || op == spv::OpTypeSampler) return;
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    const ScalarName name = name_of_scalar(module, variable, type, offset + i);
    builder.append({Opcode::name,
                    {},
                    {parts[i].value},
                    builder.text(name.text),
                    static_cast<std::uint32_t>(name.component + 1)});
  }
}

}  // namespace assay::spirv::decoding
