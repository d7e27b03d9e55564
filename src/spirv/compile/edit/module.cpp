// Finding and adding things in a Module. module_words.cpp reads and writes one.
#include "spirv/compile/edit/module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace assay::spirv::front {

void Module::rewrite(const Words& words) {
  auto kept = std::move(semantics);
  *this = Module(words);
  semantics = std::move(kept);
}

const Instruction& Module::global(Id id) const {
  static const Instruction none;
  const auto found = global_index_.find(id);
  return found == global_index_.end() ? none : globals[found->second];
}

std::vector<Id> Module::variables(spv::StorageClass storage) const {
  std::vector<Id> ids;
  for (const Instruction& candidate : globals) {
    if (candidate.op == spv::OpVariable && candidate.operands[0] == storage) ids.push_back(candidate.result);
  }
  return ids;
}

std::optional<std::uint32_t> Module::constant_value(Id id) const {
  const Instruction& definition = global(id);
  if (definition.op != spv::OpConstant) return std::nullopt;
  return definition.operands[0];
}

Id Module::intern(spv::Op op, Id type, const Words& operands) {
  for (const Instruction& known : globals) {
    if (known.op == op && known.type == type && known.operands == operands) return known.result;
  }
  const Id id = new_id();
  define({op, type, id, operands});
  return id;
}

Id Module::pointer_type(spv::StorageClass storage, Id pointee) {
  return intern(spv::OpTypePointer, 0, {storage, pointee});
}

Id Module::float_type(std::uint32_t components) {
  const Id scalar = intern(spv::OpTypeFloat, 0, {32});
  return components == 1 ? scalar : intern(spv::OpTypeVector, 0, {scalar, components});
}

Id Module::constant(float value) {
  return intern(spv::OpConstant, float_type(1), {std::bit_cast<std::uint32_t>(value)});
}

void Module::define(Instruction instruction) {
  remove(instruction.result);
  global_index_[instruction.result] = globals.size();
  globals.push_back(std::move(instruction));
}

Id Module::add_variable(spv::StorageClass storage, Id type, std::string name) {
  const Id id = new_id();
  define({spv::OpVariable, pointer_type(storage, type), id, {storage}});
  names[id] = std::move(name);
  return id;
}

void Module::remove(Id global) {
  if (const auto entry = global_index_.extract(global)) globals[entry.mapped()] = {};
}

std::string Module::name(Id id) const {
  const auto found = names.find(id);
  return found == names.end() ? "" : found->second;
}

const Decoration* Module::find(Id id, spv::Decoration kind, int member) const {
  const auto found = decorations.find(id);
  if (found == decorations.end()) return nullptr;
  for (const Decoration& decoration : found->second) {
    if (decoration.kind == kind && decoration.member == member) return &decoration;
  }
  return nullptr;
}

void Module::decorate(Id id, spv::Decoration kind, Words values, int member) {
  std::erase_if(decorations[id], [&](const Decoration& d) { return d.kind == kind && d.member == member; });
  decorations[id].push_back({member, kind, std::move(values)});
}

void Module::undecorate(Id id, std::initializer_list<spv::Decoration> kinds) {
  std::erase_if(decorations[id], [&](const Decoration& d) { return std::ranges::contains(kinds, d.kind); });
}

Function& Module::function(Id id) {
  return *std::ranges::find_if(functions, [&](const Function& body) { return body.front().result == id; });
}

void Module::set_main(Id function) {
  entry_points.front().function = function;
  names[function] = "main";
  for (Instruction& mode : modes) mode.operands[0] = function;
}

bool Module::from_hlsl() const {
  constexpr std::uint32_t slang_language = 11;
  constexpr std::uint32_t dxc_tool = 14;
  constexpr std::uint32_t slang_tool = 40;
  const std::uint32_t language = source_language_.empty() ? 0 : source_language_[0];
  const std::uint32_t tool = generator_ >> 16;
  return language == spv::SourceLanguageHLSL || language == slang_language || tool == dxc_tool ||
         tool == slang_tool;
}

bool Module::from_glslang() const {
  constexpr std::uint32_t glslang_tool = 8;
  constexpr std::uint32_t shaderc_tool = 13;
  return generator_ >> 16 == glslang_tool || generator_ >> 16 == shaderc_tool;
}

std::string resource_name(const Module& module, Id variable) {
  if (module.names.contains(variable)) return module.name(variable);
  const Decoration* set = module.find(variable, spv::DecorationDescriptorSet);
  const Decoration* binding = module.find(variable, spv::DecorationBinding);
  if (binding == nullptr) return "push_constants";
  return fmt::format("set{}_binding{}", set != nullptr ? set->values[0] : 0, binding->values[0]);
}

}  // namespace assay::spirv::front
