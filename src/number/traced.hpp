// Traced as a number type: Native's very bits, with what it takes to explain them. tracing::Context says
// whether it keeps a tape, looks for hazards or rounds to half. Each kernel has its own width of it.
#pragma once

#include "number/traced_types.hpp"

namespace assay {

// Operators and functions.

#define ASSAY_OPERATOR(symbol, T, Literal, Result, apply, name)                            \
  ASSAY_INLINE Result operator symbol(const T& a, const tracing::Located<T, Literal>& b) { \
    return tracing::result_of<Result, tracing::apply<Operation::name>>(                    \
        a, b.value, tracing::Call(Operation::name, b.where));                              \
  }
#define ASSAY_TEST(symbol, name) ASSAY_OPERATOR(symbol, Traced, float, TracedMask, apply_test, name)
#define ASSAY_WORDS(symbol, Result, name) \
  ASSAY_OPERATOR(symbol, TracedWord, std::uint32_t, Result, apply_words, name)
#define ASSAY_ARITHMETIC(symbol, name)                                                                      \
  ASSAY_INLINE Traced operator symbol(const Traced& a, const tracing::Located<Traced, float>& b) {          \
    return tracing::compute<Operation::name>(                                                               \
        [](Native x, Native y, Native) ASSAY_INLINE_LAMBDA { return x symbol y; }, a, b.value, a, b.where); \
  }
#define ASSAY_UNARY(name)                                                                                    \
  ASSAY_INLINE Traced name(const Traced& a, tracing::Caller caller = {}) {                                   \
    return tracing::compute<Operation::name>([](auto x, auto, auto) ASSAY_INLINE_LAMBDA { return name(x); }, \
                                             a, a, a, caller);                                               \
  }
#define ASSAY_BINARY(name)                                                                     \
  ASSAY_INLINE Traced name(const Traced& a, const Traced& b, tracing::Caller caller = {}) {    \
    return tracing::compute<Operation::name>(                                                  \
        [](auto x, auto y, auto) ASSAY_INLINE_LAMBDA { return name(x, y); }, a, b, a, caller); \
  }
#define ASSAY_TERNARY(name)                                                                                  \
  ASSAY_INLINE Traced name(const Traced& a, const Traced& b, const Traced& c, tracing::Caller caller = {}) { \
    return tracing::compute<Operation::name>(                                                                \
        [](auto x, auto y, auto z) ASSAY_INLINE_LAMBDA { return name(x, y, z); }, a, b, c, caller);          \
  }
#define ASSAY_CONVERSION(name, From, To, apply)                                                             \
  ASSAY_INLINE To name(const From& x, tracing::Caller caller = {}) {                                        \
    return tracing::result_of<To, tracing::apply<Operation::name>>(x,                                       \
                                                                   tracing::Call(Operation::name, caller)); \
  }

// Both sides have one type, or the compiler would find the reversed call as good.
ASSAY_INLINE TracedMask operator==(const tracing::Located<Traced, float>& a,
                                   const tracing::Located<Traced, float>& b) {
  return tracing::result_of<TracedMask, tracing::apply_test<Operation::equal>>(
      a.value, b.value, tracing::Call(Operation::equal, b.where));
}
ASSAY_INLINE TracedMask operator==(const tracing::Located<TracedWord, std::uint32_t>& a,
                                   const tracing::Located<TracedWord, std::uint32_t>& b) {
  return tracing::result_of<TracedMask, tracing::apply_words<Operation::word_equal>>(
      a.value, b.value, tracing::Call(Operation::word_equal, b.where));
}

ASSAY_ARITHMETIC(+, add)
ASSAY_ARITHMETIC(-, subtract)
ASSAY_ARITHMETIC(*, multiply)
ASSAY_ARITHMETIC(/, divide)
ASSAY_TEST(<, less)
ASSAY_TEST(<=, less_equal)
ASSAY_TEST(>, greater)
ASSAY_TEST(>=, greater_equal)
ASSAY_TEST(!=, not_equal)
ASSAY_WORDS(+, TracedWord, word_add)
ASSAY_WORDS(-, TracedWord, word_subtract)
ASSAY_WORDS(*, TracedWord, word_multiply)
ASSAY_WORDS(&, TracedWord, word_and)
ASSAY_WORDS(|, TracedWord, word_or)
ASSAY_WORDS(^, TracedWord, word_xor)
ASSAY_WORDS(<<, TracedWord, shift_left)
ASSAY_WORDS(>>, TracedWord, shift_right)
ASSAY_WORDS(<, TracedMask, word_less)
ASSAY_UNARY_FUNCTIONS(ASSAY_UNARY)
ASSAY_BINARY_FUNCTIONS(ASSAY_BINARY)
ASSAY_TERNARY_FUNCTIONS(ASSAY_TERNARY)
ASSAY_CONVERSION(to_int, Traced, TracedWord, apply_to_integer)
ASSAY_CONVERSION(to_uint, Traced, TracedWord, apply_to_integer)
ASSAY_CONVERSION(from_int, TracedWord, Traced, apply_from_integer)
ASSAY_CONVERSION(from_uint, TracedWord, Traced, apply_from_integer)

#undef ASSAY_OPERATOR
#undef ASSAY_ARITHMETIC
#undef ASSAY_TEST
#undef ASSAY_WORDS
#undef ASSAY_UNARY
#undef ASSAY_BINARY
#undef ASSAY_TERNARY
#undef ASSAY_CONVERSION

// Floats.

ASSAY_INLINE Traced operator-(const Traced& x) {
  return tracing::compute<Operation::negate>([](Native a, Native, Native) { return -a; }, x, x, x, {});
}
ASSAY_INLINE TracedMask is_nan(const Traced& x, tracing::Caller caller = {}) {
  return tracing::result_of<TracedMask, tracing::apply_test<Operation::is_nan>>(
      x, x, tracing::Call(Operation::is_nan, caller));
}
ASSAY_INLINE TracedMask is_inf(const Traced& x, tracing::Caller caller = {}) {
  return tracing::result_of<TracedMask, tracing::apply_test<Operation::is_inf>>(
      x, x, tracing::Call(Operation::is_inf, caller));
}
ASSAY_INLINE Traced select(const TracedMask& mask, const Traced& yes, const Traced& no,
                           tracing::Caller caller = {}) {
  return tracing::result_of<Traced, tracing::apply_select>(mask, yes, no,
                                                           tracing::Call(Operation::select, caller));
}
ASSAY_INLINE TracedWord to_bits(const Traced& x) { return static_cast<const tracing::Cell&>(x); }
ASSAY_INLINE Traced from_bits(const TracedWord& bits) { return static_cast<const tracing::Cell&>(bits); }

/// For derivatives. On a tape, another lane's value is an input.
[[gnu::noinline]] inline Traced permute(const Traced& x, const Word<Native>& index) {
  const auto moved = [&](tracing::Bits words) { return gather(tracing::each_lane(words).data(), index); };
  tracing::Cell result{moved(x.bits), from_bits(moved(to_bits(x.error))), moved(x.tag)};
  const tracing::Context& context = *tracing::current;
  if (context.tape != nullptr && context.in_lane(index) != static_cast<std::uint32_t>(context.lane)) {
    result.tag = context.tape->add(
        {.operation = Operation::neighbour, .bits = context.in_lane(result.bits), .where = context.place});
  }
  return result;
}

// Masks.

ASSAY_INLINE TracedMask operator&&(const TracedMask& a, const TracedMask& b) {
  return tracing::result_of<TracedMask, tracing::apply_logic<Operation::both>>(
      a, b, tracing::Call(Operation::both, {}));
}
ASSAY_INLINE TracedMask operator||(const TracedMask& a, const TracedMask& b) {
  return tracing::result_of<TracedMask, tracing::apply_logic<Operation::either>>(
      a, b, tracing::Call(Operation::either, {}));
}
[[gnu::noinline]] inline TracedMask operator!(const TracedMask& a) {
  TracedMask result;
  tracing::give_exact(result, a.bits ^ 1U, a.tag, a, a, {Operation::opposite, {}});
  return result;
}
[[gnu::noinline]] inline TracedMask operator!=(const TracedMask& a, const TracedMask& b) {
  TracedMask result;
  tracing::give_exact(result, a.bits ^ b.bits, a.tag | b.tag, a, b, {Operation::differ, {}});
  return result;
}
ASSAY_INLINE TracedMask operator==(const TracedMask& a, const TracedMask& b) { return !(a != b); }
ASSAY_INLINE bool any(const TracedMask& mask) { return any(mask.truth()); }
ASSAY_INLINE bool all(const TracedMask& mask) { return all(mask.truth()); }

// Words.

ASSAY_INLINE TracedWord operator~(const TracedWord& a) { return a ^ ~0U; }
ASSAY_INLINE TracedWord operator<<(const TracedWord& a, std::same_as<int> auto count) {
  return a << static_cast<std::uint32_t>(count);
}
ASSAY_INLINE TracedWord operator>>(const TracedWord& a, std::same_as<int> auto count) {
  return a >> static_cast<std::uint32_t>(count);
}
ASSAY_INLINE TracedMask operator!=(const TracedWord& a,
                                   const tracing::Located<TracedWord, std::uint32_t>& b) {
  return !(a == b);
}
ASSAY_INLINE TracedMask operator>(const TracedWord& a, const TracedWord& b) { return b < a; }
ASSAY_INLINE TracedMask operator<=(const TracedWord& a, const TracedWord& b) { return !(b < a); }
ASSAY_INLINE TracedMask operator>=(const TracedWord& a, const TracedWord& b) { return !(a < b); }
ASSAY_INLINE TracedMask signed_less(const TracedWord& a, const TracedWord& b) {
  return tracing::result_of<TracedMask, tracing::apply_words<Operation::signed_less>>(
      a, b, tracing::Call(Operation::signed_less, {}));
}
ASSAY_INLINE TracedWord signed_shift_right(const TracedWord& word, const TracedWord& count) {
  return tracing::result_of<TracedWord, tracing::apply_words<Operation::signed_shift_right>>(
      word, count, tracing::Call(Operation::signed_shift_right, {}));
}
ASSAY_INLINE TracedWord select(const TracedMask& mask, const TracedWord& yes, const TracedWord& no,
                               tracing::Caller caller = {}) {
  return tracing::result_of<TracedWord, tracing::apply_select>(mask, yes, no,
                                                               tracing::Call(Operation::word_select, caller));
}

// Names.

ASSAY_INLINE Traced named(const char* name, Traced value, tracing::Caller caller = {}) {
  tracing::give_name(name, -1, ValueType::real, value, tracing::Flags(true), caller);
  return value;
}
ASSAY_INLINE TracedMask named(const char* name, TracedMask value, tracing::Caller caller = {}) {
  tracing::give_name(name, -1, ValueType::boolean, value, tracing::Flags(true), caller);
  return value;
}
template <int N>
ASSAY_INLINE Vec<Traced, N> named(const char* name, Vec<Traced, N> value, tracing::Caller caller = {}) {
  for (int i = 0; i < N; ++i)
    tracing::give_name(name, i, ValueType::real, value[i], tracing::Flags(true), caller);
  return value;
}

}  // namespace assay
