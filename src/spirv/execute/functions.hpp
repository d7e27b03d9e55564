// The table of primitives as functions over a number type.
#pragma once

#include "number/number.hpp"
#include "spirv/execute/primitives.hpp"

namespace assay::spirv {

/// A number type whose masks may be true and false at once, so that both sides of a branch count.
template <class F>
concept Uncertain = requires(const Mask<F>& mask) { possibly(mask); };

/// `a`, given that just one of the two holds.
template <class M>
ASSAY_INLINE M rather_than(const M& a, [[maybe_unused]] const M& b) {
  if constexpr (requires { possibly(a); }) {
    return possibly(a) && !b;
  } else {
    return a;
  }
}

/// Unsigned. Division by zero gives all ones, as in Direct3D.
template <Number F>
Word<F> quotient(const Word<F>& dividend, const Word<F>& divisor) {
  if constexpr (Exact<F>) {
    // Below 2^23, a float quotient never rounds up to the next whole number.
    if (all((dividend | (divisor - 1U)) < (1U << 23))) return to_int(from_int(dividend) / from_int(divisor));
  }
  Word<F> result = 0U;
  Word<F> rest = dividend;
  for (int bit = 31; bit >= 0; --bit) {
    const Mask<F> fits = divisor <= (rest >> bit);
    rest = select(fits, rest - (divisor << bit), rest);
    result = select(fits, result + (1U << bit), result);
  }
  return result;
}

template <Number F>
struct Functions {
  using Real = const F&;
  using Real2 = const Vec2<F>&;
  using Real3 = const Vec3<F>&;
  using Real4 = const Vec4<F>&;
  using Bits = const Word<F>&;
  using Truth = const Mask<F>&;

// The prefix keeps a member from hiding the built-in that it calls.
#define ASSAY_FUNCTION(name, result, parameters, ...) \
  ASSAY_INLINE static std::remove_cvref_t<result> of_##name parameters { return __VA_ARGS__; }
  ASSAY_PRIMITIVES(ASSAY_FUNCTION)
#undef ASSAY_FUNCTION
};

}  // namespace assay::spirv
