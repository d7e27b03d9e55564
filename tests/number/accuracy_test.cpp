// The worst error of each maths function, against MPFR. To repeat the figures written beside the
// functions, run with ASSAY_ACCURACY_SAMPLES=2000000.
#include <gtest/gtest.h>
#include <mpfr.h>

#include <cstdlib>
#include <functional>
#include <iostream>

#include "number/number.hpp"
#include "tests/number/operations.hpp"

namespace assay {
namespace {

using Reference = std::function<void(mpfr_ptr, mpfr_srcptr, mpfr_srcptr)>;
using Sample = std::function<std::pair<float, float>(std::mt19937&)>;

Reference unary(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](mpfr_ptr out, mpfr_srcptr a, mpfr_srcptr) { function(out, a, MPFR_RNDN); };
}

Reference binary(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](mpfr_ptr out, mpfr_srcptr a, mpfr_srcptr b) { function(out, a, b, MPFR_RNDN); };
}

double error_in_ulp(float result, double exact) {
  if (std::isnan(exact) || is_nan(result)) return std::isnan(exact) == is_nan(result) ? 0 : infinity;
  // Infinity counts as the float after the largest.
  const auto bounded = [](double x) { return std::clamp(x, -0x1p128, 0x1p128); };
  const int exponent = std::clamp(std::ilogb(exact), -126, 127);
  return std::ldexp(std::abs(bounded(result) - bounded(exact)), 23 - exponent);
}

void expect_within_two_ulp(std::string_view name, const Reference& reference, const Sample& sample) {
  const char* wanted = std::getenv("ASSAY_ACCURACY_SAMPLES");
  const int count = (wanted != nullptr ? std::stoi(wanted) : 20'000) / 16 * 16;
  std::mt19937 random(7);
  Operands operands;
  for (int i = 0; i < count; ++i) {
    const auto [a, b] = sample(random);
    operands.a.push_back(a);
    operands.b.push_back(b);
  }
  operands.c = operands.a;
  const std::vector<float> results = evaluate(available_simd().front(), name, operands);

  MPFR_DECL_INIT(a, 53);
  MPFR_DECL_INIT(b, 53);
  MPFR_DECL_INIT(exact, 53);
  double worst = 0;
  int worst_index = 0;
  for (int i = 0; i < count; ++i) {
    mpfr_set_flt(a, operands.a[i], MPFR_RNDN);
    mpfr_set_flt(b, operands.b[i], MPFR_RNDN);
    reference(exact, a, b);
    const double error = error_in_ulp(results[i], mpfr_get_d(exact, MPFR_RNDN));
    if (error > worst) std::tie(worst, worst_index) = std::pair(error, i);
  }
  std::cout << name << ": " << worst << " ULP\n";
  EXPECT_LE(worst, 2) << name << " at " << std::hexfloat << operands.a[worst_index] << ", "
                      << operands.b[worst_index];
}

/// A third each: any float within ±limit, an even spread within ±busy, and an even spread within ±1.
Sample within(float limit, float busy) {
  return [=](std::mt19937& random) {
    const auto kind = random() % 3;
    float x =
        kind == 0 ? any_float(random) : float_between(random, kind == 1 ? -busy : -1, kind == 1 ? busy : 1);
    while (abs(x) > limit) x = any_float(random);
    return std::pair(x, 0.0F);
  };
}

TEST(Accuracy, Exponentials) {
  expect_within_two_ulp("exp(a)", unary(mpfr_exp), within(infinity, 105));
  expect_within_two_ulp("exp2(a)", unary(mpfr_exp2), within(infinity, 150));
  expect_within_two_ulp("log(a)", unary(mpfr_log), within(infinity, 3));
  expect_within_two_ulp("log2(a)", unary(mpfr_log2), within(infinity, 3));
  expect_within_two_ulp("inversesqrt(a)", unary(mpfr_rec_sqrt), within(infinity, 4));
}

TEST(Accuracy, Pow) {
  expect_within_two_ulp("pow(a, b)", binary(mpfr_pow), [](std::mt19937& random) {
    const float x = random() % 4 == 0 ? from_bits(1 + random() % 0x7f7fffff) : float_between(random, 1e-6, 3);
    return std::pair(x, float_between(random, -32, 32) * (random() % 2 == 0 ? 1.0F : 0.05F));
  });
  // Specular highlights: a base near 1 to a high power.
  expect_within_two_ulp("pow(a, b)", binary(mpfr_pow), [](std::mt19937& random) {
    const float x = 1 + float_between(random, -0.3, 0.3) * (random() % 2 == 0 ? 1.0F : 0.01F);
    return std::pair(x, x == 1 ? 1 : float_between(random, -24, 24) / log2(x));
  });
}

TEST(Accuracy, Circular) {
  const Sample angle = [](std::mt19937& random) {
    if (random() % 4 != 0) return within(100'000, random() % 2 == 0 ? 100'000 : 10)(random);
    // Next to a multiple of π/2, where range reduction cancels the most.
    return std::pair(static_cast<float>(static_cast<double>(random() % 63'661) * 1.5707963267948966), 0.0F);
  };
  expect_within_two_ulp("sin(a)", unary(mpfr_sin), angle);
  expect_within_two_ulp("cos(a)", unary(mpfr_cos), angle);
  expect_within_two_ulp("tan(a)", unary(mpfr_tan), angle);
}

TEST(Accuracy, InverseCircular) {
  expect_within_two_ulp("asin(a)", unary(mpfr_asin), within(2, 1));
  expect_within_two_ulp("acos(a)", unary(mpfr_acos), within(2, 1));
  expect_within_two_ulp("atan(a)", unary(mpfr_atan), within(infinity, 4));
  expect_within_two_ulp("atan2(a, b)", binary(mpfr_atan2), [](std::mt19937& random) {
    const float y = within(infinity, 4)(random).first;
    const float x = within(infinity, 4)(random).first;
    return std::pair(y, max(abs(x), abs(y)) < 0x1p-100F ? 1 : x);
  });
}

TEST(Accuracy, Hyperbolic) {
  expect_within_two_ulp("sinh(a)", unary(mpfr_sinh), within(1e4F, 90));
  expect_within_two_ulp("cosh(a)", unary(mpfr_cosh), within(1e4F, 90));
  expect_within_two_ulp("tanh(a)", unary(mpfr_tanh), within(infinity, 12));
  expect_within_two_ulp("asinh(a)", unary(mpfr_asinh), within(infinity, 10));
  expect_within_two_ulp("acosh(a)", unary(mpfr_acosh), within(infinity, 3));
  expect_within_two_ulp("atanh(a)", unary(mpfr_atanh), within(2, 1));
}

TEST(Accuracy, LimitsAndExactCases) {
  EXPECT_TRUE(is_nan(pow(-2.0F, 2.0F)));
  EXPECT_TRUE(is_nan(pow(0.0F, 0.0F)));
  EXPECT_EQ(pow(0.0F, 0.8F), 0);
  EXPECT_EQ(pow(0.0F, -1.0F), infinity);
  EXPECT_EQ(pow(1.0F, 0.8F), 1);
  EXPECT_EQ(pow(2.0F, 10.0F), 1024);
  EXPECT_EQ(pow(0.3F, 0.0F), 1);
  EXPECT_EQ(exp2(-149.0F), 0x1p-149F);
  EXPECT_EQ(exp(-infinity), 0);
  EXPECT_EQ(log2(0.0F), -infinity);
  EXPECT_EQ(log2(8.0F), 3);
  EXPECT_TRUE(is_nan(sin(infinity)));
  EXPECT_LE(abs(sin(1e30F)), 1);
  EXPECT_EQ(atan2(0.0F, -1.0F), pi);
  EXPECT_EQ(atan2(0.0F, 0.0F), 0);
  EXPECT_EQ(acos(1.0F), 0);
  EXPECT_EQ(sinh(-infinity), -infinity);
}

}  // namespace
}  // namespace assay
