// A validated SPIR-V module, indexed by id. It says what is declared, and nothing of what instructions mean.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>

#include "spirv/binary.hpp"
#include "spirv/execute/executable.hpp"

namespace assay::spirv::decoding {

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;
  Id result = 0;
  std::vector<std::uint32_t> words;  // those after the type and the result
  std::vector<Id> uses;              // the words that are ids
  Place place;

  /// Throws past the end.
  std::uint32_t operator[](std::size_t index) const;
  [[nodiscard]] std::size_t size() const { return words.size(); }
};

/// Every value is a run of scalars. A texture is one word: its slot.
struct Type {
  spv::Op op = spv::OpTypeVoid;
  Id element = 0;            // of a vector, matrix, array or pointer
  std::uint32_t count = 0;   // of elements or members
  std::vector<Id> members;   // of a struct
  std::vector<Kind> kinds;   // one for each scalar
  int depth = 0;             // of nested composites
  std::string_view refusal;  // what this is, if it cannot be a texture here

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(kinds.size()); }
  [[nodiscard]] Id part(std::uint32_t index) const { return members.empty() ? element : members.at(index); }
};

struct Block {
  Id label = 0;
  std::vector<Instruction> instructions;  // the last one branches
  std::size_t loop_end = 0;               // of a loop's header: the position of the block after the loop
};

struct Function {
  std::vector<Id> parameters;
  /// Only back edges go backward, and each loop is one run.
  std::vector<Block> blocks;
  std::unordered_map<Id, std::size_t> positions;  // by label
  /// Results that are made in a loop and used after it.
  std::set<Id> escaping;
};

/// Sorts the blocks, drops the ones that nothing leads to, and fills in the rest.
void order_blocks(Function& function);

class Module {
 public:
  static constexpr std::uint32_t whole = ~0U;  // in place of a member's index

  /// Throws if the words are not valid SPIR-V. `name` stands in for the file where the module names none.
  Module(const Words& words, const std::string& name);

  [[nodiscard]] const Type& type(Id id) const;
  [[nodiscard]] const Function& function(Id id) const;
  /// The first scalar of a member or element.
  [[nodiscard]] std::uint32_t offset_of(const Type& composite, std::uint32_t index) const;
  /// Its first literal, or 0 if it has none.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind,
                                                        std::uint32_t member = whole) const;
  /// Empty if it has none.
  [[nodiscard]] std::string name(Id id, std::uint32_t member = whole) const;

  spv::ExecutionModel model = spv::ExecutionModelMax;
  Id entry = 0;
  std::vector<Instruction> globals;  // constants and variables, in order
  std::set<Id> referenced;           // by any function
  std::unordered_map<Id, std::string> instruction_sets;
  std::vector<std::string> files;

 private:
  void declare(const Instruction& instruction);
  void declare_type(const Instruction& instruction);
  void append_scalars(Type& composite, Id part, std::uint32_t times);

  std::unordered_map<Id, Type> types_;
  std::unordered_map<Id, Function> functions_;
  std::unordered_map<Id, std::uint32_t> literals_;
  std::unordered_map<Id, std::uint32_t> file_indices_;
  std::map<std::array<std::uint32_t, 3>, std::uint32_t> decorations_;  // by id, member and kind
  std::map<std::array<std::uint32_t, 2>, std::string> names_;
  std::size_t declared_scalars_ = 0;
};

}  // namespace assay::spirv::decoding
