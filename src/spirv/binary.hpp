// Checking and reading SPIR-V words, for both the compiler's edits and the decoder.
#pragma once

#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>

#include "spirv/words.hpp"

namespace assay::spirv {

using Id = std::uint32_t;

/// The literal string that starts at an operand.
std::string literal_text(const Words& operands, std::size_t first);

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;
  Id result = 0;
  Words operands;
  /// Which operands are ids. Only parsing fills it in.
  std::vector<std::size_t> id_operands;

  [[nodiscard]] bool is_access_chain() const {
    return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain;
  }
  [[nodiscard]] std::string text(std::size_t first) const { return literal_text(operands, first); }
};

/// Throws unless the words are valid SPIR-V. Any block layout passes, and so does HLSL that is not yet legal.
void validate_input(const Words& words, std::string_view file);
/// Throws unless Vulkan allows the module.
void validate_for_vulkan(const Words& words, std::string_view file);

std::vector<Instruction> parse_instructions(const Words& words);

}  // namespace assay::spirv
