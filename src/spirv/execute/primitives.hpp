// The operations that are pure functions of their operands, each defined once for every number type.
// A row is (name, result, parameters, value).
#pragma once

// clang-format off

/// Every number type agrees on these when the operands are integers, so the decoder folds them.
#define ASSAY_FOLDED_PRIMITIVES(X)                                                    \
  X(add, Real, (Real a, Real b), a + b)                                               \
  X(subtract, Real, (Real a, Real b), a - b)                                          \
  X(multiply, Real, (Real a, Real b), a * b)                                          \
  X(negate, Real, (Real a), -a)                                                       \
  X(less, Truth, (Real a, Real b), a < b)                                             \
  X(less_equal, Truth, (Real a, Real b), a <= b)                                      \
  X(equal, Truth, (Real a, Real b), a == b)                                           \
  X(to_int, Bits, (Real a), to_int(a))                                                \
  X(from_int, Real, (Bits a), from_int(a))                                            \
  X(from_uint, Real, (Bits a), from_uint(a))                                          \
  X(word_add, Bits, (Bits a, Bits b), a + b)                                          \
  X(word_subtract, Bits, (Bits a, Bits b), a - b)                                     \
  X(word_multiply, Bits, (Bits a, Bits b), a * b)                                     \
  X(word_divide, Bits, (Bits a, Bits b), quotient<F>(a, b))                           \
  X(word_and, Bits, (Bits a, Bits b), a & b)                                          \
  X(word_or, Bits, (Bits a, Bits b), a | b)                                           \
  X(word_xor, Bits, (Bits a, Bits b), a ^ b)                                          \
  X(shift_left, Bits, (Bits a, Bits b), a << (b & 31U))                               \
  X(shift_right, Bits, (Bits a, Bits b), a >> (b & 31U))                              \
  X(signed_shift_right, Bits, (Bits a, Bits b), signed_shift_right(a, b & 31U))       \
  X(word_equal, Truth, (Bits a, Bits b), a == b)                                      \
  X(unsigned_less, Truth, (Bits a, Bits b), a < b)                                    \
  X(signed_less, Truth, (Bits a, Bits b), signed_less(a, b))                          \
  X(both, Truth, (Truth a, Truth b), a && b)                                          \
  X(either, Truth, (Truth a, Truth b), a || b)                                        \
  X(opposite, Truth, (Truth a), !a)                                                   \
  X(differ, Truth, (Truth a, Truth b), a != b)

/// A few instructions each.
#define ASSAY_LIGHT_PRIMITIVES(X)                                                     \
  X(move_real, Real, (Real a), a)                                                     \
  X(move_word, Bits, (Bits a), a)                                                     \
  X(move_mask, Truth, (Truth a), a)                                                   \
  X(select_real, Real, (Truth c, Real a, Real b), select(c, a, b))                    \
  X(select_word, Bits, (Truth c, Bits a, Bits b), select(c, a, b))                    \
  X(subtract_from, Real, (Real a, Real b), b - a)                                     \
  X(rather_than, Truth, (Truth a, Truth b), rather_than(a, b))                        \
  X(to_bits, Bits, (Real a), to_bits(a))                                              \
  X(from_bits, Real, (Bits a), from_bits(a))                                          \
  X(is_nan, Truth, (Real a), is_nan(a))                                               \
  X(is_inf, Truth, (Real a), is_inf(a))                                               \
  X(abs, Real, (Real a), abs(a))                                                      \
  X(floor, Real, (Real a), floor(a))                                                  \
  X(ceil, Real, (Real a), ceil(a))                                                    \
  X(trunc, Real, (Real a), trunc(a))                                                  \
  X(round_even, Real, (Real a), round_even(a))                                        \
  X(fract, Real, (Real a), fract(a))                                                  \
  X(saturate, Real, (Real a), saturate(a))                                            \
  X(min, Real, (Real a, Real b), min(a, b))                                           \
  X(max, Real, (Real a, Real b), max(a, b))                                           \
  X(step, Real, (Real a, Real b), step(a, b))                                         \
  X(mix, Real, (Real a, Real b, Real t), mix(a, b, t))                                \
  X(dot2, Real, (Real2 a, Real2 b), dot(a, b))                                        \
  X(dot3, Real, (Real3 a, Real3 b), dot(a, b))                                        \
  X(dot4, Real, (Real4 a, Real4 b), dot(a, b))                                        \
  X(square2, Real, (Real2 a), dot(a, a))                                              \
  X(square3, Real, (Real3 a), dot(a, a))                                              \
  X(square4, Real, (Real4 a), dot(a, a))

#define ASSAY_HEAVY_PRIMITIVES(X)                                                     \
  X(divide, Real, (Real a, Real b), a / b)                                            \
  X(to_uint, Bits, (Real a), to_uint(a))                                              \
  X(sign, Real, (Real a), sign(a))                                                    \
  X(clamp, Real, (Real a, Real low, Real high), clamp(a, low, high))                  \
  X(smoothstep, Real, (Real from, Real to, Real a), smoothstep(from, to, a))          \
  X(fma, Real, (Real a, Real b, Real c), fma(a, b, c))                                \
  X(mod, Real, (Real a, Real b), mod(a, b))                                           \
  X(fmod, Real, (Real a, Real b), fmod(a, b))                                         \
  X(sqrt, Real, (Real a), sqrt(a))                                                    \
  X(inversesqrt, Real, (Real a), inversesqrt(a))                                      \
  X(exp, Real, (Real a), exp(a))                                                      \
  X(exp2, Real, (Real a), exp2(a))                                                    \
  X(log, Real, (Real a), log(a))                                                      \
  X(log2, Real, (Real a), log2(a))                                                    \
  X(pow, Real, (Real a, Real b), pow(a, b))                                           \
  X(sin, Real, (Real a), sin(a))                                                      \
  X(cos, Real, (Real a), cos(a))                                                      \
  X(tan, Real, (Real a), tan(a))                                                      \
  X(asin, Real, (Real a), asin(a))                                                    \
  X(acos, Real, (Real a), acos(a))                                                    \
  X(atan, Real, (Real a), atan(a))                                                    \
  X(atan2, Real, (Real y, Real x), atan2(y, x))                                       \
  X(sinh, Real, (Real a), sinh(a))                                                    \
  X(cosh, Real, (Real a), cosh(a))                                                    \
  X(tanh, Real, (Real a), tanh(a))                                                    \
  X(asinh, Real, (Real a), asinh(a))                                                  \
  X(acosh, Real, (Real a), acosh(a))                                                  \
  X(atanh, Real, (Real a), atanh(a))                                                  \
  X(length2, Real, (Real2 a), length(a))                                              \
  X(length3, Real, (Real3 a), length(a))                                              \
  X(length4, Real, (Real4 a), length(a))                                              \
  X(normalize2, Real2, (Real2 a), normalize(a))                                       \
  X(normalize3, Real3, (Real3 a), normalize(a))                                       \
  X(normalize4, Real4, (Real4 a), normalize(a))                                       \
  X(reflect2, Real2, (Real2 a, Real2 b), reflect(a, b))                               \
  X(reflect3, Real3, (Real3 a, Real3 b), reflect(a, b))                               \
  X(reflect4, Real4, (Real4 a, Real4 b), reflect(a, b))                               \
  X(cross, Real3, (Real3 a, Real3 b), cross(a, b))

/// The primitives that may be links of a chain (run/chain.hpp), each with the parameter that it takes from
/// the accumulator, or -1 for none.
#define ASSAY_CHAINED_PRIMITIVES(X)                                                                   \
  X(add, 0) X(subtract, 0) X(subtract_from, 0) X(multiply, 0) X(divide, 0) X(negate, 0) X(abs, 0)     \
  X(floor, 0) X(fract, 0) X(saturate, 0) X(min, 0) X(max, 0) X(step, 1) X(sqrt, 0) X(mix, 0)          \
  X(clamp, 0) X(smoothstep, 2) X(less, 0) X(select_real, 1) X(move_real, 0) X(to_int, 0)              \
  X(from_int, 0) X(from_uint, 0) X(to_bits, 0) X(from_bits, 0) X(word_add, 0) X(word_multiply, 0)     \
  X(word_and, 0) X(word_or, 0) X(word_xor, 0) X(shift_left, 0) X(shift_right, 0)                      \
  X(word_subtract, 0) X(signed_less, 0) X(select_word, 1) X(dot4, -1)                                 \
  X(dot2, -1) X(dot3, -1) X(square2, -1) X(square3, -1) X(length2, -1) X(length3, -1)

// clang-format on

#define ASSAY_PRIMITIVES(X)  \
  ASSAY_FOLDED_PRIMITIVES(X) \
  ASSAY_LIGHT_PRIMITIVES(X)  \
  ASSAY_HEAVY_PRIMITIVES(X)
