#include "spirv/compile/edit/ports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "spirv/compile/text/tokens.hpp"

namespace assay::spirv::front {
namespace {

std::uint32_t float_count(const Module& module, Id type) {
  const Instruction& definition = module.global(type);
  if (definition.op == spv::OpTypeVector)
    return float_count(module, definition.operands[0]) * definition.operands[1];
  return definition.op == spv::OpTypeFloat && definition.operands[0] == 32 ? 1 : 0;
}

std::string semantic_of(const Module& module, Id variable) {
  const std::string name = module.name(variable);
  // DXC names a variable after its semantic, and records that itself only with -fspv-reflect.
  const bool in_name = name.starts_with("in.var.") || name.starts_with("out.var.");
  const auto found = module.semantics.find(variable);
  if (found == module.semantics.end() && !in_name) return "";
  std::string semantic = upper_case(in_name ? name.substr(name.rfind('.') + 1) : found->second);
  if (semantic.find_last_not_of("0123456789") + 1 == semantic.size()) semantic += '0';
  return semantic;
}

}  // namespace

std::string Port::label() const {
  if (!semantic.empty()) return fmt::format("`{}` ({})", name, semantic);
  return name.empty() ? fmt::format("at location {}", location.value_or(0)) : fmt::format("`{}`", name);
}

std::vector<Port> ports_of(const Module& module, spv::StorageClass storage) {
  std::vector<Port> ports;
  for (const Id variable : module.variables(storage)) {
    const Id type = module.value_type(variable);
    const auto find = [&](spv::Decoration kind) {
      const Decoration* own = module.find(variable, kind);
      return own != nullptr ? own : module.find(type, kind, 0);
    };
    if (find(spv::DecorationBuiltIn) != nullptr) continue;
    const std::string name =
        module.name(module.find(type, spv::DecorationBlock) != nullptr ? type : variable);
    Port port{variable, type, name.substr(name.rfind('.') + 1), semantic_of(module, variable)};
    if (const Decoration* location = find(spv::DecorationLocation)) port.location = location->values[0];
    if (const Decoration* component = find(spv::DecorationComponent)) port.component = component->values[0];
    port.floats = float_count(module, type);
    ports.push_back(std::move(port));
  }
  return ports;
}

void set_location(Module& module, const Port& port, std::uint32_t location) {
  for (const Id id : {port.variable, port.type}) {
    module.undecorate(id, {spv::DecorationLocation, spv::DecorationComponent});
  }
  module.decorate(port.variable, spv::DecorationLocation, {location});
}

void make_private(Module& module, Id variable) {
  const auto retype = [&](Instruction& pointer) {
    pointer.type = module.pointer_type(spv::StorageClassPrivate, module.global(pointer.type).operands[1]);
  };
  Instruction definition = module.global(variable);
  retype(definition);
  definition.operands[0] = spv::StorageClassPrivate;
  module.define(std::move(definition));
  module.decorations.erase(variable);
  if (module.find(module.value_type(variable), spv::DecorationBlock) != nullptr) {
    module.decorations.erase(module.value_type(variable));
  }

  std::unordered_set<Id> pointers{variable};
  for (Function& body : module.functions) {
    for (Instruction& instruction : body) {
      if (!instruction.is_access_chain() || !pointers.contains(instruction.operands[0])) continue;
      retype(instruction);
      pointers.insert(instruction.result);
    }
  }
}

Id Snippet::emit(spv::Op op, Id type, Words operands) {
  code_.push_back({op, type, type != 0 ? module_.new_id() : 0, std::move(operands)});
  return code_.back().result;
}

std::vector<Id> Snippet::load(Id pointer, std::uint32_t count) {
  const Id value = emit(spv::OpLoad, module_.float_type(count), {pointer});
  if (count == 1) return {value};
  std::vector<Id> components(count);
  for (std::uint32_t c = 0; c < count; ++c) {
    components[c] = emit(spv::OpCompositeExtract, module_.float_type(1), {value, c});
  }
  return components;
}

void Snippet::store(Id pointer, std::uint32_t count, std::vector<Id> components) {
  while (components.size() < count) components.push_back(module_.constant(components.size() == 3 ? 1 : 0));
  components.resize(count);
  const Id value =
      count == 1 ? components[0] : emit(spv::OpCompositeConstruct, module_.float_type(count), components);
  emit(spv::OpStore, 0, {pointer, value});
}

void Snippet::run_before_main() {
  Function& main = module_.main();
  const auto ends_declarations = [](const Instruction& instruction) {
    return instruction.op == spv::OpVariable;
  };
  auto at = std::find_if(main.rbegin(), main.rend(), ends_declarations).base();
  if (at == main.begin()) at = std::ranges::find(main, spv::OpLabel, &Instruction::op) + 1;
  main.insert(at, code_.begin(), code_.end());
}

void Snippet::run_after_main() {
  if (code_.empty()) return;
  // A new entry point calls the old one, which may return from anywhere.
  const Instruction inner = module_.main().front();
  const Id outer = module_.new_id();
  Function body{{spv::OpFunction, inner.type, outer, inner.operands},
                {spv::OpLabel, 0, module_.new_id()},
                {spv::OpFunctionCall, inner.type, module_.new_id(), {inner.result}}};
  body.insert(body.end(), code_.begin(), code_.end());
  body.push_back({spv::OpReturn});
  body.push_back({spv::OpFunctionEnd});
  module_.functions.push_back(std::move(body));
  module_.names[inner.result] = "inner_main";
  module_.set_main(outer);
}

}  // namespace assay::spirv::front
