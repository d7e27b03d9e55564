// Operators that emit operations, so that the instructions which expand to several read as formulas.
// C++ leaves the order of operands open, which may change the order of the operations but no result.
#pragma once

#include <type_traits>

#include "spirv/execute/decode/builder.hpp"

namespace assay::spirv::decoding {

/// A value and its builder. Words compare and divide as unsigned.
struct Scalar {
  Builder* builder = nullptr;
  Value value = 0;

  /// Another scalar or a literal, in the same builder.
  template <class T>
  [[nodiscard]] Scalar with(const T& other) const {
    if constexpr (std::is_same_v<T, Scalar>) {
      return other;
    } else {
      return {builder, builder->literal(other)};
    }
  }
  [[nodiscard]] bool is_real() const { return builder->kind(value) == Kind::real; }

  /// The primitive, with this as its first operand.
  [[nodiscard]] Scalar apply(Opcode code, const auto&... others) const {
    return {builder, (*builder)(code, value, with(others).value...)};
  }

  Scalar operator+(const auto& b) const { return apply(is_real() ? Opcode::add : Opcode::word_add, b); }
  Scalar operator-(const auto& b) const {
    return apply(is_real() ? Opcode::subtract : Opcode::word_subtract, b);
  }
  Scalar operator*(const auto& b) const {
    return apply(is_real() ? Opcode::multiply : Opcode::word_multiply, b);
  }
  Scalar operator/(const auto& b) const { return apply(is_real() ? Opcode::divide : Opcode::word_divide, b); }
  Scalar operator&(const auto& b) const { return apply(Opcode::word_and, b); }
  Scalar operator|(const auto& b) const { return apply(Opcode::word_or, b); }
  Scalar operator^(const auto& b) const { return apply(Opcode::word_xor, b); }
  Scalar operator<<(const auto& b) const { return apply(Opcode::shift_left, b); }
  Scalar operator>>(const auto& b) const { return apply(Opcode::shift_right, b); }
  Scalar operator<(const auto& b) const { return apply(is_real() ? Opcode::less : Opcode::unsigned_less, b); }
  Scalar operator&&(const Scalar& b) const { return apply(Opcode::both, b); }
  Scalar operator||(const Scalar& b) const { return apply(Opcode::either, b); }
  Scalar operator!() const { return apply(Opcode::opposite); }
  Scalar operator~() const { return with(~0U) - *this; }
  Scalar operator-() const { return is_real() ? apply(Opcode::negate) : with(0U) - *this; }

  [[nodiscard]] Scalar equals(const auto& b) const {
    return apply(is_real() ? Opcode::equal : Opcode::word_equal, b);
  }
  [[nodiscard]] Scalar is_negative() const { return apply(Opcode::signed_less, 0U); }
  /// This mask as the condition of a select.
  [[nodiscard]] Scalar then(const auto& yes, const auto& no) const {
    return {builder, builder->select(value, with(yes).value, with(no).value)};
  }
};

using Scalars = std::vector<Scalar>;

// formulas.cpp: what SPIR-V has as one instruction, and the executor as several.

Scalar signed_abs(Scalar word);
Scalar signed_quotient(Scalar dividend, Scalar divisor);
/// With the sign of the dividend.
Scalar signed_remainder(Scalar dividend, Scalar divisor);
/// With the sign of the divisor.
Scalar signed_modulus(Scalar dividend, Scalar divisor);
/// The upper 32 bits of the product.
Scalar high_product(Scalar a, Scalar b, bool is_signed);
Scalar count_bits(Scalar word);
Scalar reverse_bits(Scalar word);
/// -1 for no bits.
Scalar highest_bit(Scalar word);
Scalar insert_bits(Scalar base, Scalar insert, Scalar offset, Scalar count);
Scalar extract_bits(Scalar base, Scalar offset, Scalar count, bool is_signed);
/// Rounds to nearest even.
Scalar half_from_real(Scalar x);
Scalar real_from_half(Scalar word);
Scalar scale_by_exponent(Scalar x, Scalar exponent);
/// GLSL's frexp: the significand and the exponent.
Scalars split_exponent(Scalar x);

/// A primitive whose operands are the parts of `a` and then those of `b`.
Scalars apply_to_parts(Opcode code, const Scalars& a, const Scalars& b = {});
/// The primitive for vectors of this size. `of_two` is the first of three.
Scalars apply_to_vectors(Opcode of_two, const Scalars& a, const Scalars& b = {});
Scalar dot_product(const Scalars& a, const Scalars& b);
/// Of a square matrix, in columns.
Scalar determinant(const Scalars& matrix);
Scalars inverse(const Scalars& matrix);

}  // namespace assay::spirv::decoding
