// How far off each operation's result may be, and which results are hazards.
#pragma once

#include "number/evaluate.hpp"
#include "number/extended.hpp"
#include "number/traced_state.hpp"

namespace assay::tracing {

/// Heavy cancellation leaves less than this share of an operand, with more than this share of it wrong.
inline constexpr float cancelled = 0x1p-8F;
/// A periodic function is not portable once its argument is this far off.
inline constexpr float lost_phase = 0x1p-4F;
/// Relative errors of GPUs' functions: worse than most have, and better than the APIs demand.
inline constexpr float sine_error = 0x1p-12F;
inline constexpr float function_error = 0x1p-23F;

struct Estimate {
  Native value, error;
};

ASSAY_INLINE Flags finite(Native x) { return abs(x) < infinity; }

/// To nearest even, with denormals.
ASSAY_INLINE Native round_to_half(Native x) {
  const Native size = abs(x);
  const Native shifter = larger(from_bits(to_bits(size) & 0x7f800000U), Native(0x1p-14F)) * 0x1p13F;
  const Native rounded = select(size >= 65520.0F, Native(infinity), (size + shifter) - shifter);
  return detail::with_sign_of(rounded, x);
}

/// Sums, differences, products and quotients, whose own rounding errors are known exactly.
ASSAY_INLINE Estimate estimate_arithmetic(Operation operation, const Cell& left, const Cell& right) {
  const Native a = left.value();
  const Native b = right.value();
  if (operation == Operation::multiply) {
    const Native product = a * b;
    return {product, fma(a, right.error, fma(b, left.error, fma(a, b, -product)))};
  }
  if (operation == Operation::divide) {
    const Native quotient = a / b;
    return {quotient, fma(-quotient, right.error, left.error + fma(-quotient, b, a)) / b};
  }
  const bool adds = operation == Operation::add;
  const auto sum = detail::Extended<Native>::sum(a, adds ? b : -b);
  return {sum.high, sum.low + (adds ? left.error + right.error : left.error - right.error)};
}

/// Also true where a sum's error is NaN, as it is for every sum that is not finite.
ASSAY_INLINE Flags cancels(Native operand, const Estimate& sum) {
  return !(smaller(abs(operand) * cancelled, abs(sum.error) * (1 / cancelled)) <= abs(sum.value));
}

/// How far a sine's argument is off after a GPU has reduced it in binary32.
ASSAY_INLINE Native phase_error(const Cell& angle) { return angle.error + angle.value() * function_error; }

/// Jumps count for nothing, since a pixel on an edge may always fall on either side of it.
inline Estimate estimate(Operation operation, const Cell& a, const Cell& b, const Cell& c) {
  using enum Operation;
  if (operation >= add && operation <= divide) return estimate_arithmetic(operation, a, b);
  const Native value = evaluate(operation, a.value(), b.value(), c.value());
  const auto drift = [&](Native first_error) {
    return evaluate(operation, a.value() + first_error, b.value() + b.error, c.value() + c.error) - value;
  };
  const auto where = [](Flags flags, Native error) { return assay::select(flags, error, Native(0.0F)); };
  switch (operation) {
    case negate: return {value, -a.error};
    case abs: return {value, detail::with_sign_of(a.error, a.value())};
    case min:
    case max:
    case clamp:
    case saturate: return {value, assay::select(value == a.value(), a.error, where(value == b.value(), b.error))};
    case sign:
    case step: return {value, 0.0F};
    case floor:
    case ceil:
    case trunc:
    case round_even: return {value, where(assay::abs(a.error) > 0.5F, a.error)};
    case fract: return {value, a.error};
    case mod:
    case fmod: {
      const Native periods = assay::round_even((a.value() - value) / b.value());
      return {value, a.error - periods * b.error + (assay::fma(-periods, b.value(), a.value()) - value)};
    }
    case mix: return {value, assay::mix(a.error, b.error, c.value()) + (b.value() - a.value()) * c.error};
    case sin:
    case cos: return {value, drift(phase_error(a)) + value * sine_error};
    case atan2: {
      const Native turn = drift(a.error);
      return {value, where(assay::abs(turn) < pi, turn)};
    }
    default: return {value, drift(a.error) + value * function_error};
  }
}

/// Calls raise(hazard, lanes). `first` and `second` are the first two operands after any rounding to half.
inline void check(Operation operation, const std::array<const Cell*, 3>& operands, const Cell& first, const Cell& second,
                  const Estimate& result, const auto& raise) {
  const Native a = operands[0]->value();
  const Native b = operands[1]->value();
  Flags undefined(false);
  switch (operation) {
    case Operation::pow: undefined = first.value() == 0.0F && b <= 0.0F; break;
    case Operation::atan2: undefined = a == 0.0F && b == 0.0F; break;
    case Operation::clamp: undefined = b > operands[2]->value(); break;
    case Operation::smoothstep:
      undefined = first.value() == second.value();
      raise(Hazard::reversed_edges, a > b);
      break;
    case Operation::fract: raise(Hazard::not_portable, abs(first.error) > lost_phase); break;
    case Operation::mod:
    case Operation::fmod: raise(Hazard::not_portable, abs(result.error) > abs(b) * lost_phase); break;
    case Operation::sin:
    case Operation::cos:
    case Operation::tan:
      raise(Hazard::not_portable, abs(phase_error(first)) > lost_phase && finite(result.value));
      break;
    case Operation::add:
    case Operation::subtract: raise(Hazard::cancellation, cancels(a, result) && finite(result.value)); break;
    default: break;
  }
  raise(Hazard::undefined, undefined);
  if (all(finite(result.value))) return;
  // A constant has no tag, so the operation that first uses a bad one takes the blame.
  Flags took_nan = undefined;
  Flags took_infinity = undefined;
  for (const Cell* operand : operands) {
    took_nan = took_nan || (is_nan(operand->value()) && operand->tag != 0U);
    took_infinity = took_infinity || (!finite(operand->value()) && operand->tag != 0U);
  }
  raise(Hazard::nan, is_nan(result.value) && !took_nan);
  raise(Hazard::infinite, is_inf(result.value) && !took_infinity);
}

}  // namespace assay::tracing
