// The core instructions that compute: arithmetic, comparisons, logic, conversions and matrix products.
#include <algorithm>

#include "number/scalar.hpp"
#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {
namespace {

using Formula = Scalar (*)(const Scalars&);

Scalar at_most(Scalar a, Scalar b) { return a.apply(Opcode::less_equal, b); }
Scalar signed_below(Scalar a, Scalar b) { return a.apply(Opcode::signed_less, b); }

Scalar real_bits(Scalar x) {
  const Scalar bits = x.apply(Opcode::to_bits);
  return x.builder->computed(x.value) ? x.apply(Opcode::is_nan).then(to_bits(canonical_nan), bits) : bits;
}

/// Denormal halves become zero.
Scalar quantize_to_half(Scalar x) {
  return (x.apply(Opcode::abs) < 0x1p-14F).then(x * 0.0F, real_from_half(half_from_real(x)));
}

// x holds one component of each operand.
#define ASSAY_CASE(op, ...) \
  case spv::op: return [](const Scalars& x) { return __VA_ARGS__; }

Formula formula_of(spv::Op op) {
  // clang-format off
  switch (op) {
    case spv::OpSNegate: ASSAY_CASE(OpFNegate, -x.at(0));
    case spv::OpIAdd: ASSAY_CASE(OpFAdd, x.at(0) + x.at(1));
    case spv::OpISub: ASSAY_CASE(OpFSub, x.at(0) - x.at(1));
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
    case spv::OpIMul: ASSAY_CASE(OpFMul, x.at(0) * x.at(1));
    case spv::OpUDiv: ASSAY_CASE(OpFDiv, x.at(0) / x.at(1));
    ASSAY_CASE(OpSDiv, signed_quotient(x.at(0), x.at(1)));
    ASSAY_CASE(OpUMod, x.at(0) - x.at(0) / x.at(1) * x.at(1));
    ASSAY_CASE(OpSRem, signed_remainder(x.at(0), x.at(1)));
    ASSAY_CASE(OpSMod, signed_modulus(x.at(0), x.at(1)));
    ASSAY_CASE(OpFRem, x.at(0).apply(Opcode::fmod, x.at(1)));
    ASSAY_CASE(OpFMod, x.at(0).apply(Opcode::mod, x.at(1)));

    ASSAY_CASE(OpConvertFToS, x.at(0).apply(Opcode::to_int));
    ASSAY_CASE(OpConvertFToU, x.at(0).apply(Opcode::to_uint));
    ASSAY_CASE(OpConvertSToF, x.at(0).apply(Opcode::from_int));
    ASSAY_CASE(OpConvertUToF, x.at(0).apply(Opcode::from_uint));
    ASSAY_CASE(OpQuantizeToF16, quantize_to_half(x.at(0)));

    ASSAY_CASE(OpNot, ~x.at(0));
    ASSAY_CASE(OpBitwiseAnd, x.at(0) & x.at(1));
    ASSAY_CASE(OpBitwiseOr, x.at(0) | x.at(1));
    ASSAY_CASE(OpBitwiseXor, x.at(0) ^ x.at(1));
    ASSAY_CASE(OpShiftLeftLogical, x.at(0) << x.at(1));
    ASSAY_CASE(OpShiftRightLogical, x.at(0) >> x.at(1));
    ASSAY_CASE(OpShiftRightArithmetic, x.at(0).apply(Opcode::signed_shift_right, x.at(1)));
    ASSAY_CASE(OpBitCount, count_bits(x.at(0)));
    ASSAY_CASE(OpBitReverse, reverse_bits(x.at(0)));
    ASSAY_CASE(OpBitFieldInsert, insert_bits(x.at(0), x.at(1), x.at(2), x.at(3)));
    ASSAY_CASE(OpBitFieldSExtract, extract_bits(x.at(0), x.at(1), x.at(2), true));
    ASSAY_CASE(OpBitFieldUExtract, extract_bits(x.at(0), x.at(1), x.at(2), false));

    ASSAY_CASE(OpSelect, x.at(0).then(x.at(1), x.at(2)));
    ASSAY_CASE(OpLogicalNot, !x.at(0));
    ASSAY_CASE(OpLogicalAnd, x.at(0) && x.at(1));
    ASSAY_CASE(OpLogicalOr, x.at(0) || x.at(1));
    ASSAY_CASE(OpLogicalEqual, !x.at(0).apply(Opcode::differ, x.at(1)));
    ASSAY_CASE(OpLogicalNotEqual, x.at(0).apply(Opcode::differ, x.at(1)));
    ASSAY_CASE(OpIsNan, x.at(0).apply(Opcode::is_nan));
    ASSAY_CASE(OpIsInf, x.at(0).apply(Opcode::is_inf));

    case spv::OpIEqual: ASSAY_CASE(OpFOrdEqual, x.at(0).equals(x.at(1)));
    case spv::OpINotEqual: ASSAY_CASE(OpFUnordNotEqual, !x.at(0).equals(x.at(1)));
    case spv::OpULessThan: ASSAY_CASE(OpFOrdLessThan, x.at(0) < x.at(1));
    case spv::OpUGreaterThan: ASSAY_CASE(OpFOrdGreaterThan, x.at(1) < x.at(0));
    case spv::OpULessThanEqual: ASSAY_CASE(OpFUnordLessThanEqual, !(x.at(1) < x.at(0)));
    case spv::OpUGreaterThanEqual: ASSAY_CASE(OpFUnordGreaterThanEqual, !(x.at(0) < x.at(1)));
    ASSAY_CASE(OpFOrdLessThanEqual, at_most(x.at(0), x.at(1)));
    ASSAY_CASE(OpFOrdGreaterThanEqual, at_most(x.at(1), x.at(0)));
    ASSAY_CASE(OpFUnordLessThan, !at_most(x.at(1), x.at(0)));
    ASSAY_CASE(OpFUnordGreaterThan, !at_most(x.at(0), x.at(1)));
    ASSAY_CASE(OpFOrdNotEqual, x.at(0) < x.at(1) || x.at(1) < x.at(0));
    ASSAY_CASE(OpFUnordEqual, !(x.at(0) < x.at(1) || x.at(1) < x.at(0)));
    ASSAY_CASE(OpSLessThan, signed_below(x.at(0), x.at(1)));
    ASSAY_CASE(OpSGreaterThan, signed_below(x.at(1), x.at(0)));
    ASSAY_CASE(OpSLessThanEqual, !signed_below(x.at(1), x.at(0)));
    ASSAY_CASE(OpSGreaterThanEqual, !signed_below(x.at(0), x.at(1)));
    default: return nullptr;
  }
  // clang-format on
}

#undef ASSAY_CASE

/// Both in columns. `inner` is the width of the first and the height of the second.
Scalars matrix_product(const Scalars& left, const Scalars& right, std::size_t inner) {
  Builder& builder = *left.at(0).builder;
  builder.require(inner != 0 && left.size() % inner == 0 && right.size() % inner == 0);
  const std::size_t rows = left.size() / inner;
  Scalars result;
  for (auto column = right.begin(); column != right.end(); column += inner) {
    for (std::size_t row = 0; row < rows; ++row) {
      Scalars across;
      for (std::size_t i = 0; i < inner; ++i) across.push_back(left[i * rows + row]);
      result.push_back(dot_product(across, {column, column + inner}));
    }
  }
  return result;
}

Scalars product(Context& context, const Instruction& instruction) {
  const Object left = context.object(instruction[0]);
  const std::size_t inner = instruction.op == spv::OpOuterProduct ? 1 : context.module.type(left.type).count;
  return matrix_product(left.parts, context.scalars(instruction[1]), inner);
}

/// The instructions that give a struct of the low words and the high words.
Scalars with_upper_half(Context& context, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const spv::Op lower = op == spv::OpIAddCarry    ? spv::OpIAdd
                        : op == spv::OpISubBorrow ? spv::OpISub
                                                  : spv::OpIMul;
  Scalars result = each_component(context, instruction.words, formula_of(lower));
  const Scalars upper = each_component(context, instruction.words, [&](const Scalars& x) {
    if (op == spv::OpIAddCarry) return (x.at(0) + x.at(1) < x.at(0)).then(1U, 0U);
    if (op == spv::OpISubBorrow) return (x.at(0) < x.at(1)).then(1U, 0U);
    return high_product(x.at(0), x.at(1), op == spv::OpSMulExtended);
  });
  result.insert(result.end(), upper.begin(), upper.end());
  return result;
}

Scalars bit_cast(Context& context, const Instruction& instruction) {
  const bool to_real = context.module.type(instruction.type).kinds.at(0) == Kind::real;
  return each_component(context, instruction.words, [&](const Scalars& x) {
    if (x[0].is_real() == to_real) return x[0];
    return to_real ? x[0].apply(Opcode::from_bits) : real_bits(x[0]);
  });
}

Scalar reduce(Context& context, const Instruction& instruction) {
  const bool all = instruction.op == spv::OpAll;
  Scalar result = context.literal(all);
  for (const Scalar& part : context.scalars(instruction[0])) result = all ? result && part : result || part;
  return result;
}

}  // namespace

Scalars each_component(Context& context, std::span<const Id> operands,
                       const std::function<Scalar(const Scalars&)>& formula) {
  std::vector<Scalars> vectors;
  std::size_t size = 0;
  for (const Id operand : operands)
    size = std::max(size, vectors.emplace_back(context.scalars(operand)).size());
  Scalars result;
  for (std::size_t i = 0; i < size; ++i) {
    Scalars components;
    for (const Scalars& vector : vectors) components.push_back(vector.at(vector.size() == 1 ? 0 : i));
    result.push_back(formula(components));
  }
  return result;
}

std::optional<Scalars> decode_arithmetic(Context& context, const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpDot:
    case spv::OpOuterProduct:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return product(context, instruction);
    case spv::OpIAddCarry:
    case spv::OpISubBorrow:
    case spv::OpUMulExtended:
    case spv::OpSMulExtended: return with_upper_half(context, instruction);
    case spv::OpBitcast: return bit_cast(context, instruction);
    case spv::OpAny:
    case spv::OpAll: return Scalars{reduce(context, instruction)};
    default: break;
  }
  const Formula formula = formula_of(instruction.op);
  if (formula == nullptr) return std::nullopt;
  return each_component(context, instruction.words, formula);
}

}  // namespace assay::spirv::decoding
