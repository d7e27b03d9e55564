// Constants, and the instructions that only rearrange scalars. Most of them emit nothing.
#include <algorithm>

#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {
namespace {

/// The scalars that the literal indices from `first` on lead to.
CellRange part_of(Context& context, Id type_id, const Instruction& instruction, std::size_t first) {
  std::uint32_t offset = 0;
  for (std::size_t i = first; i < instruction.size(); ++i) {
    const Type& type = context.module.type(type_id);
    offset += context.module.offset_of(type, instruction[i]);
    type_id = type.part(instruction[i]);
  }
  return {offset, context.module.type(type_id).size()};
}

Scalars concatenate(Context& context, std::span<const Id> ids) {
  Scalars all;
  for (const Id id : ids) {
    const Scalars parts = context.scalars(id);
    all.insert(all.end(), parts.begin(), parts.end());
  }
  return all;
}

Scalars extract(Context& context, const Instruction& instruction) {
  const Object whole = context.object(instruction[0]);
  const CellRange part = part_of(context, whole.type, instruction, 1);
  context.builder.require(!whole.pointer);
  return {whole.parts.begin() + part.first, whole.parts.begin() + part.first + part.count};
}

Scalars insert(Context& context, const Instruction& instruction) {
  const Scalars parts = context.scalars(instruction[0]);
  Object whole = context.object(instruction[1]);
  const CellRange part = part_of(context, whole.type, instruction, 2);
  context.builder.require(parts.size() == part.count && !whole.pointer);
  std::ranges::copy(parts, whole.parts.begin() + part.first);
  return whole.parts;
}

Scalars shuffle(Context& context, const Instruction& instruction) {
  const Scalars both = concatenate(context, std::array{instruction[0], instruction[1]});
  context.builder.require(!both.empty());
  Scalars result;
  // An index of -1 says that the component does not matter.
  for (std::size_t i = 2; i < instruction.size(); ++i) result.push_back(both[instruction[i] % both.size()]);
  return result;
}

Scalars transpose(Context& context, const Instruction& instruction) {
  const Scalars matrix = context.scalars(instruction[0]);
  const std::size_t rows = context.module.type(instruction.type).count;
  context.builder.require(rows != 0 && matrix.size() % rows == 0);
  const std::size_t columns = matrix.size() / rows;
  Scalars result;
  for (std::size_t i = 0; i < matrix.size(); ++i) result.push_back(matrix[i % columns * rows + i / columns]);
  return result;
}

Scalars insert_dynamic(Context& context, const Instruction& instruction) {
  Scalars vector = context.scalars(instruction[0]);
  for (std::uint32_t i = 0; i < vector.size(); ++i) {
    vector[i] = context.scalar(instruction[2]).equals(i).then(context.scalar(instruction[1]), vector[i]);
  }
  return vector;
}

/// Every scalar of the result from the same bits.
Scalars filled(Context& context, const Instruction& instruction, std::uint32_t bits) {
  Scalars result;
  for (const Kind kind : context.module.type(instruction.type).kinds) {
    const bool undefined = instruction.op == spv::OpUndef;
    result.push_back(context.wrap(undefined ? context.unset(kind, "an undefined value")
                                            : context.builder.constant(kind, bits)));
  }
  return result;
}

}  // namespace

std::optional<Scalars> decode_composite(Context& context, const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpUndef:
    case spv::OpConstantNull:
    case spv::OpConstantFalse:
    case spv::OpSpecConstantFalse: return filled(context, instruction, 0);
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue: return filled(context, instruction, 1);
    case spv::OpConstant:
    case spv::OpSpecConstant: return filled(context, instruction, instruction[0]);
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
    case spv::OpCompositeConstruct: return concatenate(context, instruction.words);
    case spv::OpCopyLogical:
    case spv::OpImage:
    case spv::OpSampledImage: return context.scalars(instruction[0]);
    case spv::OpCompositeExtract: return extract(context, instruction);
    case spv::OpCompositeInsert: return insert(context, instruction);
    case spv::OpVectorShuffle: return shuffle(context, instruction);
    case spv::OpTranspose: return transpose(context, instruction);
    case spv::OpVectorExtractDynamic:
      return Scalars{pick(context.scalar(instruction[1]), context.scalars(instruction[0]))};
    case spv::OpVectorInsertDynamic: return insert_dynamic(context, instruction);
    default: return std::nullopt;
  }
}

}  // namespace assay::spirv::decoding
