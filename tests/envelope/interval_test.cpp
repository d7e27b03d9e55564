#include "number/interval.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

namespace assay {
namespace {

bool holds(const Interval& range, double value) {
  return is_nan(range.low) || (range.low <= value && value <= range.high);
}
bool holds(const IntervalWord& range, std::uint32_t word) { return word - range.first <= range.span; }
bool holds(IntervalMask mask, bool value) { return value ? mask.maybe : !mask.sure; }
bool is_exactly(const Interval& range, float value) { return range.low == value && range.high == value; }

/// Seeded ranges, from points to ones that straddle zero, each with a value inside.
class RangeSource {
 public:
  std::pair<Interval, float> number(float scale) {
    const float low = (unit() * 2 - 1) * scale;
    const float high = low + (bits_() % 3 == 0 ? 0 : scale * std::pow(unit(), 12.0F));
    return {{low, high}, clamp(low + (high - low) * (unit() * 3 - 1), low, high)};
  }

  std::pair<IntervalWord, std::uint32_t> word() {
    const auto first = static_cast<std::uint32_t>((bits_() >> bits_() % 32) - 40);
    const auto span = static_cast<std::uint32_t>(bits_() % 2 == 0 ? 0 : bits_() >> bits_() % 32);
    return {{first, span}, first + static_cast<std::uint32_t>(bits_() % (span + 1ULL))};
  }

 private:
  float unit() { return std::uniform_real_distribution<float>()(bits_); }
  std::mt19937 bits_{6};
};

TEST(Interval, HoldsTheTrueValueOfEveryFunction) {
  struct Case {
    const char* name;
    float scale;
    std::function<Interval(Interval, Interval, Interval)> range;
    std::function<double(double, double, double)> truth;
  };
#define ASSAY_UNARY(name, scale)                              \
  Case {                                                      \
    #name, scale, [](auto x, auto, auto) { return name(x); }, \
        [](double x, auto, auto) { return std::name(x); }     \
  }
#define ASSAY_FORMULA(scale, range, truth)                                                    \
  Case {                                                                                      \
    #range, scale, [](Interval x, Interval y, [[maybe_unused]] Interval z) { return range; }, \
        [](double x, double y, [[maybe_unused]] double z) { return truth; }                   \
  }
  const std::vector<Case> cases = {ASSAY_UNARY(sqrt, 9),
                                   ASSAY_UNARY(exp, 30),
                                   ASSAY_UNARY(exp2, 160),
                                   ASSAY_UNARY(log, 9),
                                   ASSAY_UNARY(log2, 9),
                                   ASSAY_UNARY(sin, 300),
                                   ASSAY_UNARY(cos, 9),
                                   ASSAY_UNARY(tan, 9),
                                   ASSAY_UNARY(asin, 1),
                                   ASSAY_UNARY(acos, 1),
                                   ASSAY_UNARY(atan, 9),
                                   ASSAY_UNARY(sinh, 9),
                                   ASSAY_UNARY(cosh, 9),
                                   ASSAY_UNARY(tanh, 9),
                                   ASSAY_UNARY(asinh, 9),
                                   ASSAY_UNARY(acosh, 9),
                                   ASSAY_UNARY(atanh, 1),
                                   ASSAY_UNARY(abs, 9),
                                   ASSAY_UNARY(floor, 9),
                                   ASSAY_FORMULA(9, x + y, x + y),
                                   ASSAY_FORMULA(9, x - y, x - y),
                                   ASSAY_FORMULA(9, x * y, x * y),
                                   ASSAY_FORMULA(9, x / y, x / y),
                                   ASSAY_FORMULA(9, fma(x, y, z), x * y + z),
                                   ASSAY_FORMULA(3, pow(x, y), std::pow(x, y)),
                                   ASSAY_FORMULA(3, atan2(x, y), std::atan2(x, y)),
                                   ASSAY_FORMULA(2, mix(x, y, z), x + (y - x) * z),
                                   ASSAY_FORMULA(9, fract(x + y), x + y - std::floor(x + y)),
                                   ASSAY_FORMULA(9, mod(x, y), x - y * std::floor(x / y)),
                                   ASSAY_FORMULA(2, select(x < y, x, z), x < y ? x : z)};
#undef ASSAY_FORMULA
#undef ASSAY_UNARY
  for (const Case& function : cases) {
    RangeSource source;
    int bounded = 0;
    for (int i = 0; i < 2000; ++i) {
      const auto [x, a] = source.number(function.scale);
      const auto [y, b] = source.number(function.scale);
      const auto [z, c] = source.number(function.scale);
      const Interval result = function.range(x, y, z);
      if (!is_finite(result)) continue;
      ++bounded;
      ASSERT_TRUE(holds(result, function.truth(a, b, c)))
          << function.name << " at " << a << ", " << b << ", " << c;
    }
    EXPECT_GT(bounded, 700) << function.name;
  }
}

TEST(Interval, WordsHoldEveryOutcome) {
  RangeSource source;
  for (int i = 0; i < 20000; ++i) {
    const auto [x, a] = source.word();
    const auto [y, b] = source.word();
    const std::uint32_t by = b % 32;
    ASSERT_TRUE(holds(x + y, a + b) && holds(x - y, a - b) && holds(x * y, a * b) && holds(~x, ~a));
    ASSERT_TRUE(holds(x & y, a & b) && holds(x | y, a | b) && holds(x ^ y, a ^ b));
    ASSERT_TRUE(holds(x << by, a << by) && holds(x >> by, a >> by));
    ASSERT_TRUE(holds(signed_shift_right(x, by), signed_shift_right(a, by)));
    ASSERT_TRUE(holds(x < y, a < b) && holds(x == y, a == b) && holds(signed_less(x, y), signed_less(a, b)));
    ASSERT_TRUE(holds(hull(x, y), a) && holds(hull(x, y), b));
    ASSERT_TRUE(holds(from_int(x), from_int(a)) && holds(from_uint(x), from_uint(a)));
  }
}

TEST(Interval, ExactResultsStayPoints) {
  EXPECT_TRUE(is_exactly(Interval(1919.5F) * 0.5F + 3.0F, 962.75F));
  EXPECT_TRUE(is_exactly(Interval(6.0F) / 2.0F, 3));
  EXPECT_TRUE(is_exactly(pow(Interval(0.0F), 0.8F), 0));
  EXPECT_TRUE(is_exactly(smoothstep(Interval(0.2F), 0.3F, Interval(0.5F)), 1));
  const IntervalWord hashed = hash(to_int(Interval(-7.5F)));
  EXPECT_TRUE(hashed.is_point());
  EXPECT_EQ(hashed.first, hash(to_int(-7.5F)));
}

TEST(Interval, AnInexactSumHasBothNeighbours) {
  const Interval sum = Interval(1.0F) + 0x1p-30F;
  EXPECT_EQ(sum.low, 1);
  EXPECT_EQ(sum.high, 1 + ulp);
}

TEST(Interval, WhatIsUndefinedStaysUnbounded) {
  EXPECT_FALSE(is_finite(saturate(pow(Interval(-1e-7F, 0.5F), 5.0F))));
  EXPECT_FALSE(is_finite(max(pow(Interval(0.0F), 0.0F), 0.5F)));
  EXPECT_FALSE(is_finite(Interval(1.0F) / Interval(-1.0F, 1.0F)));
  EXPECT_FALSE(is_finite(fract(sin(Interval(12.9898F)) * 43758.5453F)));
  EXPECT_TRUE(is_exactly(select(IntervalMask(false), Interval::unbounded(), 2.0F), 2));
}

}  // namespace
}  // namespace assay
