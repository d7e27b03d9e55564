// Traced as a number type: Native's very bits, with what it takes to explain them. tracing::Context says
// whether it keeps a tape, looks for hazards or rounds to half. Each kernel has its own width of it.
#pragma once

#include <concepts>
#include <utility>

#include "number/traced_operations.hpp"

namespace assay {

struct TracedMask : tracing::Cell {
  TracedMask() = default;
  ASSAY_INLINE TracedMask(std::same_as<Cell> auto const& cell) : Cell(cell) {}
  ASSAY_INLINE explicit TracedMask(bool value) : Cell{value ? 1U : 0U, 0.0F, 0U} {}
};

struct TracedWord : tracing::Cell {
  TracedWord() = default;
  ASSAY_INLINE TracedWord(std::same_as<Cell> auto const& cell) : Cell(cell) {}
  ASSAY_INLINE TracedWord(std::same_as<std::uint32_t> auto word) : Cell{word, 0.0F, 0U} {}
};

struct Traced : tracing::Cell {
  Traced() = default;
  ASSAY_INLINE Traced(std::same_as<Cell> auto const& cell) : Cell(cell) {}
  ASSAY_INLINE Traced(std::same_as<float> auto x) : Cell{to_bits(Native(x)), 0.0F, 0U} {}

  // What the executor of users' shaders calls.

  /// The line of the operations that follow. Without a file they are neither checked nor rounded.
  static void at(const char* file, int line) { tracing::current->place = {file, line}; }
  template <class T>
  static void name(const char* text, int component, const T& value, const TracedMask& live);
  /// The zero that a variable holds until it is assigned.
  static TracedWord unset(const char* text);
};

template <>
struct NumberTraits<Traced> {
  using Word = TracedWord;
  using Mask = TracedMask;
  static constexpr int lanes = assay::lanes<Native>;
  static constexpr bool exact = false;
};

/// Lends the caller's line to the operations inside a vector operator or a built-in.
template <>
struct Site<Traced> {
  ASSAY_INLINE Site(tracing::Caller caller = {}) : lends_(caller.file != nullptr) {
    if (lends_) outer_ = std::exchange(tracing::current->place, caller);
  }
  ASSAY_INLINE ~Site() {
    if (lends_) tracing::current->place = outer_;
  }
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

 private:
  bool lends_;
  SourceLine outer_;
};

namespace tracing {

/// An operator's right operand. Operators cannot have default arguments, but this constructor can.
template <class T, class Literal>
struct Located {
  const T& value;
  SourceLine where;

  ASSAY_INLINE Located(const T& operand, Caller caller = {}) : value(operand), where(caller) {}
  ASSAY_INLINE Located(std::same_as<Literal> auto literal, T&& storage = T(Literal{}), Caller caller = {})
      : value(storage = T(literal)), where(caller) {}
};

template <class T>
inline constexpr ValueType type_of = std::same_as<T, Traced>       ? ValueType::real
                                     : std::same_as<T, TracedWord> ? ValueType::integer
                                                                   : ValueType::boolean;

}  // namespace tracing

template <class T>
void Traced::name(const char* text, int component, const T& value, const TracedMask& live) {
  tracing::give_name(text, component, tracing::type_of<T>, value, live.truth(), {});
}

inline TracedWord Traced::unset(const char* text) {
  tracing::Context& context = *tracing::current;
  const SourceLine where = context.place;
  const std::uint32_t tag =
      context.tape == nullptr
          ? context.hazards.bit_of({Hazard::uninitialized, where, text})
          : context.tape->add(
                {.operation = Operation::unset, .hazard = Hazard::uninitialized, .where = where, .name = text});
  return Cell{0U, 0.0F, tag};
}

// Operators and functions.

#define ASSAY_OPERATOR(symbol, T, Literal, Result, apply, operation)                            \
  ASSAY_INLINE Result operator symbol(const T& a, const tracing::Located<T, Literal>& b) {      \
    return tracing::apply<Operation::operation, Result>(a, b.value, b.where);                   \
  }
#define ASSAY_ARITHMETIC(symbol, name) ASSAY_OPERATOR(symbol, Traced, float, Traced, apply_arithmetic, name)
#define ASSAY_TEST(symbol, name) ASSAY_OPERATOR(symbol, Traced, float, TracedMask, apply_test, name)
#define ASSAY_WORDS(symbol, Result, name) ASSAY_OPERATOR(symbol, TracedWord, std::uint32_t, Result, apply_words, name)
#define ASSAY_UNARY(name)                                                  \
  ASSAY_INLINE Traced name(const Traced& x, tracing::Caller caller = {}) { \
    return tracing::apply(Operation::name, x, x, x, caller);               \
  }
#define ASSAY_BINARY(name)                                                                  \
  ASSAY_INLINE Traced name(const Traced& a, const Traced& b, tracing::Caller caller = {}) { \
    return tracing::apply(Operation::name, a, b, a, caller);                                \
  }
#define ASSAY_TERNARY(name)                                                                                  \
  ASSAY_INLINE Traced name(const Traced& a, const Traced& b, const Traced& c, tracing::Caller caller = {}) { \
    return tracing::apply(Operation::name, a, b, c, caller);                                                 \
  }
#define ASSAY_CONVERSION(name, From, To)                                \
  ASSAY_INLINE To name(const From& x, tracing::Caller caller = {}) {    \
    return tracing::apply_conversion<Operation::name, To>(x, caller);   \
  }

ASSAY_ARITHMETIC(+, add)
ASSAY_ARITHMETIC(-, subtract)
ASSAY_ARITHMETIC(*, multiply)
ASSAY_ARITHMETIC(/, divide)
ASSAY_TEST(<, less)
ASSAY_TEST(<=, less_equal)
ASSAY_TEST(>, greater)
ASSAY_TEST(>=, greater_equal)
ASSAY_TEST(==, equal)
ASSAY_TEST(!=, not_equal)
ASSAY_WORDS(+, TracedWord, word_add)
ASSAY_WORDS(-, TracedWord, word_subtract)
ASSAY_WORDS(*, TracedWord, word_multiply)
ASSAY_WORDS(&, TracedWord, word_and)
ASSAY_WORDS(|, TracedWord, word_or)
ASSAY_WORDS(^, TracedWord, word_xor)
ASSAY_WORDS(<<, TracedWord, shift_left)
ASSAY_WORDS(>>, TracedWord, shift_right)
ASSAY_WORDS(==, TracedMask, word_equal)
ASSAY_WORDS(<, TracedMask, word_less)
ASSAY_UNARY_FUNCTIONS(ASSAY_UNARY)
ASSAY_BINARY_FUNCTIONS(ASSAY_BINARY)
ASSAY_TERNARY_FUNCTIONS(ASSAY_TERNARY)
ASSAY_CONVERSION(to_int, Traced, TracedWord)
ASSAY_CONVERSION(to_uint, Traced, TracedWord)
ASSAY_CONVERSION(from_int, TracedWord, Traced)
ASSAY_CONVERSION(from_uint, TracedWord, Traced)

#undef ASSAY_OPERATOR
#undef ASSAY_ARITHMETIC
#undef ASSAY_TEST
#undef ASSAY_WORDS
#undef ASSAY_UNARY
#undef ASSAY_BINARY
#undef ASSAY_TERNARY
#undef ASSAY_CONVERSION

// Floats.

ASSAY_INLINE Traced operator-(const Traced& x) { return tracing::apply(Operation::negate, x, x, x, {}); }
ASSAY_INLINE TracedMask is_nan(const Traced& x, tracing::Caller caller = {}) {
  return tracing::apply_test<Operation::is_nan, TracedMask>(x, x, caller);
}
ASSAY_INLINE TracedMask is_inf(const Traced& x, tracing::Caller caller = {}) {
  return tracing::apply_test<Operation::is_inf, TracedMask>(x, x, caller);
}
ASSAY_INLINE Traced select(const TracedMask& mask, const Traced& yes, const Traced& no, tracing::Caller caller = {}) {
  return tracing::apply_select<Operation::select, Traced>(mask, yes, no, caller);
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
  return tracing::apply_logic<Operation::both, TracedMask>(a, b);
}
ASSAY_INLINE TracedMask operator||(const TracedMask& a, const TracedMask& b) {
  return tracing::apply_logic<Operation::either, TracedMask>(a, b);
}
[[gnu::noinline]] inline TracedMask operator!(const TracedMask& a) {
  return tracing::exact_result(Operation::opposite, a.bits ^ 1U, a.tag, a, a, {});
}
[[gnu::noinline]] inline TracedMask operator!=(const TracedMask& a, const TracedMask& b) {
  return tracing::exact_result(Operation::differ, a.bits ^ b.bits, a.tag | b.tag, a, b, {});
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
ASSAY_INLINE TracedMask operator!=(const TracedWord& a, const tracing::Located<TracedWord, std::uint32_t>& b) {
  return !(a == b);
}
ASSAY_INLINE TracedMask operator>(const TracedWord& a, const TracedWord& b) { return b < a; }
ASSAY_INLINE TracedMask operator<=(const TracedWord& a, const TracedWord& b) { return !(b < a); }
ASSAY_INLINE TracedMask operator>=(const TracedWord& a, const TracedWord& b) { return !(a < b); }
ASSAY_INLINE TracedMask signed_less(const TracedWord& a, const TracedWord& b) {
  return tracing::apply_words<Operation::signed_less, TracedMask>(a, b, {});
}
ASSAY_INLINE TracedWord signed_shift_right(const TracedWord& word, const TracedWord& count) {
  return tracing::apply_words<Operation::signed_shift_right, TracedWord>(word, count, {});
}
ASSAY_INLINE TracedWord select(const TracedMask& mask, const TracedWord& yes, const TracedWord& no,
                               tracing::Caller caller = {}) {
  return tracing::apply_select<Operation::word_select, TracedWord>(mask, yes, no, caller);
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
  for (int i = 0; i < N; ++i) tracing::give_name(name, i, ValueType::real, value[i], tracing::Flags(true), caller);
  return value;
}

}  // namespace assay
