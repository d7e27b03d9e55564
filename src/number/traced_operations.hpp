// Carries out one operation on cells: its value, its error, its hazards and its step on the tape.
// All of it is out of line, so that a shader over Traced compiles to little more than calls. Each function
// writes its first parameter, and leaves anything unusual to a tail call, so it needs no stack frame.
#pragma once

#include "number/traced_checks.hpp"

namespace assay::tracing {

/// An operation and where it was written, in two registers.
struct Call {
  const char* file;
  int line;
  Operation operation;

  ASSAY_INLINE Call(Operation what, SourceLine where) : file(where.file), line(where.line), operation(what) {}
  /// Without a file if the operation is not the shader's own.
  [[nodiscard]] ASSAY_INLINE SourceLine place() const { return current->resolve({file, line}); }
};

/// Makes the result's tag that of a new step on the tape.
[[gnu::noinline]] inline void record(Cell& out, const Cell& a, const Cell& b, const Cell& c,
                                     Call call) noexcept {
  const Context& context = *current;
  out.tag = context.tape->add({.operation = call.operation,
                               .operands = {context.taped(a), context.taped(b), context.taped(c)},
                               .bits = context.in_lane(out.bits),
                               .where = call.place()});
}

/// The same for a select, && or ||. One that a constant decides already has the right tag, and is no step.
[[gnu::noinline]] inline void record_choice(Cell& out, const Cell& a, const Cell& b, const Cell& c,
                                            Call call) noexcept {
  if (current->in_lane(a.tag) != 0 && (is_select(call.operation) || current->in_lane(b.tag) != 0))
    record(out, a, b, c, call);
}

/// Adds a hazard to a result, which is on the tape by now if there is one.
[[gnu::noinline]] inline void raise(Cell& out, Hazard hazard, Flags lanes, SourceLine where) noexcept {
  Context& context = *current;
  if (where.file == nullptr) return;
  if (context.tape == nullptr) {
    const std::uint32_t explains = hazard <= Hazard::undefined ? HazardBits::explained : 0;
    out.tag = out.tag | select(lanes, Bits(context.hazards.bit_of({hazard, where}) | explains), Bits(0U));
  } else if (context.holds(lanes)) {
    std::optional<Hazard>& noted = context.tape->steps[context.in_lane(out.tag)].hazard;
    noted = std::min(noted.value_or(hazard), hazard);
  }
}

ASSAY_INLINE Cell as_half(const Cell& cell) {
  const Native rounded = round_to_half(cell.value());
  return {to_bits(rounded), select(finite(rounded), cell.error + (cell.value() - rounded), Native(0.0F)),
          cell.tag};
}

ASSAY_INLINE Bits as_bits(Flags flags) { return select(flags, Bits(1U), Bits(0U)); }

/// From floats to a float. Spare operands repeat the first.
[[gnu::noinline]] inline void apply(Cell& out, const Cell& a, const Cell& b, const Cell& c,
                                    Call call) noexcept {
  const SourceLine where = call.place();
  const bool half = current->half && where.file != nullptr;
  const Cell x = half ? as_half(a) : a;
  const Cell y = half ? as_half(b) : b;
  const Cell z = half ? as_half(c) : c;
  const Native value = evaluate(call.operation, x.value(), y.value(), z.value());
  const Native error = error_of(call.operation, value, x, y, z);
  out = {to_bits(value), select(finite(error), error, Native(0.0F)), a.tag | b.tag | c.tag};
  if (half) out = as_half(out);
  if (current->tape != nullptr) record(out, a, b, c, call);

  const auto raise_any = [&](Hazard hazard, Flags lanes) ASSAY_INLINE_LAMBDA {
    if (any(lanes)) raise(out, hazard, lanes, where);
  };
  const Flags undefined = is_undefined(call.operation, x.value(), y.value(), z.value());
  raise_any(Hazard::undefined, undefined);
  if (const auto [hazard, lanes] = doubt_about(call.operation, out.value(), out.error, x, y, half);
      any(lanes)) {
    raise_any(hazard, lanes && finite(out.value()));
  }
  if (all(finite(out.value()))) return;
  // A constant has no tag, so the operation that first uses a bad one takes the blame.
  Flags took_nan = undefined;
  Flags took_infinity = undefined;
  for (const Cell* operand : {&a, &b, &c}) {
    took_nan = took_nan || (is_nan(operand->value()) && operand->tag != 0U);
    took_infinity = took_infinity || (!finite(operand->value()) && operand->tag != 0U);
  }
  raise_any(Hazard::nan, is_nan(out.value()) && !took_nan);
  raise_any(Hazard::infinite, is_inf(out.value()) && !took_infinity);
}

/// `apply` for an operation that is cheaper than a switch, and nearly always has nothing to report.
template <Operation operation, class Function>
[[gnu::noinline]] void apply_cheap(Cell& out, const Cell& a, const Cell& b, const Cell& c,
                                   Call call) noexcept {
  if (!current->plain) [[unlikely]]
    return apply(out, a, b, c, call);
  const Native value = Function{}(a.value(), b.value(), c.value());
  const Native error = error_of(operation, value, a, b, c);
  const Flags doubtful = doubt_about(operation, value, error, a, b, false).second;
  // The error of a sum or a product that is not finite is not either, which a sum's doubt takes in.
  const Flags suspect =
      operation == Operation::add || operation == Operation::subtract ? doubtful
      : operation == Operation::multiply
          ? !finite(error)
          : doubtful || !finite(value + error) || is_undefined(operation, a.value(), b.value(), c.value());
  if (any(suspect)) [[unlikely]]
    return apply(out, a, b, c, call);
  constexpr int arity = info_of(operation).arity;
  out = {to_bits(value), error, arity == 1 ? a.tag : arity == 2 ? a.tag | b.tag : a.tag | b.tag | c.tag};
}

/// For a result that has no error and raises nothing.
ASSAY_INLINE void give_exact(Cell& out, Bits result, Bits tag, const Cell& a, const Cell& b, Call call) {
  out = {result, 0.0F, tag};
  if (current->tape != nullptr) [[unlikely]]
    record(out, a, b, a, call);
}

template <Operation operation>
[[gnu::noinline]] void apply_test(Cell& out, const Cell& a, const Cell& b, Call call) noexcept {
  const bool half = current->half && call.place().file != nullptr;
  const Flags result = half ? evaluate_test(operation, round_to_half(a.value()), round_to_half(b.value()))
                            : evaluate_test(operation, a.value(), b.value());
  give_exact(out, as_bits(result), a.tag | b.tag, a, b, call);
}

template <Operation operation>
[[gnu::noinline]] void apply_words(Cell& out, const Cell& a, const Cell& b, Call call) noexcept {
  if constexpr (info_of(operation).result == ValueType::boolean) {
    give_exact(out, as_bits(evaluate_word_test(operation, a.bits, b.bits)), a.tag | b.tag, a, b, call);
  } else {
    give_exact(out, evaluate_words(operation, a.bits, b.bits), a.tag | b.tag, a, b, call);
  }
}

/// && and ||. An operand that settles the result hides the other's hazards, as a short circuit would.
template <Operation operation>
[[gnu::noinline]] void apply_logic(Cell& out, const Cell& a, const Cell& b, Call call) noexcept {
  const bool both = operation == Operation::both;
  const Flags a_settles = both ? !a.truth() : a.truth();
  const Flags b_settles = both ? !b.truth() : b.truth();
  out = {both ? a.bits & b.bits : a.bits | b.bits, 0.0F,
         select(a_settles, select(b_settles, a.tag & b.tag, a.tag), select(b_settles, b.tag, a.tag | b.tag))};
  if (current->tape != nullptr) [[unlikely]]
    record_choice(out, a, b, a, call);
}

[[gnu::noinline]] inline void apply_select(Cell& out, const Cell& mask, const Cell& yes, const Cell& no,
                                           Call call) noexcept {
  const Flags truth = mask.truth();
  out = {select(truth, yes.bits, no.bits), select(truth, yes.error, no.error),
         select(truth, yes.tag, no.tag) | mask.tag};
  if (current->tape != nullptr) [[unlikely]]
    record_choice(out, mask, yes, no, call);
}

template <Operation operation>
[[gnu::noinline]] void apply_to_integer(Cell& out, const Cell& a, Call call) noexcept {
  const bool is_signed = operation == Operation::to_int;
  const Native x = current->half && call.place().file != nullptr ? round_to_half(a.value()) : a.value();
  give_exact(out, is_signed ? to_int(x) : to_uint(x), a.tag, a, a, call);
  const Flags outside = is_signed ? x < -0x1p31F || x >= 0x1p31F : x <= -1.0F || x >= 0x1p32F;
  if (any(outside && finite(a.value())))
    raise(out, Hazard::undefined, outside && finite(a.value()), call.place());
}

template <Operation operation>
[[gnu::noinline]] void apply_from_integer(Cell& out, const Cell& a, Call call) noexcept {
  out = {to_bits(operation == Operation::from_int ? from_int(a.bits) : from_uint(a.bits)), 0.0F, a.tag};
  if (current->plain) return;
  if (current->half && call.place().file != nullptr) out = as_half(out);
  if (current->tape != nullptr) record(out, a, a, a, call);
  if (any(is_inf(out.value()))) raise(out, Hazard::infinite, is_inf(out.value()), call.place());
}

/// Calls one of the functions above.
template <class Result, auto function>
ASSAY_INLINE Result result_of(const auto&... arguments) {
  Result result;
  function(result, arguments...);
  return result;
}

[[gnu::noinline]] inline void give_name(const char* name, int component, ValueType type, const Cell& value,
                                        Flags lanes, SourceLine where) {
  Context& context = *current;
  if (!context.on_name) return;
  context.on_name({.name = name, .component = component, .type = type, .where = context.resolve(where)},
                  value, lanes);
}

}  // namespace assay::tracing
