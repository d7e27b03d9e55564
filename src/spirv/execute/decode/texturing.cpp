// Derivatives, and the instructions that read or measure a texture.
#include <algorithm>

#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {
namespace {

/// What may follow the coordinate. Each is empty if absent.
struct ImageOperands {
  Scalars bias, level, gradients, offset, offsets, least_level;
};

ImageOperands image_operands(Context& context, const Instruction& instruction, std::size_t at) {
  ImageOperands operands;
  if (at >= instruction.size()) return operands;
  const std::uint32_t present = instruction[at++];
  const auto read = [&](std::uint32_t bit, Scalars& into) {
    if ((present & bit) == 0) return;
    const Scalars parts = context.scalars(instruction[at++]);
    into.insert(into.end(), parts.begin(), parts.end());
  };
  read(spv::ImageOperandsBiasMask, operands.bias);
  read(spv::ImageOperandsLodMask, operands.level);
  read(spv::ImageOperandsGradMask, operands.gradients);
  read(spv::ImageOperandsGradMask, operands.gradients);
  read(spv::ImageOperandsConstOffsetMask, operands.offset);
  read(spv::ImageOperandsOffsetMask, operands.offset);
  read(spv::ImageOperandsConstOffsetsMask, operands.offsets);
  read(spv::ImageOperandsMinLodMask, operands.least_level);
  if (at != instruction.size()) context.builder.refuse("this kind of operand to a texture instruction");
  return operands;
}

/// Emits operations on the texture that is an instruction's first operand.
class TextureAccess {
 public:
  TextureAccess(Context& context, const Instruction& instruction) : context_(context) {
    const auto slot = context.builder.known(context.scalar(instruction[0]).value);
    if (!slot) context.builder.refuse("a texture that is chosen at run time");
    slot_ = *slot;
  }

  Scalars operator()(Opcode code, const Scalars& operands, std::size_t results,
                     std::uint32_t detail = 0) const {
    Operation operation{.code = code, .immediate = slot_, .detail = detail};
    for (const Scalar& operand : operands) {
      context_.builder.require(operand.is_real());
      operation.operands.push_back(operand.value);
    }
    Scalars made;
    for (const Value value : context_.builder.emit(operation, std::vector(results, Kind::real)))
      made.push_back(context_.wrap(value));
    return made;
  }

 private:
  Context& context_;
  std::uint32_t slot_ = 0;
};

Scalar as_real(Scalar word) { return word.apply(Opcode::from_int); }

std::uint32_t difference_bits(Context& context, const Scalars& values, std::uint32_t how) {
  if (context.module.model != spv::ExecutionModelFragment)
    context.builder.refuse("derivatives outside a fragment shader");
  const auto whole = [&](const Scalar& x) { return context.builder.holds_in_all_lanes(x.value); };
  return std::ranges::all_of(values, whole) ? how : how | Difference::in_region;
}

Scalars sample(Context& context, const Instruction& instruction, bool projected) {
  const TextureAccess texture(context, instruction);
  const Scalars coordinate = context.scalars(instruction[1]);
  const ImageOperands extra = image_operands(context, instruction, 2);
  Scalars operands{coordinate.at(0), coordinate.at(1)};
  if (projected) operands = {operands[0] / coordinate.at(2), operands[1] / coordinate.at(2)};

  Scalar level;
  if (!extra.level.empty()) {
    level = extra.level[0];
  } else if (!extra.gradients.empty()) {
    context.builder.require(extra.gradients.size() == 4);
    level = texture(Opcode::gradient_level, extra.gradients, 1)[0];
  } else {
    const std::uint32_t how = difference_bits(context, operands, Difference::coarse | Difference::any_pair);
    level = texture(Opcode::implicit_level, operands, 1, how)[0];
  }
  if (!extra.bias.empty()) level = level + extra.bias[0];
  if (!extra.least_level.empty()) level = level.apply(Opcode::max, extra.least_level[0]);
  operands.push_back(level);
  if (!extra.offset.empty())
    operands.insert(operands.end(), {as_real(extra.offset.at(0)), as_real(extra.offset.at(1))});
  return texture(Opcode::sample, operands, 4);
}

Scalars fetch(Context& context, const Instruction& instruction) {
  Scalars position = context.scalars(instruction[1]);
  const ImageOperands extra = image_operands(context, instruction, 2);
  for (std::size_t i = 0; i < extra.offset.size(); ++i) position.at(i) = position.at(i) + extra.offset[i];
  const Scalar level = extra.level.empty() ? context.literal(0.0F) : as_real(extra.level[0]);
  return TextureAccess(context, instruction)(Opcode::fetch,
                                             {as_real(position.at(0)), as_real(position.at(1)), level}, 4);
}

Scalars gather(Context& context, const Instruction& instruction) {
  const TextureAccess texture(context, instruction);
  const Scalars uv = context.scalars(instruction[1]);
  const auto channel = context.builder.known(context.scalar(instruction[2]).value);
  context.builder.require(channel && *channel < 4);
  const ImageOperands extra = image_operands(context, instruction, 3);
  const auto around = [&](Scalar x, Scalar y) {
    return texture(Opcode::gather, {uv.at(0), uv.at(1), as_real(x), as_real(y)}, 4, *channel);
  };
  if (!extra.offset.empty()) return around(extra.offset.at(0), extra.offset.at(1));
  if (extra.offsets.empty()) return around(context.literal(0U), context.literal(0U));
  // Each offset gives the first texel of its footprint, which a gather lists last.
  Scalars result;
  for (std::size_t i = 0; i < 8; i += 2)
    result.push_back(around(extra.offsets.at(i), extra.offsets.at(i + 1))[3]);
  return result;
}

Scalars query_level(Context& context, const Instruction& instruction) {
  const TextureAccess texture(context, instruction);
  const Scalars uv = context.scalars(instruction[1]);
  Scalars gradients;
  for (const std::uint32_t axis : {0U, Difference::along_y}) {
    for (const std::size_t i : {0, 1}) {
      gradients.push_back(difference(context, uv.at(i), axis | Difference::coarse | Difference::any_pair));
    }
  }
  const Scalar level = texture(Opcode::gradient_level, gradients, 1)[0];
  return {level.apply(Opcode::clamp, 0.0F, texture(Opcode::level_count, {}, 1)[0] - 1.0F), level};
}

Scalars as_words(Scalars reals) {
  for (Scalar& x : reals) x = x.apply(Opcode::to_int);
  return reals;
}

Scalars derivative(Context& context, const Instruction& instruction, std::uint32_t how) {
  return each_component(context, instruction.words,
                        [&](const Scalars& x) { return difference(context, x[0], how); });
}

Scalars width(Context& context, const Instruction& instruction, std::uint32_t how) {
  return each_component(context, instruction.words, [&](const Scalars& x) {
    return difference(context, x[0], how).apply(Opcode::abs) +
           difference(context, x[0], how | Difference::along_y).apply(Opcode::abs);
  });
}

}  // namespace

Scalar difference(Context& context, Scalar x, std::uint32_t how) {
  context.builder.require(x.is_real());
  context.uses_derivatives = true;
  return context.wrap(context.builder.emit(
      {Opcode::difference, {}, {x.value}, 0, difference_bits(context, {x}, how)}, Kind::real));
}

std::optional<Scalars> decode_texturing(Context& context, const Instruction& instruction) {
  constexpr std::uint32_t plain = Difference::any_pair;
  constexpr std::uint32_t coarse = Difference::coarse | Difference::any_pair;
  switch (instruction.op) {
    case spv::OpDPdx: return derivative(context, instruction, plain);
    case spv::OpDPdxFine: return derivative(context, instruction, 0);
    case spv::OpDPdxCoarse: return derivative(context, instruction, coarse);
    case spv::OpDPdy: return derivative(context, instruction, plain | Difference::along_y);
    case spv::OpDPdyFine: return derivative(context, instruction, Difference::along_y);
    case spv::OpDPdyCoarse: return derivative(context, instruction, coarse | Difference::along_y);
    case spv::OpFwidth: return width(context, instruction, plain);
    case spv::OpFwidthFine: return width(context, instruction, 0);
    case spv::OpFwidthCoarse: return width(context, instruction, coarse);
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod: return sample(context, instruction, false);
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod: return sample(context, instruction, true);
    case spv::OpImageFetch: return fetch(context, instruction);
    case spv::OpImageGather: return gather(context, instruction);
    case spv::OpImageQueryLod: return query_level(context, instruction);
    case spv::OpImageQueryLevels:
      return as_words(TextureAccess(context, instruction)(Opcode::level_count, {}, 1));
    case spv::OpImageQuerySizeLod:
      return as_words(TextureAccess(context, instruction)(Opcode::level_size,
                                                          {as_real(context.scalar(instruction[1]))}, 2));
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageDrefGather: context.builder.refuse("shadow samplers");
    default: return std::nullopt;
  }
}

}  // namespace assay::spirv::decoding
