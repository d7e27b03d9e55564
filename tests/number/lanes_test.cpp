#include <gtest/gtest.h>

#include "number/number.hpp"
#include "tests/number/operations.hpp"

namespace assay {
namespace {

Operands awkward_operands() {
  std::vector<float> special = {0,       0x1p-149F, 0x1p-127F, 0x1p-126F,    0x1p-24F, 0.5F,
                                1,       1.5F,      2.5F,      65504,        65520,    0x1p31F,
                                0x1p32F, 0x1p127F,  infinity,  canonical_nan};
  for (int i = 0; i < 16; ++i) special.push_back(-special[i]);
  Operands operands;
  const auto add = [&](float a, float b, float c) {
    operands.a.push_back(a);
    operands.b.push_back(b);
    operands.c.push_back(c);
  };
  for (const float a : special) {
    for (const float b : special) {
      for (const float c : special) add(a, b, c);
    }
  }
  std::mt19937 random(1);
  const auto ordinary = [&] { return float_between(random, -4, 4); };
  for (int i = 0; i < 8192; ++i) {
    add(any_float(random), any_float(random), any_float(random));
    add(ordinary(), ordinary(), ordinary());
    // The product lies halfway between two floats, so that a fused multiply-add hangs on the addend's sign.
    add(static_cast<float>(4097 + 2 * i % 1024), 4099, ordinary() * 0x1p-40F);
  }
  return operands;
}

TEST(Lanes, EqualPlainFloatInEveryOperation) {
  const Operands operands = awkward_operands();
  const Simd narrowest = available_simd().back();
  for (const NamedOperation& operation : operation_table(narrowest)->operations) {
    const std::vector<float> expected = evaluate(narrowest, operation.name, operands);
    for (const Simd simd : available_simd()) {
      const std::vector<float> results = evaluate(simd, operation.name, operands);
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (to_bits(results[i]) == to_bits(expected[i])) continue;
        if (operation.gives_float && is_nan(results[i]) && is_nan(expected[i])) continue;
        ADD_FAILURE() << operation.name << " on " << name_of(simd) << " of " << operands.a[i] << ", "
                      << operands.b[i] << ", " << operands.c[i] << " is " << results[i] << ", not "
                      << expected[i];
        break;
      }
    }
  }
}

TEST(Primitives, IgnoreNaNAsDirect3DDoes) {
  EXPECT_EQ(min(canonical_nan, 2.0F), 2);
  EXPECT_EQ(min(2.0F, canonical_nan), 2);
  EXPECT_EQ(max(canonical_nan, -2.0F), -2);
  EXPECT_EQ(max(-2.0F, canonical_nan), -2);
  EXPECT_EQ(saturate(canonical_nan), 0);
  EXPECT_EQ(to_int(canonical_nan), 0U);
}

TEST(Primitives, SaturateConversionsToIntegers) {
  EXPECT_EQ(to_int(1e20F), 0x7fffffffU);
  EXPECT_EQ(to_int(-1e20F), 0x80000000U);
  EXPECT_EQ(to_int(-1.9F), ~0U);
  EXPECT_EQ(to_uint(-5.0F), 0U);
  EXPECT_EQ(to_uint(infinity), ~0U);
}

TEST(Builtins, HaveTheirKnownValues) {
  EXPECT_EQ(mod(-0.25F, 1.0F), 0.75F);
  EXPECT_EQ(fmod(-0.25F, 1.0F), -0.25F);
  EXPECT_EQ(smoothstep(1.0F, 0.0F, 0.25F), 0.84375F);
  EXPECT_EQ(mix(2.0F, 1e-9F, 1.0F), 1e-9F);
  EXPECT_EQ(length(Vec3<float>{2, 3, 6}), 7);
  EXPECT_EQ(cross(Vec3<float>{1, 0, 0}, Vec3<float>{0, 1, 0}).z, 1);
}

}  // namespace
}  // namespace assay
