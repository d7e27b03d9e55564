// Uniform blocks. Values are bound by name, so a block's own packing never shows, and all become std140.
#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::uint32_t max_block_bytes = 65'536;  // Direct3D's limit, and that of most GPUs
constexpr std::uint32_t vector_bytes = 16;

constexpr std::uint32_t round_up(std::uint32_t value, std::uint32_t unit) {
  return (value + unit - 1) / unit * unit;
}

std::string member_name(const Module& module, Id type, int member) {
  const auto found = module.member_names.find({type, member});
  return found == module.member_names.end() ? fmt::format("member{}", member) : found->second;
}

std::vector<Id> block_variables(const Module& module) {
  std::vector<Id> blocks = module.variables(spv::StorageClassUniform);
  for (const Id variable : module.variables(spv::StorageClassPushConstant)) blocks.push_back(variable);
  return blocks;
}

struct Footprint {
  std::uint32_t size = 4;
  std::uint32_t alignment = 4;
};

Footprint lay_out(Module& module, Id type, Uniform& uniform);

bool holds_matrices(const Module& module, Id type) {
  const Instruction& definition = module.global(type);
  if (definition.op == spv::OpTypeArray) return holds_matrices(module, definition.operands[0]);
  return definition.op == spv::OpTypeMatrix;
}

Footprint lay_out_structure(Module& module, const Instruction& type, Uniform& uniform) {
  uniform.kind = Uniform::Kind::structure;
  module.undecorate(type.result, {spv::DecorationRowMajor});
  std::uint32_t end = 0;
  for (int m = 0; m < std::ssize(type.operands); ++m) {
    Uniform& member = uniform.members.emplace_back();
    member.name = member_name(module, type.result, m);
    const Footprint footprint = lay_out(module, type.operands[m], member);
    member.offset = round_up(end, footprint.alignment);
    end = member.offset + footprint.size;
    if (end > max_block_bytes) fail("`{}` takes its block past {} bytes", member.name, max_block_bytes);
    module.decorate(type.result, spv::DecorationOffset, {member.offset}, m);
    if (holds_matrices(module, type.operands[m])) {
      module.decorate(type.result, spv::DecorationColMajor, {}, m);
      module.decorate(type.result, spv::DecorationMatrixStride, {vector_bytes}, m);
    }
  }
  return {round_up(end, vector_bytes), vector_bytes};
}

Footprint lay_out_array(Module& module, const Instruction& type, Uniform& uniform) {
  uniform.kind = Uniform::Kind::array;
  uniform.members.push_back({.name = uniform.name});
  uniform.row_stride = round_up(lay_out(module, type.operands[0], uniform.members[0]).size, vector_bytes);
  uniform.rows = module.constant_value(type.operands[1]).value_or(max_block_bytes);
  if (std::uint64_t{uniform.rows} * uniform.row_stride > max_block_bytes) {
    fail("`{}` takes its block past {} bytes", uniform.name, max_block_bytes);
  }
  module.decorate(type.result, spv::DecorationArrayStride, {uniform.row_stride});
  return {uniform.rows * uniform.row_stride, vector_bytes};
}

Footprint lay_out(Module& module, Id type, Uniform& uniform) {
  const Instruction& definition = module.global(type);
  const Words& operands = definition.operands;
  switch (definition.op) {
    case spv::OpTypeStruct: return lay_out_structure(module, definition, uniform);
    case spv::OpTypeArray: return lay_out_array(module, definition, uniform);
    case spv::OpTypeMatrix:
      lay_out(module, operands[0], uniform);
      shape_matrix(module, operands[1], vector_bytes, uniform);
      return {operands[1] * vector_bytes, vector_bytes};
    case spv::OpTypeVector:
      lay_out(module, operands[0], uniform);
      uniform.columns = operands[1];
      return {4 * operands[1], operands[1] == 2 ? 8 : vector_bytes};
    case spv::OpTypeInt:
      uniform.kind = operands[1] != 0 ? Uniform::Kind::ints : Uniform::Kind::uints;
      [[fallthrough]];
    case spv::OpTypeFloat:
      if (operands[0] != 32)
        fail("`{}` has {}-bit numbers, which are not supported", uniform.name, operands[0]);
      return {};
    default: fail("the uniform `{}` has a type that is not supported", uniform.name);
  }
}

void mark_all(Uniform& uniform) {
  uniform.used = true;
  for (Uniform& member : uniform.members) mark_all(member);
}

/// Follows access chains down from the block, and marks all that anything else is done with.
void mark_used(const Module& module, Id variable, Uniform& block) {
  std::unordered_map<Id, Uniform*> pointers{{variable, &block}};
  for (const Function& body : module.functions) {
    for (const Instruction& instruction : body) {
      for (const std::size_t at : instruction.id_operands) {
        const auto found = pointers.find(instruction.operands[at]);
        if (found == pointers.end()) continue;
        Uniform* part = found->second;
        if (!instruction.is_access_chain()) {
          mark_all(*part);
          continue;
        }
        for (const Id index : std::span(instruction.operands).subspan(1)) {
          if (part->members.empty()) break;
          part->used = true;
          part =
              &part->members[part->kind == Uniform::Kind::array ? 0
                                                                : module.constant_value(index).value_or(0)];
        }
        pointers[instruction.result] = part;
      }
    }
  }
}

void turn_push_constants_into_uniforms(Module& module) {
  for (Instruction& instruction : module.globals) {
    const bool has_storage = instruction.op == spv::OpTypePointer || instruction.op == spv::OpVariable;
    if (has_storage && instruction.operands[0] == spv::StorageClassPushConstant) {
      instruction.operands[0] = spv::StorageClassUniform;
    }
  }
}

}  // namespace

void shape_matrix(const Module& module, std::uint32_t vectors, std::uint32_t stride, Uniform& shape) {
  shape.rows = vectors;
  shape.row_stride = stride;
  if (module.from_hlsl()) return;
  std::swap(shape.rows, shape.columns);
  std::swap(shape.row_stride, shape.column_stride);
}

void list_uniforms(const Module& module, std::set<std::string>& names) {
  for (const Id variable : block_variables(module)) {
    const std::string instance = resource_name(module, variable);
    if (!instance.empty() && !instance.starts_with('$')) names.insert(instance);
    const Instruction& type = module.global(module.value_type(variable));
    if (type.op != spv::OpTypeStruct) continue;
    for (int m = 0; m < std::ssize(type.operands); ++m) names.insert(member_name(module, type.result, m));
  }
}

void bind_uniforms(Module& module, UserProgram& program) {
  const char* const storage_refusal = "storage buffers are not supported; use a uniform block or a texture";
  if (!module.variables(spv::StorageClassStorageBuffer).empty()) fail("{}", storage_refusal);
  turn_push_constants_into_uniforms(module);
  std::vector<ShaderCode::Block>& ranges = program.code.blocks;
  for (const Id variable : block_variables(module)) {
    const Id type = module.value_type(variable);
    Uniform block{.name = resource_name(module, variable)};
    if (module.find(type, spv::DecorationBufferBlock) != nullptr) fail("{}", storage_refusal);
    if (module.global(type).op != spv::OpTypeStruct)
      fail("`{}`: arrays of blocks are not supported", block.name);
    const auto binding = static_cast<std::uint32_t>(ranges.size());
    if (binding == ShaderCode::first_texture_binding)
      fail("a pass may use {} uniform blocks at most", binding);

    const std::uint32_t size = lay_out(module, type, block).size;
    block.offset = ranges.empty() ? 0 : round_up(ranges.back().offset + ranges.back().size, 256);
    mark_used(module, variable, block);
    module.decorate(variable, spv::DecorationDescriptorSet, {0});
    module.decorate(variable, spv::DecorationBinding, {binding});
    // OpenGL would take two stages' blocks of one name for the same block.
    module.names[type] = fmt::format("Uniforms{}", binding);
    ranges.push_back({block.offset, size});
    program.blocks.push_back(std::move(block));
  }
}

}  // namespace assay::spirv::front
