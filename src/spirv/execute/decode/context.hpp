// What the ids of a module stand for at one point of decoding, and what its variables hold there.
// Variables never reach memory: each of their scalars is a cell that holds the value last stored.
#pragma once

#include "spirv/execute/decode/module.hpp"
#include "spirv/execute/decode/scalar.hpp"

namespace assay::spirv::decoding {

inline constexpr Value nothing = ~0U;  // in a cell that was never written

struct Pointer {
  /// An index that is not known while decoding.
  struct Step {
    std::uint32_t stride;
    std::uint32_t count;
  };

  bool fixed = false;  // into the read-only values, not the cells
  std::uint32_t offset = 0;
  std::vector<Step> steps;
  /// The variable or parameter that a trace names, its type, and its first scalar.
  Id label = 0;
  Id label_type = 0;
  std::uint32_t label_offset = 0;
};

struct Object {
  Id type = 0;
  Scalars parts;  // of a pointer: an index for each step
  std::optional<Pointer> pointer;
};

struct CellRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

class Context {
 public:
  Context(const Module& source, bool keep_names)
      : module(source), builder(source.files), faithful(keep_names) {}

  Object object(Id id);
  Scalars scalars(Id id) { return object(id).parts; }
  Scalar scalar(Id id);
  Scalar wrap(Value value) { return {&builder, value}; }
  Scalar literal(auto x) { return wrap(builder.literal(x)); }
  /// Throws unless the parts suit the type.
  void define(Id id, Object object);
  /// From now on the id's value is kept in cells, so that it follows each lane out of a loop.
  void keep_in_cells(Id id) { kept_.insert(id); }

  /// The cells that belong to an id, made on first use. Only a variable's count as unset when empty.
  CellRange cells_of(Id id, std::span<const Kind> kinds, bool is_variable = false);
  [[nodiscard]] bool is_variable(std::size_t cell) const { return owners_[cell].variable != 0; }
  [[nodiscard]] Kind kind_of(std::size_t cell) const { return owners_[cell].kind; }
  [[nodiscard]] std::size_t cell_count() const { return owners_.size(); }
  /// `held`, or zero in place of nothing.
  Value readable(std::size_t cell, Value held);
  /// Zero, which a faithful decoding marks as coming from the variable that was never written.
  Value unset(Kind kind, const std::string& name);

  // memory.cpp
  /// A variable that can be written, empty or with its initialiser.
  CellRange declare_variable(const Instruction& variable);
  void declare_fixed(const Instruction& variable, const Values& values);
  void bind_parameter(Id parameter, Object argument);
  Object access_chain(const Instruction& chain);
  Scalars load(Id pointer);
  void store(Id pointer, const Scalars& parts);
  /// Shows a trace that a variable now holds these parts, from its scalar `offset` on.
  void report(Id label, Id type, std::uint32_t offset, const Scalars& parts);

  const Module& module;
  Builder builder;
  const bool faithful;
  Values cells;
  bool uses_derivatives = false;

 private:
  struct Owner {
    Kind kind;
    Id variable;
  };

  Object pointer_object(Id id);
  Scalar load_scalar(const Object& from, std::size_t step, std::uint32_t offset);
  void store_parts(const Object& to, std::size_t step, std::uint32_t offset, Scalar taken,
                   const Scalars& parts);

  std::unordered_map<Id, Object> objects_;
  std::unordered_map<Id, CellRange> ranges_;
  std::set<Id> kept_;
  std::vector<Owner> owners_;
  Values fixed_;
};

/// Each gives the result of an instruction of its family, and nothing for any other.
std::optional<Scalars> decode_composite(Context& context, const Instruction& instruction);
std::optional<Scalars> decode_arithmetic(Context& context, const Instruction& instruction);
std::optional<Scalars> decode_texturing(Context& context, const Instruction& instruction);
/// An instruction of GLSL.std.450.
Scalars decode_extended(Context& context, const Instruction& instruction);
/// Any instruction that is not control flow.
void decode_instruction(Context& context, const Instruction& instruction);

/// Calls `formula` with one component of each operand at a time, and repeats scalar operands.
Scalars each_component(Context& context, std::span<const Id> operands,
                       const std::function<Scalar(const Scalars&)>& formula);
/// A derivative, given as Difference bits.
Scalar difference(Context& context, Scalar x, std::uint32_t how);
/// The choice at a run-time index.
Scalar pick(Scalar index, const Scalars& choices);

}  // namespace assay::spirv::decoding
