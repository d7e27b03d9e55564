// Carries out one operation on cells: its value, its error, its hazards and its step on the tape.
// All of it is out of line, so that a shader over Traced compiles to little more than calls.
#pragma once

#include "number/traced_checks.hpp"

namespace assay::tracing {

/// Ends an operation: hands its operands' hazards on and adds its own, or else writes it on the tape.
class Outcome {
 public:
  ASSAY_INLINE Outcome(Operation operation, SourceLine where, Bits operand_tags)
      : operation_(operation), where_(current->resolve(where)), tag_(operand_tags) {}

  [[nodiscard]] ASSAY_INLINE bool in_shader() const { return where_.file != nullptr; }

  ASSAY_INLINE void raise(Hazard hazard, Flags lanes) {
    if (any(lanes) && in_shader()) mark(hazard, lanes);
  }

  ASSAY_INLINE Bits tag(Bits result, const Cell& a, const Cell& b, const Cell& c) const {
    return current->tape == nullptr ? tag_ : Bits(record(result, a, b, c));
  }

 private:
  [[gnu::noinline]] void mark(Hazard hazard, Flags lanes) {
    if (current->tape == nullptr) {
      const std::uint32_t explains = hazard <= Hazard::undefined ? HazardBits::explained : 0;
      tag_ = tag_ | select(lanes, Bits(current->hazards.bit_of({hazard, where_}) | explains), Bits(0U));
    } else if (current->holds(lanes) && (!hazard_ || hazard < *hazard_)) {
      hazard_ = hazard;
    }
  }

  [[nodiscard, gnu::noinline]] StepId record(Bits result, const Cell& a, const Cell& b, const Cell& c) const {
    const Context& context = *current;
    return context.tape->add({.operation = operation_,
                              .hazard = hazard_,
                              .operands = {context.taped(a), context.taped(b), context.taped(c)},
                              .bits = context.in_lane(result),
                              .where = where_});
  }

  Operation operation_;
  SourceLine where_;
  Bits tag_;
  std::optional<Hazard> hazard_;
};

ASSAY_INLINE Cell as_half(const Cell& cell) {
  const Native rounded = round_to_half(cell.value());
  return {to_bits(rounded), select(finite(rounded), cell.error + (cell.value() - rounded), Native(0.0F)), cell.tag};
}

ASSAY_INLINE Bits as_bits(Flags flags) { return select(flags, Bits(1U), Bits(0U)); }

/// From floats to a float. Spare operands repeat the first.
[[gnu::noinline]] inline Cell apply(Operation operation, const Cell& a, const Cell& b, const Cell& c,
                                    SourceLine where) noexcept {
  Outcome outcome(operation, where, a.tag | b.tag | c.tag);
  const auto finish = [&](const Cell& x, const Cell& y, const Cell& z, bool half) {
    const Estimate full = estimate(operation, x, y, z);
    Cell result{to_bits(full.value), select(finite(full.error), full.error, Native(0.0F)), 0U};
    if (half) result = as_half(result);
    check(operation, {&a, &b, &c}, x, y, {result.value(), result.error},
          [&](Hazard hazard, Flags lanes) { outcome.raise(hazard, lanes); });
    result.tag = outcome.tag(result.bits, a, b, c);
    return result;
  };
  if (current->half && outcome.in_shader()) return finish(as_half(a), as_half(b), as_half(c), true);
  return finish(a, b, c, false);
}

/// `apply` for the four operations that most of a shader is made of, which nearly always have nothing to report.
template <Operation operation, class Result>
[[gnu::noinline]] Result apply_arithmetic(const Cell& a, const Cell& b, SourceLine where) noexcept {
  const Estimate result = estimate_arithmetic(operation, a, b);
  const bool sums = operation == Operation::add || operation == Operation::subtract;
  if (current->plain() && !any(sums ? cancels(a.value(), result) : !finite(result.error))) [[likely]] {
    return Cell{to_bits(result.value), result.error, a.tag | b.tag};
  }
  return apply(operation, a, b, a, where);
}

/// A result that has no error and raises nothing.
ASSAY_INLINE Cell exact_result(Operation operation, Bits result, Bits tag, const Cell& a, const Cell& b,
                               SourceLine where) {
  if (current->tape != nullptr) [[unlikely]] tag = Outcome(operation, where, tag).tag(result, a, b, a);
  return {result, 0.0F, tag};
}

template <Operation operation, class Result>
[[gnu::noinline]] Result apply_test(const Cell& a, const Cell& b, SourceLine where) noexcept {
  const bool half = current->half && current->resolve(where).file != nullptr;
  const Flags result = half ? evaluate_test(operation, round_to_half(a.value()), round_to_half(b.value()))
                            : evaluate_test(operation, a.value(), b.value());
  return exact_result(operation, as_bits(result), a.tag | b.tag, a, b, where);
}

template <Operation operation, class Result>
[[gnu::noinline]] Result apply_words(const Cell& a, const Cell& b, SourceLine where) noexcept {
  if constexpr (info_of(operation).result == ValueType::boolean) {
    return exact_result(operation, as_bits(evaluate_word_test(operation, a.bits, b.bits)), a.tag | b.tag, a, b, where);
  } else {
    return exact_result(operation, evaluate_words(operation, a.bits, b.bits), a.tag | b.tag, a, b, where);
  }
}

/// && and ||. An operand that settles the result hides the other's hazards, as a short circuit would.
template <Operation operation, class Result>
[[gnu::noinline]] Result apply_logic(const Cell& a, const Cell& b) noexcept {
  const bool both = operation == Operation::both;
  const Bits result = both ? a.bits & b.bits : a.bits | b.bits;
  const Flags a_settles = both ? !a.truth() : a.truth();
  const Flags b_settles = both ? !b.truth() : b.truth();
  const Bits tag = select(a_settles, select(b_settles, a.tag & b.tag, a.tag), select(b_settles, b.tag, a.tag | b.tag));
  if (const Context& context = *current; context.tape != nullptr) [[unlikely]] {
    // With a constant on one side there is nothing to show.
    if (context.in_lane(a.tag) == 0 || context.in_lane(b.tag) == 0) return Cell{result, 0.0F, tag};
  }
  return exact_result(operation, result, tag, a, b, {});
}

template <Operation operation, class Result>
[[gnu::noinline]] Result apply_select(const Cell& mask, const Cell& yes, const Cell& no, SourceLine where) noexcept {
  const Flags truth = mask.truth();
  Cell result{select(truth, yes.bits, no.bits), select(truth, yes.error, no.error),
              select(truth, yes.tag, no.tag) | mask.tag};
  if (current->tape != nullptr && current->in_lane(mask.tag) != 0) [[unlikely]] {
    result.tag = Outcome(operation, where, result.tag).tag(result.bits, mask, yes, no);
  }
  return result;
}

/// Between floats and integers.
template <Operation operation, class Result>
[[gnu::noinline]] Result apply_conversion(const Cell& a, SourceLine where) noexcept {
  Outcome outcome(operation, where, a.tag);
  const bool half = current->half && outcome.in_shader();
  Cell result{0U, 0.0F, 0U};
  if constexpr (info_of(operation).result == ValueType::integer) {
    const bool is_signed = operation == Operation::to_int;
    const Native x = half ? round_to_half(a.value()) : a.value();
    result.bits = is_signed ? to_int(x) : to_uint(x);
    outcome.raise(Hazard::undefined, is_signed ? x < -0x1p31F || x >= 0x1p31F : x <= -1.0F || x >= 0x1p32F);
  } else {
    result.bits = to_bits(operation == Operation::from_int ? from_int(a.bits) : from_uint(a.bits));
    if (half) {
      result = as_half(result);
      outcome.raise(Hazard::infinite, is_inf(result.value()));
    }
  }
  result.tag = outcome.tag(result.bits, a, a, a);
  return result;
}

[[gnu::noinline]] inline void give_name(const char* name, int component, ValueType type, const Cell& value,
                                        Flags lanes, SourceLine where) {
  Context& context = *current;
  if (!context.on_name) return;
  context.on_name({.name = name, .component = component, .type = type, .where = context.resolve(where)}, value,
                  lanes);
}

}  // namespace assay::tracing
