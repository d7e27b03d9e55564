// A stage's inputs and outputs, and short pieces of code that run before and after the user's `main`.
#pragma once

#include "spirv/compile/edit/module.hpp"

namespace assay::spirv::front {

/// An input or output that is not built in.
struct Port {
  Id variable = 0;
  Id type = 0;
  /// Without the structure that HLSL puts before it. For an interface block, the block's name.
  std::string name;
  /// In capitals and with its index, as in TEXCOORD0. Empty in GLSL.
  std::string semantic;
  std::optional<std::uint32_t> location;
  std::uint32_t component = 0;
  /// 1 to 4 for a float or a vector of floats, and otherwise 0.
  std::uint32_t floats = 0;

  /// For messages.
  [[nodiscard]] std::string label() const;
};

std::vector<Port> ports_of(const Module& module, spv::StorageClass storage);
void set_location(Module& module, const Port& port, std::uint32_t location);
/// Makes an input or output an ordinary global variable.
void make_private(Module& module, Id variable);

/// Appends straight-line code, and then places it.
class Snippet {
 public:
  explicit Snippet(Module& module) : module_(module) {}

  Id emit(spv::Op op, Id type, Words operands);
  /// The components of a variable of `count` floats.
  std::vector<Id> load(Id pointer, std::uint32_t count);
  /// Drops components, or adds those of (0, 0, 0, 1), to make `count`.
  void store(Id pointer, std::uint32_t count, std::vector<Id> components);
  Id arithmetic(spv::Op op, Id a, Id b) { return emit(op, module_.float_type(1), {a, b}); }

  void run_before_main();
  void run_after_main();

 private:
  Module& module_;
  Function code_;
};

}  // namespace assay::spirv::front
