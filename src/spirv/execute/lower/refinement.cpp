// Adds the operations with which the envelope follows a shader more closely. None changes a real value.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

bool is_varying_real(const Code& code, Value value) {
  return code.slots[value].varying && code.slots[value].kind == Kind::real;
}

struct LoopValues {
  /// The variables that reach the next turn by more than one way, and then the others.
  Values variables;
  std::uint32_t entangled = 0;
  Values exits;
};

/// `body` runs from a loop's start to its end.
LoopValues loop_values(const Code& code, std::span<const Operation> body) {
  std::map<Value, int> ways;
  std::set<Value> variables;
  std::set<Value> exits;
  for (const Operation& operation : std::views::reverse(body)) {
    int onward = 0;
    for (const Value result : operation.results) {
      if (!is_varying_real(code, result)) continue;
      if (operation.code == Opcode::keep) exits.insert(result);
      if (operation.code == Opcode::move_real) variables.insert(result);
      onward += operation.code == Opcode::move_real ? 1 : ways[result];
    }
    for (const Value operand : operation.operands) ways[operand] = std::min(2, ways[operand] + onward);
  }
  LoopValues values{{variables.begin(), variables.end()}, 0, {exits.begin(), exits.end()}};
  const auto others = std::stable_partition(values.variables.begin(), values.variables.end(),
                                            [&](Value variable) { return ways[variable] > 1; });
  values.entangled = static_cast<std::uint32_t>(others - values.variables.begin());
  return values;
}

/// Gives symbols to the variables of each innermost loop that needs them.
void add_symbols(Code& code) {
  struct Open {
    std::size_t start;
    bool holds_symbols = false;  // or has a loop inside that does
  };
  std::vector<Operation> body;
  std::vector<Open> open;
  std::optional<std::size_t> last_exits;
  for (Operation& operation : code.body) {
    if (operation.code == Opcode::enter || operation.code == Opcode::loop) open.push_back({body.size()});
    body.push_back(std::move(operation));
    if (body.back().code != Opcode::leave) continue;
    const std::size_t start = open.back().start;
    const bool is_candidate = body[start].code == Opcode::loop && !open.back().holds_symbols;
    open.pop_back();
    if (!is_candidate) continue;
    const LoopValues values = loop_values(code, std::span(body).subspan(start));
    if (values.entangled == 0) continue;
    code.feedback = std::max(code.feedback, values.entangled);
    body.insert(body.begin() + start + 1,
                {Opcode::renew, values.variables, values.variables, values.entangled});
    for (Open& outer : open) outer.holds_symbols = true;
    const auto is_loop = [&](const Open& outer) { return body[outer.start].code == Opcode::loop; };
    last_exits = std::ranges::any_of(open, is_loop) ? std::nullopt : std::optional(body.size());
    body.push_back({Opcode::renew, values.exits, values.exits});
  }
  // No later loop needs the symbols, so what the last one gives may keep them.
  if (last_exits) {
    Operation& renew = body[*last_exits];
    renew.immediate = static_cast<std::uint32_t>(renew.results.size());
    renew.detail = 1;
  }
  code.body = std::move(body);
}

/// Offers the symbols that loops leave over to the errors that are large and are used again and again: first
/// a sine of the time, and then a direction ahead of every loop, such as a ray.
void add_spare_symbols(Code& code) {
  std::uint32_t given = 0;
  const auto offer = [&](std::vector<Operation>& operations, Opcode first, Opcode last) {
    std::vector<Operation> result;
    bool looped = false;
    for (const Operation& operation : operations) {
      result.push_back(operation);
      looped = looped || operation.code == Opcode::loop;
      if (!looped && operation.code >= first && operation.code <= last)
        result.push_back({Opcode::symbol, operation.results, operation.results, given++});
    }
    operations = std::move(result);
  };
  offer(code.prologue, Opcode::sin, Opcode::cos);
  offer(code.body, Opcode::normalize2, Opcode::normalize4);
}

/// Inside a loop's branch on `dot(z, z) < limit` or the like, replaces z by z held to that limit.
class Confiner {
 public:
  explicit Confiner(Code& code) : code_(code) {
    for (const Operation& operation : code.body) {
      if (!operation.results.empty() && operation.code != Opcode::keep)
        makers_[operation.results[0]] = &operation;
    }
  }

  std::vector<Operation> confined_body() {
    std::vector<Open> open(1);
    for (Operation operation : code_.body) {
      const Value condition = operation.code == Opcode::enter ? operation.operands[0] : 0;
      for (Value& operand : operation.operands) operand = open.back().current(operand);
      body_.push_back(operation);
      if (operation.code == Opcode::leave) open.pop_back();
      if (operation.code != Opcode::enter && operation.code != Opcode::loop) continue;
      open.push_back(open.back());
      open.back().in_loop |= operation.code == Opcode::loop;
      if (operation.code == Opcode::enter && open.back().in_loop)
        assume(condition, operation.immediate != 0, open.back());
    }
    return std::move(body_);
  }

 private:
  /// Conditions nest no deeper in any likely shader, and a hostile one must not make this slow.
  static constexpr int deepest = 4;

  struct Open {
    bool in_loop = false;
    std::map<Value, Value> replaced;

    [[nodiscard]] Value current(Value value) const {
      return replaced.contains(value) ? replaced.at(value) : value;
    }
  };

  [[nodiscard]] const Operation& maker_of(Value value) const {
    return makers_.contains(value) ? *makers_.at(value) : unknown_;
  }

  void assume(Value condition, bool holds, Open& region, int depth = 0) {
    const Operation& test = maker_of(condition);
    if (test.code == Opcode::less || test.code == Opcode::less_equal) {
      const Value measure = test.operands[holds ? 0 : 1];
      const Opcode code = maker_of(measure).code;
      const bool is_size = code == Opcode::abs || (code >= Opcode::length2 && code <= Opcode::length4);
      for (const Value part : is_size ? maker_of(measure).operands : squared_in(measure)) {
        if (!is_varying_real(code_, part)) continue;
        const auto fresh = static_cast<Value>(code_.slots.size());
        code_.slots.push_back({Kind::real, true});
        body_.push_back({Opcode::confine,
                         {fresh},
                         {region.current(part), measure, test.operands[holds ? 1 : 0]},
                         is_size ? 0U : 1U});
        region.replaced[part] = fresh;
      }
    } else if (depth < deepest &&
               (test.code == Opcode::opposite || test.code == (holds ? Opcode::both : Opcode::either))) {
      for (const Value part : test.operands)
        assume(part, holds != (test.code == Opcode::opposite), region, depth + 1);
    }
  }

  /// The values whose squares add up to `sum`, or none.
  [[nodiscard]] Values squared_in(Value sum, int depth = 0) const {
    const Operation& maker = maker_of(sum);
    if (maker.code >= Opcode::square2 && maker.code <= Opcode::square4) return maker.operands;
    if (maker.code == Opcode::multiply && maker.operands[0] == maker.operands[1]) return {maker.operands[0]};
    if (maker.code != Opcode::add || depth == deepest) return {};
    Values parts = squared_in(maker.operands[0], depth + 1);
    const Values more = squared_in(maker.operands[1], depth + 1);
    if (parts.empty() || more.empty()) return {};
    parts.insert(parts.end(), more.begin(), more.end());
    return parts;
  }

  Code& code_;
  std::map<Value, const Operation*> makers_;
  Operation unknown_;
  std::vector<Operation> body_;
};

void add_splits(Code& code) {
  std::vector<Operation> body = {{Opcode::begin_path}};
  // Any other value may be fused into its next use, and so differ from the one that was compared.
  std::set<Value> stored;
  for (const Operation& operation : code.body) {
    body.push_back(operation);
    if (operation.code == Opcode::renew) stored.insert(operation.results.begin(), operation.results.end());
    const bool rounds = operation.code >= Opcode::floor && operation.code <= Opcode::round_even;
    const bool compares =
        code.feedback > 0 && (operation.code == Opcode::less || operation.code == Opcode::less_equal);
    if (!(rounds || compares) || !code.slots[operation.results[0]].varying) continue;
    Operation split{Opcode::split, operation.results, operation.results};
    for (std::size_t side = 0; compares && side < 2; ++side) {
      split.operands.push_back(operation.operands[side]);
      split.immediate |= stored.contains(operation.operands[side]) ? 1U << side : 0U;
    }
    body.push_back(std::move(split));
  }
  code.body = std::move(body);
}

}  // namespace

void add_refinements(Code& code) {
  code.body = Confiner(code).confined_body();
  prune(code);
  add_symbols(code);
  if (code.feedback > 0) add_spare_symbols(code);
  narrow_quotients(code);
  add_splits(code);
}

}  // namespace assay::spirv
