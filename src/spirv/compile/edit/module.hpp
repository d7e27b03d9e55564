// A SPIR-V module in a form that is easy to edit. It must be valid when it comes in.
#pragma once

#include <deque>
#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>

#include "spirv/binary.hpp"
#include "spirv/compile/glsl.hpp"

namespace assay::spirv::front {

/// From OpFunction to OpFunctionEnd. An instruction is deleted by making it a default one: OpNop is never
/// written out.
using Function = std::vector<Instruction>;

struct Decoration {
  static constexpr int whole = -1;

  int member = whole;
  spv::Decoration kind = spv::DecorationMax;
  Words values;
};

struct EntryPoint {
  spv::ExecutionModel model = spv::ExecutionModelFragment;
  Id function = 0;
  std::string name;
};

class Module {
 public:
  explicit Module(const Words& words);

  /// Names, decorations and execution modes of what no longer exists are left out, and entry points list
  /// every global variable that their version of SPIR-V asks for.
  [[nodiscard]] Words words() const;

  /// Takes what a tool made of words(), and keeps the semantics.
  void rewrite(const Words& words);

  Id new_id() { return bound_++; }

  /// A type, constant or global variable; OpNop for any other id.
  [[nodiscard]] const Instruction& global(Id id) const;
  [[nodiscard]] std::vector<Id> variables(spv::StorageClass storage) const;
  /// The type of the value that a global variable holds.
  [[nodiscard]] Id value_type(Id variable) const { return global(global(variable).type).operands[1]; }
  [[nodiscard]] std::optional<std::uint32_t> constant_value(Id id) const;

  /// Finds or adds a type or constant.
  Id intern(spv::Op op, Id type, const Words& operands);
  Id pointer_type(spv::StorageClass storage, Id pointee);
  /// A scalar for one component.
  Id float_type(std::uint32_t components);
  Id constant(float value);
  /// Replaces any global that has the same id.
  void define(Instruction instruction);
  Id add_variable(spv::StorageClass storage, Id type, std::string name);
  void remove(Id global);

  [[nodiscard]] std::string name(Id id) const;
  [[nodiscard]] const Decoration* find(Id id, spv::Decoration kind, int member = Decoration::whole) const;
  /// Replaces one of the same kind.
  void decorate(Id id, spv::Decoration kind, Words values = {}, int member = Decoration::whole);
  /// From members too.
  void undecorate(Id id, std::initializer_list<spv::Decoration> kinds);

  Function& function(Id id);
  Function& main() { return function(entry_points.front().function); }
  void set_main(Id function);

  /// Whether a matrix's SPIR-V columns are its rows, as in HLSL and Slang.
  [[nodiscard]] bool from_hlsl() const;
  [[nodiscard]] bool from_glslang() const;

  std::vector<Instruction> header;  // capabilities, extensions, imports and the memory model
  std::vector<EntryPoint> entry_points;
  std::vector<Instruction> modes;
  std::map<Id, std::string> strings;
  std::map<Id, std::string> names;
  std::map<std::pair<Id, int>, std::string> member_names;
  std::map<Id, std::vector<Decoration>> decorations;
  /// HLSL semantics of variables. They are read but not written, since a driver needs an extension for them.
  std::map<Id, std::string> semantics;
  std::deque<Instruction> globals;
  std::deque<Function> functions;

 private:
  void add_parsed(Instruction instruction);
  void write_entry_points(Words& out) const;

  std::uint32_t version_ = 0;
  std::uint32_t generator_ = 0;
  Id bound_ = 1;
  Words source_language_;
  std::unordered_map<Id, std::size_t> global_index_;
};

/// A uniform variable's name, or `set0_binding1` or `push_constants` in a module stripped of names.
std::string resource_name(const Module& module, Id variable);

}  // namespace assay::spirv::front
