// How far off each operation's result may be, and which results are hazards.
#pragma once

#include <utility>

#include "number/evaluate.hpp"
#include "number/extended.hpp"
#include "number/traced_state.hpp"

namespace assay::tracing {

/// Heavy cancellation takes half of an operand's bits, and leaves fewer than 8 that are right.
constexpr float cancelled_share(bool half) { return half ? 0x1p-6F : 0x1p-12F; }
/// A periodic function is not portable once its argument is this far off.
inline constexpr float lost_phase = 0x1p-4F;
/// Relative errors of GPUs' functions: worse than most have, and better than the APIs demand.
inline constexpr float sine_error = 0x1p-12F;
inline constexpr float function_error = 0x1p-23F;

ASSAY_INLINE Flags finite(Native x) { return abs(x) < infinity; }

/// To nearest even, with denormals.
ASSAY_INLINE Native round_to_half(Native x) {
  const Native size = abs(x);
  const Native shifter = larger(from_bits(to_bits(size) & 0x7f800000U), Native(0x1p-14F)) * 0x1p13F;
  const Native rounded = select(size >= 65520.0F, Native(infinity), (size + shifter) - shifter);
  return detail::with_sign_of(rounded, x);
}

/// How far a sine's argument is off after a GPU has reduced it in binary32.
ASSAY_INLINE Native phase_error(const Cell& angle) { return angle.error + angle.value() * function_error; }

ASSAY_INLINE Native only_where(Flags flags, Native error) { return select(flags, error, Native(0.0F)); }

/// The operands' errors carried through the operation, plus its own, which is known exactly for + - * /.
/// Jumps count for nothing, since a pixel on an edge may always fall on either side of it.
ASSAY_INLINE Native error_of(Operation operation, Native value, const Cell& first, const Cell& second,
                             const Cell& third) {
  const Native a = first.value();
  const Native b = second.value();
  const auto drift = [&](Native first_error) ASSAY_INLINE_LAMBDA {
    return evaluate(operation, a + first_error, b + second.error, third.value() + third.error) - value;
  };
  switch (operation) {
    case Operation::add: return detail::Extended<Native>::sum(a, b).low + (first.error + second.error);
    case Operation::subtract: return detail::Extended<Native>::sum(a, -b).low + (first.error - second.error);
    case Operation::multiply: return fma(a, second.error, fma(b, first.error, fma(a, b, -value)));
    case Operation::divide: return fma(-value, second.error, first.error + fma(-value, b, a)) / b;
    case Operation::negate: return -first.error;
    case Operation::abs: return detail::with_sign_of(first.error, a);
    case Operation::min:
    case Operation::max:
    case Operation::clamp: return select(value == a, first.error, only_where(value == b, second.error));
    case Operation::saturate: return only_where(value == a, first.error);
    case Operation::sign:
    case Operation::step: return 0.0F;
    case Operation::floor:
    case Operation::ceil:
    case Operation::trunc:
    case Operation::round_even: return only_where(abs(first.error) > 0.5F, first.error);
    case Operation::fract: return first.error;
    case Operation::mod:
    case Operation::fmod: {
      const Native periods = round_even((a - value) / b);
      return first.error - periods * second.error + (fma(-periods, b, a) - value);
    }
    case Operation::mix: return mix(first.error, second.error, third.value()) + (b - a) * third.error;
    case Operation::sqrt: return sqrt(larger(a + first.error, Native(0.0F))) - value + value * function_error;
    case Operation::inversesqrt: return value * (function_error - 0.5F * first.error * value * value);
    case Operation::sin:
    case Operation::cos: return drift(phase_error(first)) + value * sine_error;
    default: break;
  }
  const Native change = drift(first.error);
  return (operation == Operation::atan2 ? only_where(abs(change) < pi, change) : change) +
         value * function_error;
}

/// Where GLSL leaves the result undefined though it is no NaN.
ASSAY_INLINE Flags is_undefined(Operation operation, Native a, Native b, Native c) {
  switch (operation) {
    case Operation::pow: return a == 0.0F && b <= 0.0F;
    case Operation::atan2: return a == 0.0F && b == 0.0F;
    case Operation::clamp: return b > c;
    case Operation::smoothstep: return a == b;
    default: return Flags(false);
  }
}

/// The one hazard that an operation may have while its result is finite, and where it has it.
ASSAY_INLINE std::pair<Hazard, Flags> doubt_about(Operation operation, Native value, Native error,
                                                  const Cell& a, const Cell& b, bool half) {
  switch (operation) {
    case Operation::add:
    case Operation::subtract:
      return {Hazard::cancellation,
              !(smaller(abs(a.value()) * cancelled_share(half), abs(error) * 0x1p8F) <= abs(value))};
    case Operation::smoothstep: return {Hazard::reversed_edges, a.value() > b.value()};
    case Operation::fract: return {Hazard::not_portable, abs(error) > lost_phase};
    case Operation::mod:
    case Operation::fmod: return {Hazard::not_portable, abs(error) > abs(b.value()) * lost_phase};
    case Operation::sin:
    case Operation::cos:
    case Operation::tan: return {Hazard::not_portable, abs(phase_error(a)) > lost_phase};
    default: return {Hazard::nan, Flags(false)};
  }
}

}  // namespace assay::tracing
