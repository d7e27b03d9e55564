// Finds the quotients whose two sides share their errors, which dividing two ranges cannot know.
#include <bit>
#include <map>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

class QuotientFinder {
 public:
  explicit QuotientFinder(const Code& code) {
    for (const Operation& operation : code.prologue) {
      if (operation.code == Opcode::constant) constants_[operation.results[0]] = operation.immediate;
    }
    for (const Operation& operation : code.body) {
      if (operation.code == Opcode::add) sums_[operation.results[0]] = operation.operands;
      if (operation.code == Opcode::multiply) products_[operation.results[0]] = operation.operands;
    }
  }

  /// The operation that narrows a division's result, if there is one.
  [[nodiscard]] std::optional<Operation> narrowing(const Operation& division) const {
    const Value top = division.operands[0];
    const Value bottom = division.operands[1];
    Values operands = division.results;
    // Tone curves have the form a / (a + b), and bilateral and lens blurs that of a weighted mean.
    if (const std::optional<Value> other = other_operand(sums_, bottom, top)) {
      operands.insert(operands.end(), {top, *other});
      return Operation{Opcode::share, division.results, operands};
    }
    if (add_terms(top, bottom, operands)) return Operation{Opcode::mean, division.results, operands};
    return std::nullopt;
  }

 private:
  using Pairs = std::map<Value, Values>;

  /// Bounds the work, and the values that stay alive for one division.
  static constexpr int most_steps = 256;

  static std::optional<Value> other_operand(const Pairs& pairs, Value result, Value known) {
    const auto pair = pairs.find(result);
    if (pair == pairs.end() || (pair->second[0] != known && pair->second[1] != known)) return std::nullopt;
    return pair->second[pair->second[0] == known ? 1 : 0];
  }

  [[nodiscard]] bool is_constant(Value value, float number) const {
    return constants_.contains(value) && constants_.at(value) == std::bit_cast<std::uint32_t>(number);
  }

  /// Walks both sums in step, and appends each value and its weight. False if they do not match.
  bool add_terms(Value top, Value bottom, Values& terms) const {
    std::vector<std::pair<Value, Value>> pending = {{top, bottom}};
    for (int step = 0; step < most_steps && !pending.empty(); ++step) {
      const auto [term, weight] = pending.back();
      pending.pop_back();
      if (is_constant(term, 0) && is_constant(weight, 0)) continue;
      if (const auto value = is_constant(weight, 1) ? term : other_operand(products_, term, weight)) {
        terms.insert(terms.end(), {*value, weight});
      } else if (sums_.contains(term) && sums_.contains(weight)) {
        for (int side = 0; side < 2; ++side)
          pending.emplace_back(sums_.at(term)[side], sums_.at(weight)[side]);
      } else {
        return false;
      }
    }
    return pending.empty();
  }

  std::map<Value, std::uint32_t> constants_;
  Pairs sums_;
  Pairs products_;
};

}  // namespace

void narrow_quotients(Code& code) {
  const QuotientFinder finder(code);
  std::vector<Operation> body;
  for (const Operation& operation : code.body) {
    body.push_back(operation);
    if (operation.code != Opcode::divide) continue;
    if (std::optional<Operation> narrowing = finder.narrowing(operation))
      body.push_back(std::move(*narrowing));
  }
  code.body = std::move(body);
}

}  // namespace assay::spirv
