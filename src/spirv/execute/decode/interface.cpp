#include "spirv/execute/decode/interface.hpp"

#include <fmt/core.h>

namespace assay::spirv::decoding {
namespace {

void apply_decorations(const Module& module, Id id, std::uint32_t member, Leaf& leaf) {
  const auto find = [&](spv::Decoration kind) { return module.decoration(id, kind, member); };
  if (const auto builtin = find(spv::DecorationBuiltIn)) leaf.builtin = builtin;
  leaf.location = find(spv::DecorationLocation).value_or(leaf.location);
  leaf.component = find(spv::DecorationComponent).value_or(0);
  if (find(spv::DecorationNoPerspective)) leaf.interpolation = Interpolation::linear;
  if (find(spv::DecorationFlat)) leaf.interpolation = Interpolation::flat;
}

/// `whole` describes the value's first scalar. Returns the next free location.
std::uint32_t append_leaves(const Module& module, Id type_id, Leaf whole, std::vector<Leaf>& leaves) {
  const Type& type = module.type(type_id);
  if (type.count == 0 || type.op == spv::OpTypeVector) {
    for (std::uint32_t i = 0; i < type.size(); ++i) {
      Leaf& leaf = leaves.emplace_back(whole);
      leaf.kind = type.kinds[i];
      leaf.component += i;
      if (type.count != 0) leaf.name += {'.', "xyzw"[i % 4]};
    }
    return whole.location + 1;
  }
  for (std::uint32_t i = 0; i < type.count; ++i) {
    Leaf part = whole;
    if (type.op == spv::OpTypeStruct) {
      part.name += (part.name.empty() ? "" : ".") + module.name(type_id, i);
      apply_decorations(module, type_id, i, part);
    } else {
      part.name += fmt::format("[{}]", i);
    }
    if (module.type(type.part(i)).size() != 0)
      whole.location = append_leaves(module, type.part(i), part, leaves);
  }
  return whole.location;
}

/// The bytes from one column to the next, and from one row to the next.
struct MatrixStrides {
  std::uint64_t column = 0;
  std::uint64_t row = 4;
};

void append_offsets(const Module& module, Id type_id, std::uint64_t offset, MatrixStrides matrix,
                    std::vector<std::uint64_t>& offsets) {
  const Type& type = module.type(type_id);
  if (type.size() == 0) return;
  if (type.count == 0) offsets.push_back(offset);
  for (std::uint32_t i = 0; i < type.count; ++i) {
    std::uint64_t within = 0;
    if (type.op == spv::OpTypeStruct) {
      within = module.decoration(type_id, spv::DecorationOffset, i).value_or(0);
      const auto stride = module.decoration(type_id, spv::DecorationMatrixStride, i);
      const bool by_rows = stride && module.decoration(type_id, spv::DecorationRowMajor, i);
      matrix = by_rows ? MatrixStrides{4, *stride} : MatrixStrides{stride.value_or(0), 4};
    } else if (type.op == spv::OpTypeArray) {
      within = std::uint64_t{i} * module.decoration(type_id, spv::DecorationArrayStride).value_or(0);
    } else {
      within = i * (type.op == spv::OpTypeMatrix ? matrix.column : matrix.row);
    }
    append_offsets(module, type.part(i), offset + within, matrix, offsets);
  }
}

}  // namespace

std::vector<Leaf> leaves_of(const Module& module, const Instruction& variable) {
  Leaf whole{module.name(variable.result)};
  apply_decorations(module, variable.result, Module::whole, whole);
  std::vector<Leaf> leaves;
  append_leaves(module, module.type(variable.type).element, whole, leaves);
  return leaves;
}

std::vector<std::uint64_t> offsets_in_block(const Module& module, Id type) {
  std::vector<std::uint64_t> offsets;
  append_offsets(module, type, 0, {}, offsets);
  return offsets;
}

}  // namespace assay::spirv::decoding
