#include <algorithm>
#include <limits>

#include "spirv/execute/decode/scalar.hpp"

namespace assay::spirv::decoding {
namespace {

/// `count` ones, where 32 is allowed.
Scalar low_bits(Scalar count) { return (count < 32U).then((count.with(1U) << count) - 1U, ~0U); }

std::size_t side_of(const Scalars& matrix) {
  const std::size_t side = matrix.size() == 16 ? 4 : matrix.size() == 9 ? 3 : matrix.size() == 4 ? 2 : 1;
  matrix.at(0).builder->require(side * side == matrix.size());
  return side;
}

Scalar cofactor(const Scalars& matrix, std::size_t column, std::size_t row) {
  const std::size_t side = side_of(matrix);
  Scalars rest;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    if (i / side != column && i % side != row) rest.push_back(matrix[i]);
  }
  const Scalar size = determinant(rest);
  return (column + row) % 2 == 0 ? size : -size;
}

}  // namespace

Scalar signed_abs(Scalar word) { return word.is_negative().then(-word, word); }

Scalar signed_quotient(Scalar dividend, Scalar divisor) {
  const Scalar size = signed_abs(dividend) / signed_abs(divisor);
  return dividend.is_negative().apply(Opcode::differ, divisor.is_negative()).then(-size, size);
}

Scalar signed_remainder(Scalar dividend, Scalar divisor) {
  return dividend - signed_quotient(dividend, divisor) * divisor;
}

Scalar signed_modulus(Scalar dividend, Scalar divisor) {
  const Scalar rest = signed_remainder(dividend, divisor);
  const Scalar wrong_sign = rest.is_negative().apply(Opcode::differ, divisor.is_negative());
  return (wrong_sign && !rest.equals(0U)).then(rest + divisor, rest);
}

Scalar high_product(Scalar a, Scalar b, bool is_signed) {
  const Scalar first = (a >> 16U) * (b & 0xffffU) + (((a & 0xffffU) * (b & 0xffffU)) >> 16U);
  const Scalar second = (a & 0xffffU) * (b >> 16U) + (first & 0xffffU);
  const Scalar high = (a >> 16U) * (b >> 16U) + (first >> 16U) + (second >> 16U);
  return is_signed ? high - a.is_negative().then(b, 0U) - b.is_negative().then(a, 0U) : high;
}

Scalar count_bits(Scalar word) {
  const Scalar pairs = word - ((word >> 1U) & 0x55555555U);
  const Scalar nibbles = (pairs & 0x33333333U) + ((pairs >> 2U) & 0x33333333U);
  return (((nibbles + (nibbles >> 4U)) & 0x0f0f0f0fU) * 0x01010101U) >> 24U;
}

Scalar reverse_bits(Scalar word) {
  std::uint32_t lower = ~0U;
  for (std::uint32_t width = 16; width > 0; width /= 2) {
    lower ^= lower << width;
    word = ((word & lower) << width) | ((word >> width) & lower);
  }
  return word;
}

Scalar highest_bit(Scalar word) {
  for (std::uint32_t width = 1; width < 32; width *= 2) word = word | (word >> width);
  return count_bits(word) - 1U;
}

Scalar insert_bits(Scalar base, Scalar insert, Scalar offset, Scalar count) {
  const Scalar field = low_bits(count) << offset;
  return (base & ~field) | ((insert << offset) & field);
}

Scalar extract_bits(Scalar base, Scalar offset, Scalar count, bool is_signed) {
  const Scalar field = (base >> offset) & low_bits(count);
  if (!is_signed) return field;
  return (field << -count).apply(Opcode::signed_shift_right, -count);
}

Scalar half_from_real(Scalar x) {
  const Scalar size = x.apply(Opcode::abs);
  const Scalar bits = size.apply(Opcode::to_bits);
  const Scalar normal = (bits - (0x38000000U - 0xfffU) + ((bits >> 13U) & 1U)) >> 13U;
  const Scalar denormal =
      (size.apply(Opcode::min, 1.0F) * 0x1p24F).apply(Opcode::round_even).apply(Opcode::to_int);
  const Scalar half = (size < 0x1p-14F).then(denormal, (size < 65520.0F).then(normal, 0x7c00U));
  return x.apply(Opcode::is_nan).then(0x7e00U, half | ((x.apply(Opcode::to_bits) >> 16U) & 0x8000U));
}

Scalar real_from_half(Scalar word) {
  const Scalar half = word & 0x7fffU;
  const Scalar bits = (half << 13U) + (half < 0x7c00U).then(0x38000000U, 0x70000000U);
  const Scalar size =
      (half < 0x400U).then(half.apply(Opcode::from_int) * 0x1p-24F, bits.apply(Opcode::from_bits));
  return (word & 0x8000U).equals(0U).then(size, -size);
}

Scalar scale_by_exponent(Scalar x, Scalar exponent) {
  const Scalar biased =
      exponent.apply(Opcode::from_int).apply(Opcode::clamp, -252.0F, 254.0F).apply(Opcode::to_int) + 254U;
  const Scalar half = biased >> 1U;
  return x * (half << 23U).apply(Opcode::from_bits) * ((biased - half) << 23U).apply(Opcode::from_bits);
}

Scalars split_exponent(Scalar x) {
  const Scalar tiny = x.apply(Opcode::abs) < 0x1p-126F;
  const Scalar bits = (x * tiny.then(0x1p24F, 1.0F)).apply(Opcode::to_bits);
  const Scalar exponent = ((bits >> 23U) & 0xffU) - tiny.then(150U, 126U);
  const Scalar ordinary = !x.equals(0.0F) && x.apply(Opcode::abs) < std::numeric_limits<float>::infinity();
  return {ordinary.then(((bits & 0x807fffffU) | 0x3f000000U).apply(Opcode::from_bits), x),
          ordinary.then(exponent, 0U)};
}

Scalars apply_to_parts(Opcode code, const Scalars& a, const Scalars& b) {
  Builder& builder = *a.at(0).builder;
  Values operands;
  for (const Scalars* vector : {&a, &b}) {
    for (const Scalar& component : *vector) operands.push_back(component.value);
  }
  Scalars results;
  for (const Value value : builder.apply(code, operands)) results.push_back({&builder, value});
  return results;
}

Scalars apply_to_vectors(Opcode of_two, const Scalars& a, const Scalars& b) {
  a.at(0).builder->require(a.size() >= 2 && a.size() <= 4);
  return apply_to_parts(static_cast<Opcode>(static_cast<std::size_t>(of_two) + a.size() - 2), a, b);
}

Scalar dot_product(const Scalars& a, const Scalars& b) {
  if (a.size() == 1) return a[0] * b.at(0);
  const bool same = std::equal(a.begin(), a.end(), b.begin(), b.end(),
                               [](const Scalar& x, const Scalar& y) { return x.value == y.value; });
  return (same ? apply_to_vectors(Opcode::square2, a) : apply_to_vectors(Opcode::dot2, a, b))[0];
}

Scalar determinant(const Scalars& matrix) {
  const std::size_t side = side_of(matrix);
  if (side == 1) return matrix[0];
  Scalar sum = matrix[0] * cofactor(matrix, 0, 0);
  for (std::size_t row = 1; row < side; ++row) sum = sum + matrix[row] * cofactor(matrix, 0, row);
  return sum;
}

Scalars inverse(const Scalars& matrix) {
  const std::size_t side = side_of(matrix);
  const Scalar scale = matrix[0].with(1.0F) / determinant(matrix);
  Scalars result;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    result.push_back(cofactor(matrix, i % side, i / side) * scale);
  return result;
}

}  // namespace assay::spirv::decoding
