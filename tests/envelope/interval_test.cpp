#include "number/interval.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "number/affine.hpp"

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
                                   ASSAY_FORMULA(9, length(Vec3<Interval>(x, y, z)), std::hypot(x, y, z)),
                                   ASSAY_FORMULA(1e-22F, length(Vec2<Interval>(x, y)), std::hypot(x, y)),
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

TEST(Interval, RoundsOutwardAtTheEndsOfTheFloats) {
  constexpr float largest = std::numeric_limits<float>::max();
  constexpr float tiniest = std::numeric_limits<float>::denorm_min();
  const Interval overflow = Interval(largest) + largest;
  EXPECT_TRUE(overflow.low == largest && overflow.high == infinity);
  const Interval underflow = Interval(-1e-30F) * Interval(1e-30F);
  EXPECT_TRUE(underflow.low == -tiniest && underflow.high == 0);
  EXPECT_TRUE(to_bits(Interval(0.5F) - 0.5F).is_point());
}

TEST(Interval, ANormalHoldsEveryDirectionAndLittleMore) {
  RangeSource source;
  for (int i = 0; i < 5000; ++i) {
    const auto [x, a] = source.number(3);
    const auto [y, b] = source.number(3);
    const auto [z, c] = source.number(3);
    ASSERT_TRUE(holds(normalize(Vec3<Interval>{x, y, z}).x, a / std::hypot(double{a}, b, c)));
  }
  const Interval steep = normalize(Vec2<Interval>{{4.0F, 4.1F}, 1.0F}).x;
  EXPECT_LT(steep.high - steep.low, 0.002F);
}

Interval mean_of(const Interval& guess, const std::vector<std::pair<Interval, Interval>>& terms) {
  return weighted_mean(guess, static_cast<int>(terms.size()), [&](int i) { return terms[i]; });
}

TEST(Interval, AWeightedMeanHoldsEveryMeanOfItsRanges) {
  RangeSource source;
  for (int i = 0; i < 3000; ++i) {
    std::vector<std::pair<Interval, Interval>> terms;
    float sum = 0;
    float total = 0;
    for (int term = 0; term <= i % 9; ++term) {
      const auto [values, value] = source.number(2);
      const auto [weights, weight] = source.number(1);
      terms.emplace_back(values, weights + 1.0F);
      sum += value * (weight + 1);
      total += weight + 1;
    }
    const Interval mean = mean_of(source.number(2).first, terms);
    ASSERT_TRUE(is_finite(mean) && holds(mean, sum / total)) << i;
  }
  EXPECT_FALSE(is_finite(mean_of(1.0F, {{1.0F, 2.0F}, {3.0F, {-0.1F, 0.1F}}})));
}

/// Random programs, each run on a GPU that rounds every result a random way, for random values of the
/// symbols.
TEST(Affine, HoldsEveryValueThatAGpuMayCompute) {
  std::mt19937 bits(6);
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution<float>(low, high)(bits);
  };
  const auto rounded = [&](double exact) {
    const auto near = static_cast<float>(exact);
    return near == exact || bits() % 2 == 0 ? near
                                            : std::nextafter(near, exact > near ? infinity : -infinity);
  };
  int checked = 0;
  for (int program = 0; program < 4000; ++program) {
    std::vector<std::pair<Affine, float>> values;
    for (int symbol = 0; symbol < Affine::symbols; ++symbol) {
      const float low = between(-2, 2);
      Affine x(low, low + std::pow(10.0F, between(-8, 0)));
      name_rest(x, true, symbol);
      values.emplace_back(x, clamp(x.low + (x.high - x.low) * between(-1, 2), x.low, x.high));
    }
    for (int step = 0; step < 25; ++step) {
      const auto& [x, a] = values[bits() % values.size()];
      const auto& [y, b] = values[bits() % values.size()];
      const float squares = rounded(double{rounded(double{a} * a)} + rounded(double{b} * b));
      const Vec2<Affine> both = {x, y};
      const std::vector<std::pair<Affine, float>> outcomes = {
          {x + y, rounded(double{a} + b)},
          {x - y, rounded(double{a} - b)},
          {x * y, rounded(double{a} * b)},
          {x + 0.7F, rounded(double{a} + 0.7F)},
          {x * -0.7F, rounded(double{a} * -0.7F)},
          {normalize(both).x, rounded(a / std::sqrt(double{squares}))},
          {x / y, rounded(double{a} / b)},
          {sqrt(x), rounded(std::sqrt(double{a}))},
          {inversesqrt(x), rounded(1 / std::sqrt(double{a}))},
          {sin(x), std::sin(a)},
          {cos(x), std::cos(a)},
          {abs(x), abs(a)},
          {min(x, y), min(a, b)},
          {max(x, y), max(a, b)},
          {saturate(x), saturate(a)},
          {fract(x), fract(a)},
          {mix(x, y, Affine(0.3F)), mix(a, b, 0.3F)},
          {dot(both, both), squares},
          {length(both), rounded(std::sqrt(double{squares}))},
          {select(x < y, x, y * 2.0F), a < b ? a : b * 2}};
      const std::size_t choice = bits() % outcomes.size();
      const auto& [result, truth] = outcomes[choice];
      if (!is_finite(result)) continue;
      ASSERT_TRUE(holds(result, truth)) << "operation " << choice << " of " << a << " and " << b;
      values.emplace_back(result, truth);
      ++checked;
    }
  }
  EXPECT_GT(checked, 80'000);
}

TEST(Affine, ErrorsWithOneSymbolCancel) {
  Affine x(1.0F, 1.01F);
  name_rest(x, true, 0);
  const Affine nothing = (x + 1.0F) * x - x * x - x;
  EXPECT_LT(magnitude(nothing), 1e-4F);
}

TEST(Affine, ADirectionIgnoresAnErrorAlongIt) {
  Affine size(1.0F, 1.001F);
  name_rest(size, true, 0);
  const Affine x = normalize(Vec2<Affine>{size * 3.0F, size * 4.0F}).x;
  EXPECT_TRUE(x.low < 0.6F && x.high > 0.6F && x.high - x.low < 1e-5F) << x.low << " to " << x.high;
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
