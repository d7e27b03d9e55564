#include "spirv/execute/decode/builder.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/limits.hpp"
#include "spirv/execute/functions.hpp"

namespace assay::spirv::decoding {
namespace {

/// The scalars that a parameter or a result of Functions<float> stands for.
template <class T>
void append_kinds(std::vector<Kind>& kinds) {
  if constexpr (std::is_same_v<T, bool>) {
    kinds.push_back(Kind::mask);
  } else {
    kinds.insert(kinds.end(), sizeof(T) / 4, std::is_same_v<T, std::uint32_t> ? Kind::word : Kind::real);
  }
}

struct Signature {
  std::vector<Kind> results;
  std::vector<Kind> operands;
};

template <class Out, class... In>
Signature signature_of(Out (* /*function*/)(const In&...)) {
  Signature signature;
  append_kinds<Out>(signature.results);
  (append_kinds<In>(signature.operands), ...);
  return signature;
}

const Signature& signature_of(Opcode code) {
#define ASSAY_SIGNATURE(name, ...) signature_of(decltype(&Functions<float>::of_##name){}),
  static const Signature signatures[] = {ASSAY_PRIMITIVES(ASSAY_SIGNATURE)};
#undef ASSAY_SIGNATURE
  return signatures[std::to_underlying(code)];
}

template <class T>
T from_literal(std::uint32_t bits) {
  if constexpr (std::is_same_v<T, float>) {
    return from_bits(bits);
  } else {
    return static_cast<T>(bits);
  }
}

template <auto function, class Out, class In, class... Second>
std::uint32_t evaluate(Out (* /*signature*/)(const In&, const Second&...), std::uint32_t a,
                       [[maybe_unused]] std::uint32_t b) {
  const Out result = function(from_literal<In>(a), from_literal<Second>(b)...);
  if constexpr (std::is_same_v<Out, float>) {
    return to_bits(result);
  } else {
    return result;
  }
}

std::optional<std::uint32_t> evaluate(Opcode code, std::uint32_t a, std::uint32_t b) {
  switch (code) {
#define ASSAY_EVALUATE(name, ...) \
  case Opcode::name: return evaluate<&Functions<float>::of_##name>(Functions<float>::of_##name, a, b);
    ASSAY_FOLDED_PRIMITIVES(ASSAY_EVALUATE)
#undef ASSAY_EVALUATE
    default: return std::nullopt;
  }
}

/// No number type rounds it, not even one that imitates half floats.
bool is_beyond_rounding(Kind kind, std::uint32_t bits) {
  const float x = from_bits(bits);
  return kind != Kind::real || (abs(x) <= 2048 && x == floor(x));
}

}  // namespace

Value Builder::constant(Kind kind, std::uint32_t bits) {
  const Value value = emit({.code = Opcode::constant, .immediate = bits}, kind);
  facts_[value].bits = bits;
  return value;
}

Value Builder::literal(float x) { return constant(Kind::real, to_bits(x)); }

std::optional<Value> Builder::fold(Opcode code, const Values& operands) {
  const auto a = known(operands.front());
  const auto b = known(operands.back());
  if ((code == Opcode::both || code == Opcode::either) && (a || b)) {
    const bool decides = ((a ? *a : *b) != 0) == (code == Opcode::either);
    return decides == a.has_value() ? operands.front() : operands.back();
  }
  // A division by zero is left for `scan` to see.
  if (!a || !b || (code == Opcode::word_divide && *b == 0)) return std::nullopt;
  const Kind from = kind(operands.front());
  const Kind to = signature_of(code).results[0];
  if (!is_beyond_rounding(from, *a) || !is_beyond_rounding(from, *b)) return std::nullopt;
  const auto bits = evaluate(code, *a, *b);
  if (!bits || !is_beyond_rounding(to, *bits)) return std::nullopt;
  return constant(to, *bits);
}

Values Builder::apply(Opcode code, const Values& operands) {
  const Signature& signature = signature_of(code);
  require(std::equal(operands.begin(), operands.end(), signature.operands.begin(), signature.operands.end(),
                     [&](Value operand, Kind wanted) { return kind(operand) == wanted; }));
  if (const auto folded = fold(code, operands)) return {*folded};
  return emit({.code = code, .operands = operands}, signature.results);
}

Value Builder::select(Value condition, Value yes, Value no) {
  if (const auto truth = known(condition)) return *truth != 0 ? yes : no;
  if (yes == no) return yes;
  if (kind(yes) != Kind::mask) {
    return (*this)(kind(yes) == Kind::real ? Opcode::select_real : Opcode::select_word, condition, yes, no);
  }
  // The last term is for a condition that may be either: where both sides are true, so is the result.
  const Value if_yes = (*this)(Opcode::both, condition, yes);
  const Value if_no = (*this)(Opcode::both, (*this)(Opcode::opposite, condition), no);
  const Value chosen = (*this)(Opcode::either, if_yes, if_no);
  return (*this)(Opcode::either, chosen, (*this)(Opcode::both, yes, no));
}

Values Builder::emit(Operation operation, std::span<const Kind> results) {
  spend(4 + operation.operands.size());
  const bool pure = is_pure(operation.code);
  Facts facts{.invariant = pure};
  facts.computed = operation.code < Opcode::constant && operation.code != Opcode::from_bits &&
                   operation.code != Opcode::select_real;
  for (const Value operand : operation.operands) {
    facts.invariant = facts.invariant && facts_[operand].invariant;
    facts.joined_at = std::max(facts.joined_at, facts_[operand].joined_at);
  }

  Values key = operation.operands;
  if (pure) {
    key.insert(key.end(), {static_cast<Value>(operation.code), static_cast<Value>(results[0]),
                           operation.immediate, operation.detail});
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
  }
  for (const Kind result : results) operation.results.push_back(new_value(result, facts));
  Values made = operation.results;
  if (pure) {
    const auto entry = results_.emplace(std::move(key), made).first;
    if (!facts.invariant) shared_.push_back({entry, size(), path_.size()});
  }
  operation.place = place;
  (facts.invariant ? code_.prologue : code_.body).push_back(std::move(operation));
  return made;
}

Value Builder::new_value(Kind kind, const Facts& facts) {
  code_.slots.push_back({kind});
  facts_.push_back(facts);
  return static_cast<Value>(facts_.size() - 1);
}

Value Builder::variable(Kind kind) {
  const Value value = new_value(kind, {});
  note_joined(value);
  return value;
}

void Builder::append(Operation operation) {
  spend(4);
  operation.place = place;
  code_.body.push_back(std::move(operation));
}

void Builder::assign(Value variable, Value value) {
  constexpr Opcode moves[] = {Opcode::move_real, Opcode::move_word, Opcode::move_mask};
  require(kind(variable) == kind(value));
  append({moves[static_cast<int>(kind(value))], {variable}, {value}});
}

void Builder::unshare_last() {
  results_.erase(shared_.back().entry);
  shared_.pop_back();
}

void Builder::move_to(const Path& path) {
  const auto common = std::mismatch(path.begin(), path.end(), path_.begin(), path_.end()).first;
  const auto depth = static_cast<std::size_t>(common - path.begin());
  while (!shared_.empty() && shared_.back().depth > depth) unshare_last();
  for (std::size_t i = depth; i < path_.size(); ++i) append({Opcode::leave});
  for (const Term& term : std::span(common, path.end())) {
    append(term.loop ? Operation{Opcode::loop}
                     : Operation{Opcode::enter, {}, {term.condition}, term.wanted ? 1U : 0U});
  }
  if (path.size() > limits::shader_nesting) {
    reject(fmt::format("branches nest deeper than the limit of {}", limits::shader_nesting));
  }
  path_ = path;
}

void Builder::roll_back(std::size_t size, const Path& path) {
  while (!shared_.empty() && shared_.back().position >= size) unshare_last();
  code_.body.resize(size);
  path_ = path;
}

std::uint32_t Builder::text(const std::string& words) {
  const auto [entry, added] = text_indices_.emplace(words, code_.texts.size());
  if (added) code_.texts.push_back(words);
  return entry->second;
}

void Builder::spend(std::size_t work) {
  work_ += work;
  if (work_ > 16 * limits::shader_operations) {
    reject(fmt::format("with its functions inlined, the shader is over the limit of about {} operations",
                       limits::shader_operations));
  }
}

void Builder::reject(std::string_view problem) const {
  if (place.line == 0) fail("{}: {}", code_.texts[place.file], problem);
  fail("{}:{}: {}", code_.texts[place.file], place.line, problem);
}

void Builder::refuse(std::string_view feature) const {
  reject(fmt::format("Assay does not support {}", feature));
}

void Builder::require(bool valid) const {
  if (!valid) reject("invalid SPIR-V: an instruction's operands do not suit it");
}

Code Builder::finish() {
  move_to({});
  return std::move(code_);
}

}  // namespace assay::spirv::decoding
