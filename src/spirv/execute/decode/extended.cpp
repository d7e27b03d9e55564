// The instructions of GLSL.std.450.
#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "number/scalar.hpp"
#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {
namespace {

/// GLSL leaves min and max of NaN open, so they are the same as the N forms.
constexpr std::pair<GLSLstd450, Opcode> direct_instructions[] = {
    {GLSLstd450Round, Opcode::round_even},
    {GLSLstd450RoundEven, Opcode::round_even},
    {GLSLstd450Trunc, Opcode::trunc},
    {GLSLstd450FAbs, Opcode::abs},
    {GLSLstd450FSign, Opcode::sign},
    {GLSLstd450Floor, Opcode::floor},
    {GLSLstd450Ceil, Opcode::ceil},
    {GLSLstd450Fract, Opcode::fract},
    {GLSLstd450Sin, Opcode::sin},
    {GLSLstd450Cos, Opcode::cos},
    {GLSLstd450Tan, Opcode::tan},
    {GLSLstd450Asin, Opcode::asin},
    {GLSLstd450Acos, Opcode::acos},
    {GLSLstd450Atan, Opcode::atan},
    {GLSLstd450Sinh, Opcode::sinh},
    {GLSLstd450Cosh, Opcode::cosh},
    {GLSLstd450Tanh, Opcode::tanh},
    {GLSLstd450Asinh, Opcode::asinh},
    {GLSLstd450Acosh, Opcode::acosh},
    {GLSLstd450Atanh, Opcode::atanh},
    {GLSLstd450Atan2, Opcode::atan2},
    {GLSLstd450Pow, Opcode::pow},
    {GLSLstd450Exp, Opcode::exp},
    {GLSLstd450Log, Opcode::log},
    {GLSLstd450Exp2, Opcode::exp2},
    {GLSLstd450Log2, Opcode::log2},
    {GLSLstd450Sqrt, Opcode::sqrt},
    {GLSLstd450InverseSqrt, Opcode::inversesqrt},
    {GLSLstd450FMin, Opcode::min},
    {GLSLstd450NMin, Opcode::min},
    {GLSLstd450FMax, Opcode::max},
    {GLSLstd450NMax, Opcode::max},
    {GLSLstd450FMix, Opcode::mix},
    {GLSLstd450Step, Opcode::step},
    {GLSLstd450SmoothStep, Opcode::smoothstep},
    {GLSLstd450Fma, Opcode::fma},
};

Scalar word_min(Scalar a, Scalar b, Opcode less) { return b.apply(less, a).then(b, a); }
Scalar word_max(Scalar a, Scalar b, Opcode less) { return a.apply(less, b).then(b, a); }

Scalar clamp_real(Scalar x, Scalar low, Scalar high) {
  const bool unit =
      x.builder->known(low.value) == to_bits(0.0F) && x.builder->known(high.value) == to_bits(1.0F);
  return unit ? x.apply(Opcode::saturate) : x.apply(Opcode::clamp, low, high);
}

/// Of an instruction that treats each component alike.
Scalar extended_component(GLSLstd450 which, const Scalars& x) {
  for (const auto& [instruction, code] : direct_instructions) {
    if (instruction == which) return apply_to_parts(code, x)[0];
  }
  const bool is_signed = which == GLSLstd450SMin || which == GLSLstd450SMax || which == GLSLstd450SClamp;
  const Opcode less = is_signed ? Opcode::signed_less : Opcode::unsigned_less;
  switch (which) {
    case GLSLstd450SAbs: return signed_abs(x[0]);
    case GLSLstd450SSign: return x[0].is_negative().then(~0U, x[0].equals(0U).then(0U, 1U));
    case GLSLstd450Radians: return x[0] * 0.0174532925F;
    case GLSLstd450Degrees: return x[0] * 57.2957795F;
    case GLSLstd450SMin:
    case GLSLstd450UMin: return word_min(x[0], x.at(1), less);
    case GLSLstd450SMax:
    case GLSLstd450UMax: return word_max(x[0], x.at(1), less);
    case GLSLstd450SClamp:
    case GLSLstd450UClamp: return word_min(word_max(x[0], x.at(1), less), x.at(2), less);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return clamp_real(x[0], x.at(1), x.at(2));
    case GLSLstd450Ldexp: return scale_by_exponent(x[0], x.at(1));
    case GLSLstd450FindILsb: return highest_bit(x[0] & -x[0]);
    case GLSLstd450FindSMsb: return highest_bit(x[0].is_negative().then(~x[0], x[0]));
    case GLSLstd450FindUMsb: return highest_bit(x[0]);
    default: x[0].builder->refuse(fmt::format("instruction {} of GLSL.std.450", static_cast<int>(which)));
  }
}

Scalar length_of(const Scalars& v) {
  return v.size() == 1 ? v[0].apply(Opcode::abs) : apply_to_vectors(Opcode::length2, v)[0];
}

Scalars refract(const Scalars& incident, const Scalars& normal, Scalar eta) {
  const Scalar cosine = dot_product(normal, incident);
  const Scalar k = eta.with(1.0F) - eta * eta * (eta.with(1.0F) - cosine * cosine);
  const Scalar along = eta * cosine + k.apply(Opcode::max, 0.0F).apply(Opcode::sqrt);
  Scalars result;
  for (std::size_t i = 0; i < incident.size(); ++i) {
    result.push_back((k < 0.0F).then(0.0F, eta * incident[i] - along * normal.at(i)));
  }
  return result;
}

Scalars face_forward(Scalars normal, const Scalars& incident, const Scalars& reference) {
  const Scalar facing = dot_product(reference, incident) < 0.0F;
  for (Scalar& part : normal) part = facing.then(part, -part);
  return normal;
}

enum class Packing : std::uint8_t { unorm, snorm, half };

Scalars pack(const Scalars& vector, Packing packing) {
  const auto bits = static_cast<std::uint32_t>(vector.size() == 4 ? 8 : 16);
  const std::uint32_t ones = (1U << bits) - 1;
  const auto scale = static_cast<float>(packing == Packing::snorm ? ones >> 1 : ones);
  Scalar word = vector.at(0).with(0U);
  for (std::uint32_t i = 0; i < vector.size(); ++i) {
    Scalar field = vector[i];
    if (packing == Packing::half) {
      field = half_from_real(field);
    } else {
      field = field.apply(Opcode::clamp, packing == Packing::snorm ? -1.0F : 0.0F, 1.0F) * scale;
      field = field.apply(Opcode::round_even).apply(Opcode::to_int) & ones;
    }
    word = word + (field << (i * bits));
  }
  return {word};
}

Scalars unpack(Scalar word, std::uint32_t bits, Packing packing) {
  const std::uint32_t ones = (1U << bits) - 1;
  Scalars result;
  for (std::uint32_t shift = 0; shift < 32; shift += bits) {
    const Scalar field = extract_bits(word, word.with(shift), word.with(bits), packing == Packing::snorm);
    if (packing == Packing::half) {
      result.push_back(real_from_half(field));
    } else {
      const auto scale = static_cast<float>(packing == Packing::snorm ? ones >> 1 : ones);
      result.push_back((field.apply(Opcode::from_int) / scale).apply(Opcode::max, -1.0F));
    }
  }
  return result;
}

/// modf and frexp. The second result goes through a pointer, or follows the first in a struct.
Scalars split_in_two(Context& context, const Instruction& instruction, bool exponent) {
  Scalars first;
  Scalars second;
  for (const Scalar& x : context.scalars(instruction[2])) {
    const Scalar whole = x.apply(Opcode::trunc);
    const Scalars parts =
        exponent ? split_exponent(x) : Scalars{x.apply(Opcode::is_inf).then(0.0F, x - whole), whole};
    first.push_back(parts[0]);
    second.push_back(parts[1]);
  }
  if (instruction.size() > 3) {
    context.store(instruction[3], second);
  } else {
    first.insert(first.end(), second.begin(), second.end());
  }
  return first;
}

/// Follows the input's slope across the quad, which is exact where it is linear in the image.
Scalars interpolate_at_offset(Context& context, Id input, const Scalars& offset) {
  Scalars result = context.load(input);
  for (Scalar& x : result) {
    x = x + difference(context, x, 0) * offset.at(0) +
        difference(context, x, Difference::along_y) * offset.at(1);
  }
  return result;
}

}  // namespace

Scalars decode_extended(Context& context, const Instruction& instruction) {
  const auto operand = [&](std::size_t index) { return context.scalars(instruction[2 + index]); };
  const auto which = static_cast<GLSLstd450>(std::min<std::uint32_t>(instruction[1], GLSLstd450Count));
  const std::span<const Id> operands = std::span(instruction.words).subspan(2);
  switch (which) {
    case GLSLstd450Determinant: return {determinant(operand(0))};
    case GLSLstd450MatrixInverse: return inverse(operand(0));
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: return split_in_two(context, instruction, false);
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return split_in_two(context, instruction, true);
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450PackUnorm2x16: return pack(operand(0), Packing::unorm);
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackSnorm2x16: return pack(operand(0), Packing::snorm);
    case GLSLstd450PackHalf2x16: return pack(operand(0), Packing::half);
    case GLSLstd450UnpackUnorm4x8: return unpack(operand(0).at(0), 8, Packing::unorm);
    case GLSLstd450UnpackUnorm2x16: return unpack(operand(0).at(0), 16, Packing::unorm);
    case GLSLstd450UnpackSnorm4x8: return unpack(operand(0).at(0), 8, Packing::snorm);
    case GLSLstd450UnpackSnorm2x16: return unpack(operand(0).at(0), 16, Packing::snorm);
    case GLSLstd450UnpackHalf2x16: return unpack(operand(0).at(0), 16, Packing::half);
    case GLSLstd450Length: return {length_of(operand(0))};
    case GLSLstd450Distance:
      return {
          length_of(each_component(context, operands, [](const Scalars& x) { return x.at(0) - x.at(1); }))};
    case GLSLstd450Cross: return apply_to_parts(Opcode::cross, operand(0), operand(1));
    case GLSLstd450Normalize: {
      const Scalars v = operand(0);
      return v.size() == 1 ? Scalars{v[0] / length_of(v)} : apply_to_vectors(Opcode::normalize2, v);
    }
    case GLSLstd450Reflect: {
      const Scalars incident = operand(0);
      const Scalars normal = operand(1);
      if (incident.size() != 1) return apply_to_vectors(Opcode::reflect2, incident, normal);
      return {incident[0] - normal.at(0) * (dot_product(normal, incident) * 2.0F)};
    }
    case GLSLstd450Refract: return refract(operand(0), operand(1), operand(2).at(0));
    case GLSLstd450FaceForward: return face_forward(operand(0), operand(1), operand(2));
    // A pixel has one sample, at its centre.
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample: return context.load(instruction[2]);
    case GLSLstd450InterpolateAtOffset: return interpolate_at_offset(context, instruction[2], operand(1));
    default:
      return each_component(context, operands,
                            [&](const Scalars& x) { return extended_component(which, x); });
  }
}

}  // namespace assay::spirv::decoding
