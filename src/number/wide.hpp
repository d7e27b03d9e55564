// Several hardware vectors as one number type. A shader that runs on it spreads its branches, uniforms and
// calls to the sampler over more pixels, and gives the CPU independent chains of work to overlap.
#pragma once

#include <array>

#include "number/hash.hpp"
#include "number/lanes.hpp"

namespace assay {

template <class Part, class Scalar>
struct WideOf {
  std::array<Part, wide_parts> parts;

  WideOf() = default;
  ASSAY_INLINE explicit(std::same_as<Scalar, bool>) WideOf(std::same_as<Scalar> auto x) {
    ASSAY_UNROLL
    for (Part& part : parts) part = Part(x);
  }

  // Part by part, because GCC copies a whole struct through the stack even when its parts are in registers.
  ASSAY_INLINE WideOf(const WideOf& other) { *this = other; }
  ASSAY_INLINE WideOf& operator=(const WideOf& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    ASSAY_UNROLL
    for (int i = 0; i < wide_parts; ++i) parts[i].raw.raw = other.parts[i].raw.raw;
    return *this;
  }

  ASSAY_INLINE static WideOf of(const auto& part) {
    WideOf result;
    ASSAY_UNROLL
    for (int i = 0; i < wide_parts; ++i) result.parts[i] = part(i);
    return result;
  }
};

using Wide = WideOf<Lanes, float>;
using WideWords = WideOf<LaneWords, std::uint32_t>;
using WideMask = WideOf<LaneMask, bool>;

template <>
struct NumberTraits<Wide> {
  using Word = WideWords;
  using Mask = WideMask;
  static constexpr int lanes = wide_parts * lane_count;
  static constexpr bool exact = true;
};

// Each operation is its namesake on every part. Not templates, so that scalars convert.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ASSAY_WIDE(Result, name, parameters, ...)                                    \
  ASSAY_INLINE Result name parameters {                                              \
    return Result::of([&](int i) ASSAY_INLINE_LAMBDA { return name(__VA_ARGS__); }); \
  }
#define ASSAY_WIDE_1(Result, name, T) ASSAY_WIDE(Result, name, (const T& a), a.parts[i])
#define ASSAY_WIDE_2(Result, name, T) \
  ASSAY_WIDE(Result, name, (const T& a, const T& b), a.parts[i], b.parts[i])
#define ASSAY_WIDE_3(T, name, First) \
  ASSAY_WIDE(T, name, (const First& a, const T& b, const T& c), a.parts[i], b.parts[i], c.parts[i])
// NOLINTEND(bugprone-macro-parentheses)

ASSAY_WIDE_1(WideMask, operator!, WideMask)
ASSAY_WIDE_2(WideMask, operator&&, WideMask)
ASSAY_WIDE_2(WideMask, operator||, WideMask)
ASSAY_WIDE_3(Wide, select, WideMask)
ASSAY_WIDE_3(WideWords, select, WideMask)

ASSAY_INLINE bool any(const WideMask& mask) {
  LaneMask either = mask.parts[0];
  ASSAY_UNROLL
  for (int i = 1; i < wide_parts; ++i) either = either || mask.parts[i];
  return any(either);
}
ASSAY_INLINE bool all(const WideMask& mask) {
  LaneMask both = mask.parts[0];
  ASSAY_UNROLL
  for (int i = 1; i < wide_parts; ++i) both = both && mask.parts[i];
  return all(both);
}

ASSAY_WIDE_1(WideWords, operator~, WideWords)
ASSAY_WIDE_2(WideWords, operator+, WideWords)
ASSAY_WIDE_2(WideWords, operator-, WideWords)
ASSAY_WIDE_2(WideWords, operator*, WideWords)
ASSAY_WIDE_2(WideWords, operator&, WideWords)
ASSAY_WIDE_2(WideWords, operator|, WideWords)
ASSAY_WIDE_2(WideWords, operator^, WideWords)
ASSAY_WIDE(WideWords, operator<<, (const WideWords& a, int count), a.parts[i], count)
ASSAY_WIDE(WideWords, operator>>, (const WideWords& a, int count), a.parts[i], count)
ASSAY_WIDE_2(WideMask, operator==, WideWords)
ASSAY_WIDE_2(WideMask, operator!=, WideWords)
ASSAY_WIDE_2(WideMask, operator<, WideWords)

ASSAY_WIDE_1(Wide, operator-, Wide)
ASSAY_WIDE_2(Wide, operator+, Wide)
ASSAY_WIDE_2(Wide, operator-, Wide)
ASSAY_WIDE_2(Wide, operator*, Wide)
ASSAY_WIDE_2(Wide, operator/, Wide)
ASSAY_WIDE_2(WideMask, operator<, Wide)
ASSAY_WIDE_2(WideMask, operator<=, Wide)
ASSAY_WIDE_2(WideMask, operator>, Wide)
ASSAY_WIDE_2(WideMask, operator>=, Wide)
ASSAY_WIDE_2(WideMask, operator==, Wide)
ASSAY_WIDE_2(WideMask, operator!=, Wide)
ASSAY_WIDE_1(WideMask, is_nan, Wide)
ASSAY_WIDE_1(WideMask, is_inf, Wide)
ASSAY_WIDE_1(Wide, abs, Wide)
ASSAY_WIDE_1(Wide, sqrt, Wide)
ASSAY_WIDE_1(Wide, floor, Wide)
ASSAY_WIDE_1(Wide, ceil, Wide)
ASSAY_WIDE_1(Wide, trunc, Wide)
ASSAY_WIDE_1(Wide, round_even, Wide)
ASSAY_WIDE_1(Wide, saturate, Wide)
ASSAY_WIDE_2(Wide, smaller, Wide)
ASSAY_WIDE_2(Wide, larger, Wide)
ASSAY_WIDE_2(Wide, min, Wide)
ASSAY_WIDE_2(Wide, max, Wide)
ASSAY_WIDE_3(Wide, fma, Wide)

ASSAY_WIDE_1(WideWords, to_bits, Wide)
ASSAY_WIDE_1(WideWords, to_int, Wide)
ASSAY_WIDE_1(WideWords, to_uint, Wide)
ASSAY_WIDE_1(WideWords, round_to_int, Wide)
ASSAY_WIDE_1(Wide, from_bits, WideWords)
ASSAY_WIDE_1(Wide, from_int, WideWords)
ASSAY_WIDE_1(Wide, from_uint, WideWords)

/// Where the cells are few, a vector of them is worked out for their upper corners and one for their lower.
ASSAY_INLINE std::array<WideWords, 4> at_cell_corners(const WideWords& x, const WideWords& y,
                                                      const auto& value) {
  const auto least = [](const WideWords& words) ASSAY_INLINE_LAMBDA {
    auto lowest = words.parts[0].as_signed();
    ASSAY_UNROLL
    for (int i = 1; i < wide_parts; ++i) lowest = hn::Min(lowest, words.parts[i].as_signed());
    return LaneWords::of(hn::MinOfLanes(int_tag, lowest));
  };
  const LaneWords left = least(x);
  const LaneWords top = least(y);
  const WideWords column = WideWords::of([&](int i) ASSAY_INLINE_LAMBDA { return x.parts[i] - left; });
  const WideWords row = WideWords::of([&](int i) ASSAY_INLINE_LAMBDA { return y.parts[i] - top; });
  if (!all(column < 3U && row < std::uint32_t{lane_count / 4})) return at_each_corner(x, y, value);

  const LaneWords lane = LaneAccess<Lanes>::lane_index();
  const std::array<LaneWords, 2> tables{value(left + (lane & 3U), top + (lane >> 2)),
                                        value(left + (lane & 3U), top + (lane >> 2) + 1U)};
  const WideWords index = (row << 2) + column;
  const auto look_up = [&](int down, const WideWords& at) ASSAY_INLINE_LAMBDA {
    return WideWords::of([&](int i) ASSAY_INLINE_LAMBDA {
      return hn::TableLookupLanes(tables[down].raw, hn::IndicesFromVec(word_tag, at.parts[i].raw));
    });
  };
  return {look_up(0, index), look_up(0, index + 1U), look_up(1, index), look_up(1, index + 1U)};
}

#undef ASSAY_WIDE_3
#undef ASSAY_WIDE_2
#undef ASSAY_WIDE_1
#undef ASSAY_WIDE

}  // namespace assay
