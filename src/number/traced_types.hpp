// The three types of Traced, and how their operations learn the shader's line.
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
  static bool wants_names() { return tracing::current->on_name != nullptr; }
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

/// A vector operator's operand by reference, since these are large.
template <int N>
struct Operand<Traced, N> {
  struct {
    std::array<const Traced*, N> parts;
    ASSAY_INLINE const Traced& operator[](int i) const { return *parts[i]; }
  } value;

  ASSAY_INLINE Operand(const Vec<Traced, N>& vector, Site<Traced> /*caller*/ = {}) {
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) value.parts[i] = &vector[i];
  }
  ASSAY_INLINE Operand(std::same_as<Traced> auto const& scalar, Site<Traced> /*caller*/ = {}) {
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) value.parts[i] = &scalar;
  }
  ASSAY_INLINE Operand(std::same_as<float> auto scalar, Traced&& storage = 0.0F, Site<Traced> /*caller*/ = {})
      : Operand(storage = scalar) {}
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

/// `Function` is the operation on Native.
template <Operation operation, class Function>
ASSAY_INLINE Traced compute(Function /*function*/, const Cell& a, const Cell& b, const Cell& c,
                            SourceLine where) {
  constexpr bool transcendental = (operation >= Operation::exp && operation <= Operation::atanh) ||
                                  operation == Operation::pow || operation == Operation::atan2;
  if constexpr (transcendental) {
    return result_of<Traced, apply>(a, b, c, Call(operation, where));
  } else {
    return result_of<Traced, apply_cheap<operation, Function>>(a, b, c, Call(operation, where));
  }
}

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
  const std::uint32_t tag = context.tape == nullptr
                                ? context.hazards.bit_of({Hazard::uninitialized, where, text})
                                : context.tape->add({.operation = Operation::unset,
                                                     .hazard = Hazard::uninitialized,
                                                     .where = where,
                                                     .name = text});
  return Cell{0U, 0.0F, tag};
}

}  // namespace assay
