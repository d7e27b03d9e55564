// One hardware vector as a number type. Each operation equals its namesake in scalar.hpp bit for bit,
// which Highway's own operations do not: this file is where they are made to.
// Only kernels, which are compiled for one instruction set, may include it.
#pragma once

#define HWY_DISABLE_PCLMUL_AES
#define HWY_COMPILE_ONLY_STATIC
#define HWY_IS_DEBUG_BUILD 0  // its assertions would need Highway's run-time library
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <concepts>

#include "number/scalar.hpp"

static_assert(HWY_TARGET == ASSAY_HWY_TARGET, "the compiler flags select another instruction set");

namespace assay {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::ScalableTag<float> float_tag;
inline constexpr hn::ScalableTag<std::uint32_t> word_tag;
inline constexpr hn::ScalableTag<std::int32_t> int_tag;
inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(float_tag));

struct LaneMask {
  hn::Mask<decltype(float_tag)> raw;

  LaneMask() = default;
  ASSAY_INLINE LaneMask(decltype(raw) mask) : raw(mask) {}
  ASSAY_INLINE explicit LaneMask(bool value) : raw(hn::FirstN(float_tag, value ? lane_count : 0)) {}
};

struct Lanes {
  hn::Vec<decltype(float_tag)> raw;

  Lanes() = default;
  ASSAY_INLINE Lanes(decltype(raw) vector) : raw(vector) {}
  ASSAY_INLINE Lanes(std::same_as<float> auto x) : raw(hn::Set(float_tag, x)) {}
};

struct LaneWords {
  hn::Vec<decltype(word_tag)> raw;

  LaneWords() = default;
  ASSAY_INLINE LaneWords(decltype(raw) vector) : raw(vector) {}
  ASSAY_INLINE LaneWords(std::same_as<std::uint32_t> auto word) : raw(hn::Set(word_tag, word)) {}

  ASSAY_INLINE static LaneWords of(auto vector) { return hn::BitCast(word_tag, vector); }
  [[nodiscard]] ASSAY_INLINE auto as_signed() const { return hn::BitCast(int_tag, raw); }
};

template <>
struct NumberTraits<Lanes> {
  using Word = LaneWords;
  using Mask = LaneMask;
  static constexpr int lanes = lane_count;
  static constexpr bool exact = true;
};

// Masks.

ASSAY_INLINE LaneMask operator&&(LaneMask a, LaneMask b) { return hn::And(a.raw, b.raw); }
ASSAY_INLINE LaneMask operator||(LaneMask a, LaneMask b) { return hn::Or(a.raw, b.raw); }
ASSAY_INLINE LaneMask operator!(LaneMask a) { return hn::Not(a.raw); }
ASSAY_INLINE LaneMask operator!=(LaneMask a, LaneMask b) { return hn::Xor(a.raw, b.raw); }
ASSAY_INLINE LaneMask operator==(LaneMask a, LaneMask b) { return !(a != b); }
ASSAY_INLINE bool any(LaneMask mask) { return !hn::AllFalse(float_tag, mask.raw); }
ASSAY_INLINE bool all(LaneMask mask) { return hn::AllTrue(float_tag, mask.raw); }
ASSAY_INLINE Lanes select(LaneMask mask, Lanes yes, Lanes no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
ASSAY_INLINE LaneWords select(LaneMask mask, LaneWords yes, LaneWords no) {
  return hn::IfThenElse(hn::RebindMask(word_tag, mask.raw), yes.raw, no.raw);
}
ASSAY_INLINE std::uint32_t mask_bits(LaneMask mask) {
#if HWY_TARGET == HWY_AVX2  // a byte that is stored leaves a partial register to merge
  return static_cast<std::uint32_t>(_mm256_movemask_ps(mask.raw.raw));
#else
  std::uint64_t bits = 0;
  hn::StoreMaskBits(float_tag, mask.raw, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
#endif
}

// Words.

ASSAY_INLINE LaneWords operator+(LaneWords a, LaneWords b) { return a.raw + b.raw; }
ASSAY_INLINE LaneWords operator-(LaneWords a, LaneWords b) { return a.raw - b.raw; }
ASSAY_INLINE LaneWords operator*(LaneWords a, LaneWords b) { return a.raw * b.raw; }
ASSAY_INLINE LaneWords operator&(LaneWords a, LaneWords b) { return hn::And(a.raw, b.raw); }
ASSAY_INLINE LaneWords operator|(LaneWords a, LaneWords b) { return hn::Or(a.raw, b.raw); }
ASSAY_INLINE LaneWords operator^(LaneWords a, LaneWords b) { return hn::Xor(a.raw, b.raw); }
ASSAY_INLINE LaneWords operator~(LaneWords a) { return hn::Not(a.raw); }
ASSAY_INLINE LaneWords operator<<(LaneWords a, int count) { return hn::ShiftLeftSame(a.raw, count); }
ASSAY_INLINE LaneWords operator>>(LaneWords a, int count) { return hn::ShiftRightSame(a.raw, count); }
ASSAY_INLINE LaneWords operator<<(LaneWords a, LaneWords count) { return a.raw << count.raw; }
ASSAY_INLINE LaneWords operator>>(LaneWords a, LaneWords count) { return a.raw >> count.raw; }
ASSAY_INLINE LaneMask operator==(LaneWords a, LaneWords b) {
  return hn::RebindMask(float_tag, a.raw == b.raw);
}
ASSAY_INLINE LaneMask operator<(LaneWords a, LaneWords b) { return hn::RebindMask(float_tag, a.raw < b.raw); }
ASSAY_INLINE LaneMask operator!=(LaneWords a, LaneWords b) { return !(a == b); }
ASSAY_INLINE LaneMask operator>(LaneWords a, LaneWords b) { return b < a; }
ASSAY_INLINE LaneMask operator<=(LaneWords a, LaneWords b) { return !(b < a); }
ASSAY_INLINE LaneMask operator>=(LaneWords a, LaneWords b) { return !(a < b); }
ASSAY_INLINE LaneMask signed_less(LaneWords a, LaneWords b) {
  return hn::RebindMask(float_tag, a.as_signed() < b.as_signed());
}
ASSAY_INLINE LaneWords signed_shift_right(LaneWords word, LaneWords count) {
  return LaneWords::of(word.as_signed() >> count.as_signed());
}
ASSAY_INLINE LaneWords opposite_sign_where(LaneMask mask, LaneWords word) {
#if HWY_TARGET == HWY_AVX2
  return decltype(LaneWords::raw){_mm256_sign_epi32(_mm256_castps_si256(mask.raw.raw), word.raw.raw)};
#else
  return select(mask, ~signed_shift_right(word, 31U) | 1U, 0U);
#endif
}
ASSAY_INLINE std::uint32_t first_lane(LaneWords word) { return hn::GetLane(word.raw); }
ASSAY_INLINE LaneWords gather(const std::uint32_t* words, LaneWords index) {
  return hn::GatherIndex(word_tag, words, index.as_signed());
}
ASSAY_INLINE void gather_pairs(const std::uint32_t* words, LaneWords index, LaneWords& first,
                               LaneWords& second) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
  const hn::ScalableTag<std::uint64_t> pair_tag;
  const auto pairs = [&](auto bytes) ASSAY_INLINE_LAMBDA {
    return hn::GatherOffset(pair_tag, reinterpret_cast<const std::uint64_t*>(words),
                            hn::BitCast(hn::ScalableTag<std::int64_t>(), bytes));
  };
  const auto bytes = hn::BitCast(pair_tag, (index << 2).raw);
  const auto even = pairs(hn::And(bytes, hn::Set(pair_tag, 0xffffffff)));
  const auto odd = pairs(hn::ShiftRight<32>(bytes));
  first = hn::OddEven(hn::BitCast(word_tag, hn::ShiftLeft<32>(odd)), hn::BitCast(word_tag, even));
  second = hn::OddEven(hn::BitCast(word_tag, odd), hn::BitCast(word_tag, hn::ShiftRight<32>(even)));
#else
  first = gather(words, index);
  second = gather(words + 1, index);
#endif
}
/// Lane i of the result is lane index[i] of the two vectors, laid end to end.
ASSAY_INLINE LaneWords permute_two(LaneWords low, LaneWords high, LaneWords index) {
#if HWY_TARGET == HWY_AVX3
  return decltype(LaneWords::raw){_mm512_permutex2var_epi32(low.raw.raw, index.raw.raw, high.raw.raw)};
#else
  constexpr std::uint32_t last = lane_count - 1;
  const auto lane = hn::IndicesFromVec(word_tag, (index & last).raw);
  return select(signed_less(last, index), LaneWords(hn::TableLookupLanes(high.raw, lane)),
                hn::TableLookupLanes(low.raw, lane));
#endif
}
ASSAY_INLINE LaneWords gather_near(const std::uint32_t* words, LaneWords index) {
  return permute_two(hn::LoadU(word_tag, words), hn::LoadU(word_tag, words + lane_count), index);
}
ASSAY_INLINE LaneWords byte_of(LaneWords word, int index) {
  if (index == 0) return word & 255U;
  if (index == 3) return word >> 24;
  // One shuffle in place of a shift and a mask.
  const std::uint32_t first = 0x80808000U + static_cast<std::uint32_t>(index);
  alignas(16) const std::uint32_t pattern[4] = {first, first + 4, first + 8, first + 12};
  return hn::TableLookupBytesOr0(word.raw, hn::LoadDup128(word_tag, pattern));
}

// Floats.

ASSAY_INLINE LaneWords to_bits(Lanes x) { return LaneWords::of(x.raw); }
ASSAY_INLINE Lanes from_bits(LaneWords bits) { return hn::BitCast(float_tag, bits.raw); }
ASSAY_INLINE float first_lane(Lanes x) { return hn::GetLane(x.raw); }
ASSAY_INLINE float least_lane(Lanes x) { return hn::GetLane(hn::MinOfLanes(float_tag, x.raw)); }

ASSAY_INLINE Lanes operator+(Lanes a, Lanes b) { return a.raw + b.raw; }
ASSAY_INLINE Lanes operator-(Lanes a, Lanes b) { return a.raw - b.raw; }
ASSAY_INLINE Lanes operator*(Lanes a, Lanes b) { return a.raw * b.raw; }
ASSAY_INLINE Lanes operator/(Lanes a, Lanes b) { return a.raw / b.raw; }
ASSAY_INLINE Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
ASSAY_INLINE LaneMask operator<(Lanes a, Lanes b) { return a.raw < b.raw; }
ASSAY_INLINE LaneMask operator<=(Lanes a, Lanes b) { return a.raw <= b.raw; }
ASSAY_INLINE LaneMask operator>(Lanes a, Lanes b) { return b < a; }
ASSAY_INLINE LaneMask operator>=(Lanes a, Lanes b) { return b <= a; }
ASSAY_INLINE LaneMask operator==(Lanes a, Lanes b) { return a.raw == b.raw; }
ASSAY_INLINE LaneMask operator!=(Lanes a, Lanes b) { return !(a == b); }

ASSAY_INLINE Lanes abs(Lanes x) { return hn::Abs(x.raw); }
ASSAY_INLINE LaneMask is_nan(Lanes x) { return hn::IsNaN(x.raw); }
ASSAY_INLINE LaneMask is_inf(Lanes x) { return abs(x) == infinity; }
ASSAY_INLINE Lanes sqrt(Lanes x) { return hn::Sqrt(x.raw); }
ASSAY_INLINE Lanes floor(Lanes x) { return hn::Floor(x.raw); }
ASSAY_INLINE Lanes ceil(Lanes x) { return hn::Ceil(x.raw); }
ASSAY_INLINE Lanes trunc(Lanes x) { return hn::Trunc(x.raw); }
ASSAY_INLINE Lanes round_even(Lanes x) { return hn::Round(x.raw); }

#if HWY_ARCH_X86  // its minimum and maximum instructions are these very selections
ASSAY_INLINE Lanes smaller(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }
ASSAY_INLINE Lanes larger(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }
#else
ASSAY_INLINE Lanes smaller(Lanes a, Lanes b) { return select(a < b, a, b); }
ASSAY_INLINE Lanes larger(Lanes a, Lanes b) { return select(a > b, a, b); }
#endif
ASSAY_INLINE Lanes min(Lanes a, Lanes b) { return select(is_nan(a), b, smaller(b, a)); }
ASSAY_INLINE Lanes max(Lanes a, Lanes b) { return select(is_nan(a), b, larger(b, a)); }
ASSAY_INLINE Lanes saturate(Lanes x) { return smaller(larger(x, 0.0F), 1.0F); }

#if HWY_TARGET == HWY_SSE4
// The product is exact in binary64. Rounding the sum to odd there makes the second rounding harmless.
inline Lanes fma(Lanes a, Lanes b, Lanes c) {
  const auto half = [](auto x, auto y, auto z) {
    const hn::ScalableTag<double> wide;
    const hn::ScalableTag<std::uint64_t> bits;
    const auto product = hn::PromoteTo(wide, x) * hn::PromoteTo(wide, y);
    const auto addend = hn::PromoteTo(wide, z);
    const auto sum = product + addend;
    const auto addend_part = sum - product;
    const auto error = (product - (sum - addend_part)) + (addend - addend_part);
    const auto inexact = hn::BitCast(bits, hn::VecFromMask(wide, hn::Abs(error) > hn::Zero(wide)));
    const auto overshot = hn::And(hn::ShiftRight<63>(hn::BitCast(bits, hn::Xor(error, sum))), inexact);
    const auto odd = hn::Or(hn::BitCast(bits, sum) - overshot, hn::ShiftRight<63>(inexact));
    return hn::Vec128<float, 2>{_mm_cvtpd_ps(hn::BitCast(wide, odd).raw)};
  };
  const hn::Half<decltype(float_tag)> tag;
  return hn::Combine(float_tag, half(UpperHalf(tag, a.raw), UpperHalf(tag, b.raw), UpperHalf(tag, c.raw)),
                     half(LowerHalf(tag, a.raw), LowerHalf(tag, b.raw), LowerHalf(tag, c.raw)));
}
#else
ASSAY_INLINE Lanes fma(Lanes a, Lanes b, Lanes c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
#endif

// Conversions.

ASSAY_INLINE Lanes from_int(LaneWords word) { return hn::ConvertTo(float_tag, word.as_signed()); }
ASSAY_INLINE Lanes from_uint(LaneWords word) {
  return from_int(word >> 16) * 65536.0F + from_int(word & 0xffffU);
}
ASSAY_INLINE LaneWords round_to_int(Lanes x) {
  // Highway's version spends three more instructions on saturating.
#if HWY_TARGET == HWY_AVX3
  return decltype(LaneWords::raw){_mm512_cvtps_epi32(x.raw.raw)};
#elif HWY_TARGET == HWY_AVX2
  return decltype(LaneWords::raw){_mm256_cvtps_epi32(x.raw.raw)};
#else
  return LaneWords::of(hn::NearestInt(x.raw));
#endif
}
ASSAY_INLINE LaneWords floor_to_int(Lanes x) {
#if HWY_TARGET == HWY_AVX3 && defined(__OPTIMIZE__)  // otherwise GCC's intrinsic is a macro that warns
  return decltype(LaneWords::raw){
      _mm512_cvt_roundps_epi32(x.raw.raw, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC)};
#elif HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
  return round_to_int(floor(x));
#else
  return round_to_int(floor(larger(x, -0x1p31F)));
#endif
}
ASSAY_INLINE LaneWords to_int(Lanes x) {
  const LaneWords word = round_to_int(trunc(larger(select(is_nan(x), 0.0F, x), -0x1p31F)));
  return select(x >= 0x1p31F, 0x7fffffffU, word);
}
ASSAY_INLINE LaneWords to_uint(Lanes x) {
  return select(x >= 0x1p31F, to_int(x - 0x1p31F) + 0x80000000U, to_int(larger(x, 0.0F)));
}

// Where the CPU converts halves as half.hpp does. Highway's conversion cannot round toward zero.
#if HWY_TARGET == HWY_AVX3
ASSAY_INLINE Lanes from_half(LaneWords word) {
  return decltype(Lanes::raw){_mm512_cvtph_ps(_mm512_cvtepi32_epi16(word.raw.raw))};
}
ASSAY_INLINE LaneWords to_half(Lanes x) {
  const __m256i halves = _mm512_cvtps_ph(select(is_nan(x), canonical_nan, x).raw.raw, _MM_FROUND_TO_ZERO);
  return decltype(LaneWords::raw){_mm512_cvtepu16_epi32(halves)};
}
#elif HWY_TARGET == HWY_AVX2
ASSAY_INLINE Lanes from_half(LaneWords word) {
  const __m256i low = (word & 0xffffU).raw.raw;
  const __m128i halves = _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
  return decltype(Lanes::raw){_mm256_cvtph_ps(halves)};
}
ASSAY_INLINE std::array<Lanes, 2> from_halves(LaneWords word) {
  alignas(16) constexpr std::uint32_t lows_first[4] = {0x05040100, 0x0d0c0908, 0x07060302, 0x0f0e0b0a};
  const auto sorted = hn::TableLookupBytes(word.raw, hn::LoadDup128(word_tag, lows_first));
  const __m256i halves = _mm256_permute4x64_epi64(sorted.raw, 0xd8);
  return {decltype(Lanes::raw){_mm256_cvtph_ps(_mm256_castsi256_si128(halves))},
          decltype(Lanes::raw){_mm256_cvtph_ps(_mm256_extracti128_si256(halves, 1))}};
}
ASSAY_INLINE LaneWords to_half(Lanes x) {
  const __m128i halves = _mm256_cvtps_ph(select(is_nan(x), canonical_nan, x).raw.raw, _MM_FROUND_TO_ZERO);
  return decltype(LaneWords::raw){_mm256_cvtepu16_epi32(halves)};
}
#endif

template <>
struct LaneAccess<Lanes> {
  ASSAY_INLINE static LaneWords lane_index() {
    alignas(64) static constexpr std::uint32_t indices[16] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                              8, 9, 10, 11, 12, 13, 14, 15};
    return load(indices);
  }
  ASSAY_INLINE static LaneMask mask_from_bits(std::uint32_t bits, int first = 0) {
#if HWY_TARGET == HWY_AVX3
    return decltype(LaneMask::raw){static_cast<__mmask16>(bits >> first)};
#else
    const LaneWords own = LaneWords(1U << first) << lane_index();
    return (LaneWords(bits) & own) == own;
#endif
  }
  ASSAY_INLINE static LaneWords load(const std::uint32_t* words) { return hn::LoadU(word_tag, words); }
  ASSAY_INLINE static Lanes load(const float* values) { return hn::LoadU(float_tag, values); }
  ASSAY_INLINE static void store(LaneWords word, std::uint32_t* words) {
    hn::StoreU(word.raw, word_tag, words);
  }
  ASSAY_INLINE static void store(Lanes x, float* values) { hn::StoreU(x.raw, float_tag, values); }
  ASSAY_INLINE static void store_where(LaneMask mask, Lanes x, Lanes& place) {
#if HWY_TARGET == HWY_AVX3  // elsewhere a masked store is slower than a selection
    hn::BlendedStore(x.raw, mask.raw, float_tag, reinterpret_cast<float*>(&place));
#else
    place = select(mask, x, place);
#endif
  }
  ASSAY_INLINE static LaneWords compress(LaneMask mask, LaneWords word) {
#if HWY_TARGET == HWY_AVX3
    return hn::Compress(word.raw, hn::RebindMask(word_tag, mask.raw));
#else  // Highway's own copies its table to the stack at each call
    const auto lanes =
        hn::LoadU(hn::Rebind<std::uint8_t, decltype(word_tag)>(), chosen_lanes[mask_bits(mask)].data());
    return hn::TableLookupLanes(word.raw, hn::IndicesFromVec(word_tag, hn::PromoteTo(word_tag, lanes)));
#endif
  }
  ASSAY_INLINE static Lanes gather(const float* values, LaneWords index) {
    return hn::GatherIndex(float_tag, values, index.as_signed());
  }
  ASSAY_INLINE static LaneWords load_block(const std::uint32_t* words, std::ptrdiff_t stride) {
    return load_rows(word_tag, words, stride);
  }
  ASSAY_INLINE static void store_block(LaneWords word, std::uint32_t* words, std::ptrdiff_t stride) {
    store_rows(word_tag, word.raw, words, stride);
  }

 private:
#if HWY_TARGET != HWY_AVX3
  /// For each mask, the lanes that it chooses.
  static constexpr auto chosen_lanes = [] {
    std::array<std::array<std::uint8_t, lane_count>, 1 << lane_count> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
      for (std::uint32_t left = mask, n = 0; left != 0; left &= left - 1)
        table[mask][n++] = static_cast<std::uint8_t>(std::countr_zero(left));
    }
    return table;
  }();
#endif

  template <class Tag>
  ASSAY_INLINE static hn::Vec<Tag> load_rows(Tag tag, const std::uint32_t* words, std::ptrdiff_t stride) {
    if constexpr (constexpr std::ptrdiff_t rows = hn::MaxLanes(Tag()) / 4; rows == 1) {
      return hn::LoadU(tag, words);
    } else {
      const hn::Half<Tag> half;
      return hn::Combine(tag, load_rows(half, words + rows / 2 * stride, stride),
                         load_rows(half, words, stride));
    }
  }

  template <class Tag>
  ASSAY_INLINE static void store_rows(Tag tag, hn::Vec<Tag> vector, std::uint32_t* words,
                                      std::ptrdiff_t stride) {
    if constexpr (constexpr std::ptrdiff_t rows = hn::MaxLanes(Tag()) / 4; rows == 1) {
      hn::StoreU(vector, tag, words);
    } else {
      const hn::Half<Tag> half;
      store_rows(half, hn::LowerHalf(half, vector), words, stride);
      store_rows(half, hn::UpperHalf(half, vector), words + rows / 2 * stride, stride);
    }
  }
};

}  // namespace assay
