// Plain `float` as a number type: the definition of every primitive. Other types give the same names.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "number/traits.hpp"

namespace assay {

template <>
struct NumberTraits<float> {
  using Word = std::uint32_t;
  using Mask = bool;
  static constexpr int lanes = 1;
  static constexpr bool exact = true;
};

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float canonical_nan = std::bit_cast<float>(0x7fc00000U);
inline constexpr float pi = 3.14159265358979323846F;

// Every number type has what follows, and these operators:
//   F     from float;     + - * / and unary -; < <= > >= == !=
//   Word  from uint32_t;  + - * & | ^ ~, wrapping; << and >> by an int or a Word below 32; unsigned
//   comparisons Mask  explicit from bool;  && || ! == !=, without short-circuit, and no conversion to bool

constexpr bool any(bool mask) { return mask; }
constexpr bool all(bool mask) { return mask; }
constexpr float select(bool mask, float yes, float no) { return mask ? yes : no; }
constexpr std::uint32_t select(bool mask, std::uint32_t yes, std::uint32_t no) { return mask ? yes : no; }

inline bool is_nan(float x) { return std::isnan(x); }
inline bool is_inf(float x) { return std::isinf(x); }
inline float abs(float x) { return std::fabs(x); }
inline float sqrt(float x) { return std::sqrt(x); }
inline float floor(float x) { return std::floor(x); }
inline float ceil(float x) { return std::ceil(x); }
inline float trunc(float x) { return std::trunc(x); }
inline float round_even(float x) { return std::nearbyint(x); }
/// One rounding.
inline float fma(float a, float b, float c) { return std::fma(a, b, c); }

/// A NaN operand is ignored. Of two zeros, the first is kept.
inline float min(float a, float b) { return b < a || is_nan(a) ? b : a; }
inline float max(float a, float b) { return b > a || is_nan(a) ? b : a; }
/// NaN gives 0.
constexpr float saturate(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

/// The sign and payload of a computed NaN differ between CPUs.
constexpr std::uint32_t to_bits(float x) { return std::bit_cast<std::uint32_t>(x); }
constexpr float from_bits(std::uint32_t bits) { return std::bit_cast<float>(bits); }

/// Truncates and saturates; NaN gives 0. The result is two's complement.
inline std::uint32_t to_int(float x) {
  if (x >= 0x1p31F) return 0x7fffffff;
  return is_nan(x) ? 0 : static_cast<std::uint32_t>(static_cast<std::int32_t>(max(x, -0x1p31F)));
}
inline std::uint32_t to_uint(float x) { return x >= 0x1p32F ? ~0U : static_cast<std::uint32_t>(max(x, 0)); }
constexpr float from_int(std::uint32_t word) { return static_cast<float>(static_cast<std::int32_t>(word)); }
constexpr float from_uint(std::uint32_t word) { return static_cast<float>(word); }

constexpr bool signed_less(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
}
constexpr std::uint32_t signed_shift_right(std::uint32_t word, std::uint32_t count) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(word) >> count);
}

// Only the exact types have the rest. The pipeline and the maths functions use it; shaders do not.

/// Cheaper than min and max: a NaN in either gives `b`.
constexpr float smaller(float a, float b) { return a < b ? a : b; }
constexpr float larger(float a, float b) { return a > b ? a : b; }
/// Nearest even, for |x| < 2^31. Anything else gives an unspecified word.
inline std::uint32_t round_to_int(float x) { return to_int(round_even(x)); }
/// NaN, and anything else that no word holds, gives a word near either end of the signed range.
inline std::uint32_t floor_to_int(float x) { return to_int(floor(larger(x, -0x1p31F))); }

/// Byte `index` of the word, counted from the lowest.
constexpr std::uint32_t byte_of(std::uint32_t word, int index) { return (word >> (8 * index)) & 255; }

/// Bit i is lane i.
constexpr std::uint32_t mask_bits(bool mask) { return mask ? 1 : 0; }
constexpr std::uint32_t first_lane(std::uint32_t word) { return word; }
constexpr float first_lane(float x) { return x; }
/// -1 for a positive word and 1 for a negative one, where the mask holds; elsewhere 0. The word is not 0
/// there.
constexpr std::uint32_t opposite_sign_where(bool mask, std::uint32_t word) {
  return !mask ? 0 : word >> 31 != 0 ? 1 : ~0U;
}
/// No lane may be NaN.
constexpr float least_lane(float x) { return x; }

constexpr std::uint32_t gather(const std::uint32_t* words, std::uint32_t index) { return words[index]; }
/// Two neighbours, in half as many loads.
constexpr void gather_pairs(const std::uint32_t* words, std::uint32_t index, std::uint32_t& first,
                            std::uint32_t& second) {
  first = words[index];
  second = words[index + 1];
}
/// As `gather`, and much faster, for indices below twice the number of lanes. It may read all those words.
constexpr std::uint32_t gather_near(const std::uint32_t* words, std::uint32_t index) { return words[index]; }

/// One lane of a vector that is in memory.
template <class Value, class Vector>
ASSAY_INLINE Value lane_of(const Vector& vector, std::size_t lane) {
  Value value;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&vector) + lane * sizeof value, sizeof value);
  return value;
}

template <class Value, class Vector>
ASSAY_INLINE void set_lane(Vector& vector, std::size_t lane, Value value) {
  std::memcpy(reinterpret_cast<std::byte*>(&vector) + lane * sizeof value, &value, sizeof value);
}

/// Moving lanes to and from memory, which needs no alignment.
template <class F>
struct LaneAccess;

template <>
struct LaneAccess<float> {
  static constexpr std::uint32_t lane_index() { return 0; }
  /// Lane 0 is bit `first`. Bits past the last lane are ignored.
  static constexpr bool mask_from_bits(std::uint32_t bits, int first = 0) { return (bits >> first & 1) != 0; }
  static constexpr std::uint32_t load(const std::uint32_t* words) { return *words; }
  static constexpr float load(const float* values) { return *values; }
  static constexpr void store(std::uint32_t word, std::uint32_t* words) { *words = word; }
  static constexpr void store(float x, float* values) { *values = x; }
  static constexpr void store_where(bool mask, float x, float& place) { place = mask ? x : place; }
  /// The chosen lanes, moved to the front in order. The rest hold anything.
  static constexpr std::uint32_t compress(bool /*mask*/, std::uint32_t word) { return word; }
  static constexpr float gather(const float* values, std::uint32_t index) { return values[index]; }
  /// Each four lanes are a row, `stride` words after the last.
  static constexpr std::uint32_t load_block(const std::uint32_t* words, std::ptrdiff_t /*stride*/) {
    return *words;
  }
  static constexpr void store_block(std::uint32_t word, std::uint32_t* words, std::ptrdiff_t /*stride*/) {
    *words = word;
  }
};

}  // namespace assay
