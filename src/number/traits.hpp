// What it takes to be a number type. Shader maths is written once over such a type F, which brings a
// 32-bit unsigned integer Word<F> and a truth value Mask<F>. scalar.hpp lists the operations.
#pragma once

#include <type_traits>

#ifdef __OPTIMIZE__
#define ASSAY_INLINE [[gnu::always_inline]] inline
#define ASSAY_INLINE_LAMBDA __attribute__((always_inline))
#else
#define ASSAY_INLINE inline
#define ASSAY_INLINE_LAMBDA
#endif
#define ASSAY_UNROLL _Pragma("GCC unroll 16")

namespace assay {

/// Specialised with `Word`, `Mask`, `lanes`, and `exact`: whether a lane is one binary32 value and no more.
template <class F>
struct NumberTraits;

template <class F>
concept Number = requires { NumberTraits<F>::lanes; };

/// `float` and `Lanes`. Transcendental functions are computed on these; other types overload them.
template <class F>
concept Exact = Number<F> && NumberTraits<F>::exact;

template <class F>
using Word = NumberTraits<F>::Word;
template <class F>
using Mask = NumberTraits<F>::Mask;
template <class F>
inline constexpr int lanes = NumberTraits<F>::lanes;

/// The hardware vectors in one `Wide` number.
inline constexpr int wide_parts = 4;

/// A parameter that converts to F instead of taking part in deducing it.
template <class F>
using Like = std::type_identity_t<F>;

/// The last, defaulted parameter of every built-in. A type that reports source lines specialises it, with
/// a constructor that notes where it was called from.
template <class F>
struct Site {};

/// Gives a value a name in traces. Types that keep names overload it.
template <class T>
ASSAY_INLINE T named(const char* /*name*/, T value) {
  return value;
}

}  // namespace assay
