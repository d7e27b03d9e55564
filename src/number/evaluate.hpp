// Does an Operation on floats, in any number type. Spare operands are ignored.
#pragma once

#include "number/number.hpp"
#include "number/operation.hpp"

namespace assay {

/// For operations from floats to a float.
template <Number F>
[[gnu::noinline]] F evaluate(Operation operation, const F& a, const F& b, const F& c) noexcept {
#define ASSAY_CASE_1(name) \
  case Operation::name: return name(a);
#define ASSAY_CASE_2(name) \
  case Operation::name: return name(a, b);
#define ASSAY_CASE_3(name) \
  case Operation::name: return name(a, b, c);
  switch (operation) {
    ASSAY_UNARY_FUNCTIONS(ASSAY_CASE_1)
    ASSAY_BINARY_FUNCTIONS(ASSAY_CASE_2)
    ASSAY_TERNARY_FUNCTIONS(ASSAY_CASE_3)
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    default: return -a;
  }
#undef ASSAY_CASE_1
#undef ASSAY_CASE_2
#undef ASSAY_CASE_3
}

/// For operations from floats to a boolean.
template <Number F>
ASSAY_INLINE Mask<F> evaluate_test(Operation operation, const F& a, const F& b) {
  switch (operation) {
    case Operation::less: return a < b;
    case Operation::less_equal: return a <= b;
    case Operation::greater: return a > b;
    case Operation::greater_equal: return a >= b;
    case Operation::equal: return a == b;
    case Operation::not_equal: return a != b;
    case Operation::is_nan: return is_nan(a);
    default: return is_inf(a);
  }
}

/// For operations from integers to an integer.
template <class W>
ASSAY_INLINE W evaluate_words(Operation operation, const W& a, const W& b) {
  switch (operation) {
    case Operation::word_add: return a + b;
    case Operation::word_subtract: return a - b;
    case Operation::word_multiply: return a * b;
    case Operation::word_and: return a & b;
    case Operation::word_or: return a | b;
    case Operation::word_xor: return a ^ b;
    case Operation::shift_left: return a << b;
    case Operation::shift_right: return a >> b;
    default: return signed_shift_right(a, b);
  }
}

/// For operations from integers to a boolean.
template <class W>
ASSAY_INLINE auto evaluate_word_test(Operation operation, const W& a, const W& b) {
  return operation == Operation::word_equal  ? a == b
         : operation == Operation::word_less ? a < b
                                             : signed_less(a, b);
}

}  // namespace assay
