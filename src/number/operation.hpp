// The operations of shader maths as data, so that a recorded one can be shown and done again.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace assay {

/// How 32 bits are read. A boolean is 0 or 1.
enum class ValueType : std::uint8_t { real, integer, boolean };

// Functions from floats to a float, which every number type has under these names.
// clang-format off
#define ASSAY_UNARY_FUNCTIONS(X)                                                                      \
  X(abs) X(sign) X(floor) X(ceil) X(trunc) X(round_even) X(fract) X(saturate) X(sqrt) X(inversesqrt) \
  X(exp) X(exp2) X(log) X(log2) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan)                         \
  X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)
#define ASSAY_BINARY_FUNCTIONS(X) X(min) X(max) X(step) X(mod) X(fmod) X(pow) X(atan2)
#define ASSAY_TERNARY_FUNCTIONS(X) X(fma) X(clamp) X(mix) X(smoothstep)

// Everything else: name, spelling, number of operands, their type, and the result's.
#define ASSAY_TAPED_OPERATIONS(X)                                                                       \
  X(add, "+", 2, real, real) X(subtract, "-", 2, real, real) X(multiply, "*", 2, real, real)            \
  X(divide, "/", 2, real, real) X(negate, "-", 1, real, real)                                           \
  X(less, "<", 2, real, boolean) X(less_equal, "<=", 2, real, boolean) X(equal, "==", 2, real, boolean) \
  X(greater, ">", 2, real, boolean) X(greater_equal, ">=", 2, real, boolean)                            \
  X(not_equal, "!=", 2, real, boolean)                                                                  \
  X(is_nan, "isnan", 1, real, boolean) X(is_inf, "isinf", 1, real, boolean)                             \
  X(to_int, "int", 1, real, integer) X(to_uint, "uint", 1, real, integer)                               \
  X(from_int, "float", 1, integer, real) X(from_uint, "float", 1, integer, real)                        \
  X(word_add, "+", 2, integer, integer) X(word_subtract, "-", 2, integer, integer)                      \
  X(word_multiply, "*", 2, integer, integer) X(word_and, "&", 2, integer, integer)                      \
  X(word_or, "|", 2, integer, integer) X(word_xor, "^", 2, integer, integer)                            \
  X(shift_left, "<<", 2, integer, integer) X(shift_right, ">>", 2, integer, integer)                    \
  X(signed_shift_right, ">>", 2, integer, integer) X(word_divide, "/", 2, integer, integer)               \
  X(word_equal, "==", 2, integer, boolean) X(word_less, "<", 2, integer, boolean)                       \
  X(signed_less, "<", 2, integer, boolean)                                                              \
  X(both, "&&", 2, boolean, boolean) X(either, "||", 2, boolean, boolean)                               \
  X(differ, "!=", 2, boolean, boolean) X(opposite, "!", 1, boolean, boolean)                            \
  X(select, "select", 3, real, real) X(word_select, "select", 3, integer, integer)                      \
  X(input, "input", 0, real, real) X(unset, "unset", 0, integer, integer)                               \
  X(neighbour, "neighbour", 0, real, real) X(fetch, "texture", 2, real, real)
// clang-format on

#define ASSAY_ENUMERATOR(name, ...) name,
enum class Operation : std::uint8_t {
  ASSAY_UNARY_FUNCTIONS(ASSAY_ENUMERATOR) ASSAY_BINARY_FUNCTIONS(ASSAY_ENUMERATOR)
      ASSAY_TERNARY_FUNCTIONS(ASSAY_ENUMERATOR) ASSAY_TAPED_OPERATIONS(ASSAY_ENUMERATOR)
};
#undef ASSAY_ENUMERATOR

struct OperationInfo {
  std::string_view spelling;
  int arity;
  /// A select's first operand is a boolean all the same.
  ValueType operands;
  ValueType result;

  [[nodiscard]] constexpr bool is_symbol() const { return spelling[0] < 'a' || spelling[0] > 'z'; }
};

#define ASSAY_INFO(name, spelling, arity, operands, result) \
  OperationInfo{spelling, arity, ValueType::operands, ValueType::result},
#define ASSAY_INFO_1(name) ASSAY_INFO(name, #name, 1, real, real)
#define ASSAY_INFO_2(name) ASSAY_INFO(name, #name, 2, real, real)
#define ASSAY_INFO_3(name) ASSAY_INFO(name, #name, 3, real, real)
inline constexpr std::array operation_table = {ASSAY_UNARY_FUNCTIONS(ASSAY_INFO_1) ASSAY_BINARY_FUNCTIONS(
    ASSAY_INFO_2) ASSAY_TERNARY_FUNCTIONS(ASSAY_INFO_3) ASSAY_TAPED_OPERATIONS(ASSAY_INFO)};
#undef ASSAY_INFO
#undef ASSAY_INFO_1
#undef ASSAY_INFO_2
#undef ASSAY_INFO_3

constexpr const OperationInfo& info_of(Operation operation) {
  return operation_table[static_cast<std::size_t>(operation)];
}
constexpr bool is_select(Operation operation) {
  return operation == Operation::select || operation == Operation::word_select;
}

}  // namespace assay
