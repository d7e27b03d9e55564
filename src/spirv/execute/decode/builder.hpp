// Collects operations. It folds what is known, shares what repeats, and moves to the prologue whatever
// depends only on the draw. None of that can change a bit.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "spirv/execute/executable.hpp"

namespace assay::spirv::decoding {

/// One region: the lanes in which `condition` is `wanted`. A loop's condition only identifies it.
struct Term {
  Value condition = 0;
  bool wanted = true;
  bool loop = false;
  auto operator<=>(const Term&) const = default;
};
/// Nested regions, outermost first.
using Path = std::vector<Term>;

class Builder {
 public:
  /// `files` become the first texts.
  explicit Builder(std::vector<std::string> files) { code_.texts = std::move(files); }

  Value constant(Kind kind, std::uint32_t bits);
  Value literal(float x);
  Value literal(std::uint32_t word) { return constant(Kind::word, word); }
  Value literal(bool truth) { return constant(Kind::mask, truth ? 1 : 0); }
  [[nodiscard]] std::optional<std::uint32_t> known(Value value) const { return facts_[value].bits; }
  [[nodiscard]] Kind kind(Value value) const { return code_.slots[value].kind; }
  /// It comes straight from arithmetic, so if it is NaN, its bits depend on the CPU.
  [[nodiscard]] bool computed(Value value) const { return facts_[value].computed; }

  /// A primitive. Throws if the operands do not suit it.
  Values apply(Opcode code, const Values& operands);
  template <class... Operands>
  Value operator()(Opcode code, Operands... operands) {
    return apply(code, {static_cast<Value>(operands)...})[0];
  }
  Value select(Value condition, Value yes, Value no);
  /// Any other operation, given all but its results.
  Values emit(Operation operation, std::span<const Kind> results);
  Value emit(Operation operation, Kind result) { return emit(std::move(operation), {&result, 1})[0]; }

  /// A value that a loop writes more than once, with `append`.
  Value variable(Kind kind);
  void append(Operation operation);
  void assign(Value variable, Value value);

  /// Leaves and enters regions until the open ones are `path`.
  void move_to(const Path& path);
  [[nodiscard]] const Path& path() const { return path_; }

  /// Paths joined in this value, so it is right only in the lanes that were on them.
  void note_joined(Value value) { facts_[value].joined_at = value; }
  /// All lanes are here, so all values so far are right in all of them.
  void note_converged() { converged_at_ = static_cast<Value>(facts_.size()); }
  [[nodiscard]] bool holds_in_all_lanes(Value value) const { return facts_[value].joined_at < converged_at_; }

  [[nodiscard]] std::size_t size() const { return code_.body.size(); }
  /// Drops the operations from `size` on, at which point `path` was open.
  void roll_back(std::size_t size, const Path& path);

  std::uint32_t text(const std::string& words);
  /// Counts work, and throws when a shader has asked for too much.
  void spend(std::size_t work);
  [[nodiscard]] std::size_t work() const { return work_; }
  /// Throws an error about the current place.
  [[noreturn]] void reject(std::string_view problem) const;
  [[noreturn]] void refuse(std::string_view feature) const;
  void require(bool valid) const;

  Code finish();

  Place place;

 private:
  struct Facts {
    std::optional<std::uint32_t> bits;
    bool invariant = false;
    bool computed = false;
    Value joined_at = 0;  // the latest joined value that it depends on
  };
  /// An operation of the body whose results later ones may share, while its region is open.
  struct Shared {
    std::map<Values, Values>::iterator entry;
    std::size_t position;
    std::size_t depth;
  };

  std::optional<Value> fold(Opcode code, const Values& operands);
  Value new_value(Kind kind, const Facts& facts);
  void unshare_last();

  Code code_;
  std::vector<Facts> facts_;
  std::map<Values, Values> results_;  // by opcode, immediates and operands
  std::vector<Shared> shared_;
  std::map<std::string, std::uint32_t> text_indices_;
  Path path_;
  Value converged_at_ = 0;
  std::size_t work_ = 0;
};

}  // namespace assay::spirv::decoding
