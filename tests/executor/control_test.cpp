// Lanes that take different paths.
#include <spirv-tools/optimizer.hpp>

#include "tests/executor/random_program.hpp"
#include "tests/executor/rig.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Painter answers_of(const RandomProgram& program) {
  return [&](int x, int y) {
    RandomProgram::State state{{static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), 2, 3},
                               static_cast<std::uint32_t>(x)};
    if (!program.run(state)) return Rig::background;
    return numbers(state.v[0] & 0xffff, state.v[1] & 0xffff, state.v[2] & 0xffff, state.v[3] & 0xffff);
  };
}

/// The seeds start where --gtest_random_seed says, so that a longer hunt needs no new build.
std::uint32_t first_seed() { return 1000 * GTEST_FLAG_GET(random_seed); }

TEST(Control, RandomProgramsGiveWhatPlainCodeDoes) {
  for (std::uint32_t seed = first_seed(); seed < first_seed() + 30; ++seed) {
    const RandomProgram program(seed);
    SCOPED_TRACE(program.source);
    const Rig rig(program.source, {21, 10});
    ASSERT_NO_FATAL_FAILURE(expect_pixels(rig.render(), answers_of(program)));
    // Integers leave a GPU no latitude.
    for (const Image& bound : rig.bound()) ASSERT_NO_FATAL_FAILURE(expect_pixels(bound, answers_of(program)));
  }
}

// An optimiser's output has phis, merged returns, and values that are used after their loop.
TEST(Control, OptimisedProgramsDoToo) {
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.RegisterPassesFromFlags({"--merge-return", "--inline-entry-points-exhaustive",
                                     "--private-to-local", "--eliminate-dead-functions", "--ssa-rewrite",
                                     "--redundancy-elimination", "--merge-blocks"});
  for (std::uint32_t seed = first_seed(); seed < first_seed() + 12; ++seed) {
    const RandomProgram program(seed);
    SCOPED_TRACE(program.source);
    const spirv::Words words = fragment_words(program.source);
    ShaderCode code;
    ASSERT_TRUE(optimizer.Run(words.data(), words.size(), &code.fragment));
    ASSERT_NO_FATAL_FAILURE(expect_pixels(Rig(code, {21, 10}).render(), answers_of(program)));
  }
}

TEST(Control, ALoopsVariablesChangeAllAtOnce) {
  const Rig rig(R"(void main() {
    int a = 0, b = 1, p = 5, q = 7, i = 0;
    do { int sum = a + b; a = b; b = sum; int t = p; p = q; q = t; } while (++i < X);
    color = vec4(a, b, p, q);
  })");
  constexpr int fibonacci[] = {1, 1, 1, 2, 3, 5, 8, 13, 21};
  expect_pixels(rig.render(), [&](int x, int) {
    const int turns = std::max(x, 1);
    return numbers(fibonacci[turns], fibonacci[turns + 1], turns % 2 == 1 ? 7 : 5, turns % 2 == 1 ? 5 : 7);
  });
}

TEST(Control, ReturnsAValueFromInsideTwoLoops) {
  const Rig rig(R"(
    int factor(int n) {
      for (int a = 2; a < n; ++a) for (int b = 2; b < n; ++b) if (a * b == n) return a;
      return 0;
    }
    void main() { color = vec4(factor(X)); })",
                {16, 1});
  constexpr int least[] = {0, 0, 0, 0, 2, 0, 2, 0, 2, 3, 2, 0, 2, 0, 2, 3};
  expect_pixels(rig.render(), [&](int x, int) { return everywhere(least[x]); });
}

TEST(Control, ADemotedLaneStillHelpsItsQuad) {
  const spirv::Words words = spirv::compile_glsl(spirv::ShaderStage::fragment, {"demote.frag", R"(#version 450
    #extension GL_EXT_demote_to_helper_invocation : require
    layout(location = 0) out vec4 color;
    void main() {
      if (int(gl_FragCoord.x) % 2 == 1) demote;
      color = vec4(dFdx(helperInvocationEXT() ? 5.0 : 2.0));
    })"});
  expect_pixels(Rig(ShaderCode{.fragment = words}).render(),
                [](int x, int) { return x % 2 == 1 ? Rig::background : everywhere(3); });
}

TEST(Control, ALongLoopThatEndsIsNoError) {
  const Rig rig("void main() { int n = 0; while (n < 30000 + X) ++n; color = vec4(n); }", {40, 2});
  expect_pixels(rig.render(), [](int x, int) { return everywhere(30000 + x); });
}

TEST(Control, AnEndlessLoopIsAnErrorAtItsLine) {
  const Rig rig(
      "void main() {\n float x = uv.x;\n while (x >= 0) {\n x = fract(x * 3); }\n color = vec4(x); }",
      {1920, 1080});
  EXPECT_THAT(error_of([&] { (void)rig.render(); }),
              testing::ContainsRegex("test.frag:[34]: a loop did not end within the limit of 1000000"));
  EXPECT_THAT(error_of([] { (void)Rig("void main() { for (;;) {} }").render(); }), HasSubstr("did not end"));
}

TEST(Control, WorkOnUniformsIsDoneOnceAndCountedLoopsAreUnrolled) {
  const std::string listing = Rig(R"(
    layout(binding = 0) uniform Block { float sigma; };
    void main() { color = vec4(0); for (float i = 1; i < 4; ++i) color.x += uv.x * exp(-i * sigma); })")
                                  .listing();
  const std::string body = listing.substr(listing.find("body:"));
  EXPECT_THAT(listing, HasSubstr("exp"));
  EXPECT_THAT(body, Not(HasSubstr("exp")));
  EXPECT_THAT(body, Not(HasSubstr("loop")));
}

}  // namespace
}  // namespace assay::test
