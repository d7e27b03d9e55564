// Where the scalars of a stage's inputs, outputs and uniforms are, as their decorations say.
#pragma once

#include "frame/shader.hpp"
#include "spirv/execute/decode/module.hpp"

namespace assay::spirv::decoding {

/// One scalar of an input or an output.
struct Leaf {
  std::string name;
  Kind kind = Kind::real;
  std::optional<std::uint32_t> builtin;
  std::uint32_t location = 0;
  std::uint32_t component = 0;
  Interpolation interpolation = Interpolation::perspective;
};

/// In the order of the variable's scalars.
std::vector<Leaf> leaves_of(const Module& module, const Instruction& variable);

/// The byte offset of each scalar of a uniform block.
std::vector<std::uint64_t> offsets_in_block(const Module& module, Id type);

}  // namespace assay::spirv::decoding
