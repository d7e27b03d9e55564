// Seeded programs of nested branches, loops, switches, calls and early exits, each as GLSL and as a closure
// that works out the same answer for one pixel in the plain way.
#pragma once

#include <fmt/core.h>

#include <array>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace assay::test {

class RandomProgram {
 public:
  struct State {
    std::array<std::uint32_t, 4> v;
    std::uint32_t x = 0;
    std::uint32_t counter = 0;  // of the innermost loop
  };
  enum class Exit : std::uint8_t { none, by_break, by_continue, by_return, by_discard };
  struct Statement {
    std::string text;
    std::function<Exit(State&)> run;
  };

  explicit RandomProgram(std::uint32_t seed) : random_(seed) {
    source = "uint v[4];\n";
    for (int i = 0; i < 3; ++i) {
      functions_.push_back(block({.depth = 3}));
      source += fmt::format("void f{}(uint i3) {}\n", i, functions_.back().text);
    }
    source +=
        "void main() { v = uint[](X, Y, 2, 3); f2(0); color = vec4(uvec4(v[0], v[1], v[2], v[3]) & 0xffffu); "
        "}";
  }

  /// False if the pixel is discarded.
  bool run(State& state) const { return functions_.back().run(state) != Exit::by_discard; }

  std::string source;

 private:
  struct Scope {
    int depth = 0;
    int counter = 3;  // names the variable
    bool breaks = false;
    bool continues = false;
  };
  struct Expression {
    std::string text;
    std::function<std::uint32_t(const State&)> of;
  };

  std::uint32_t below(std::uint32_t end) { return random_() % end; }

  Expression operand(const Scope& scope) {
    const std::uint32_t n = below(4);
    switch (below(6)) {
      case 0: return {fmt::format("{}u", n), [=](const State&) { return n; }};
      case 1: return {fmt::format("i{}", scope.counter), [](const State& s) { return s.counter; }};
      case 2: return {"uint(X)", [](const State& s) { return s.x; }};
      case 3: return {fmt::format("v[v[{}] & 3u]", n), [=](const State& s) { return s.v[s.v[n] & 3]; }};
      default: return {fmt::format("v[{}]", n), [=](const State& s) { return s.v[n]; }};
    }
  }

  Statement assignment(const Scope& scope) {
    const Expression index = below(4) == 0 ? operand(scope) : constant(below(4));
    const Expression a = operand(scope);
    const bool copies = below(3) == 0;
    const Expression b = operand(scope);
    return {fmt::format("v[{} & 3u] = {};", index.text,
                        copies ? a.text : a.text + " * 5u + (" + b.text + " >> 1) + 1u"),
            [=](State& s) {
              s.v[index.of(s) & 3] = copies ? a.of(s) : a.of(s) * 5 + (b.of(s) >> 1) + 1;
              return Exit::none;
            }};
  }

  static Expression constant(std::uint32_t n) {
    return {fmt::format("{}u", n), [=](const State&) { return n; }};
  }

  Statement branch(const Scope& scope) {
    const Expression test = operand(scope);
    const Statement yes = below(2) == 0 ? early_exit(scope) : block(scope);
    const Statement no = block(scope);
    return {fmt::format("if ({} % 3u == 1u) {} else {}", test.text, yes.text, no.text),
            [=](State& s) { return (test.of(s) % 3 == 1 ? yes : no).run(s); }};
  }

  Statement early_exit(const Scope& scope) {
    const Statement before = assignment(scope);
    const std::uint32_t choice = below(12);
    Exit exit = choice == 0 ? Exit::by_discard : Exit::by_return;
    if (choice > 2 && scope.breaks) exit = Exit::by_break;
    if (choice > 7 && scope.continues) exit = Exit::by_continue;
    constexpr const char* words[] = {"", "break", "continue", "return", "discard"};
    return {fmt::format("{{ {} {}; }}", before.text, words[static_cast<int>(exit)]), [=](State& s) {
              before.run(s);
              return exit;
            }};
  }

  Statement loop(const Scope& scope) {
    const Expression end = operand(scope);
    const Statement body = block({scope.depth, scope.depth, true, true});
    return {fmt::format("for (uint i{0} = 0u, n = {1} & 3u; i{0} <= n; ++i{0}) {2}", scope.depth, end.text,
                        body.text),
            [=](State& s) {
              const std::uint32_t outer = s.counter;
              Exit exit = Exit::none;
              for (std::uint32_t i = 0, n = end.of(s) & 3;
                   i <= n && (exit == Exit::none || exit == Exit::by_continue); ++i) {
                s.counter = i;
                exit = body.run(s);
              }
              s.counter = outer;
              return exit >= Exit::by_return ? exit : Exit::none;
            }};
  }

  Statement choice(Scope scope) {
    scope.breaks = true;
    const Expression test = operand(scope);
    const std::array<Statement, 3> cases{block(scope), block(scope), block(scope)};
    return {fmt::format("switch ({} & 3u) {{ case 0u: {} case 2u: {} break; default: {} }}", test.text,
                        cases[0].text, cases[1].text, cases[2].text),
            [=](State& s) {
              const std::uint32_t value = test.of(s) & 3;
              Exit exit = value == 0 ? cases[0].run(s) : Exit::none;
              if (exit == Exit::none) exit = cases[value % 2 == 0 ? 1 : 2].run(s);
              return exit == Exit::by_break ? Exit::none : exit;
            }};
  }

  Statement call(const Scope& scope) {
    const std::size_t index = functions_.size() - 1;
    return {fmt::format("f{}(i{});", index, scope.counter), [callee = functions_[index]](State& s) {
              return callee.run(s) == Exit::by_discard ? Exit::by_discard : Exit::none;
            }};
  }

  Statement statement(Scope scope) {
    if (--scope.depth < 0) return assignment(scope);
    switch (below(8)) {
      case 0:
      case 1:
      case 2: return branch(scope);
      case 3:
      case 4: return loop(scope);
      case 5: return below(2) == 0 ? choice(scope) : assignment(scope);
      case 6: return functions_.empty() || scope.depth == 0 ? assignment(scope) : call(scope);
      default: return assignment(scope);
    }
  }

  Statement block(const Scope& scope) {
    const Statement first = statement(scope);
    const Statement second = below(3) == 0 ? assignment(scope) : statement(scope);
    return {fmt::format("{{\n{}\n{}\n}}", first.text, second.text), [=](State& s) {
              const Exit exit = first.run(s);
              return exit == Exit::none ? second.run(s) : exit;
            }};
  }

  std::mt19937 random_;
  std::vector<Statement> functions_;
};

}  // namespace assay::test
