#include "spirv/binary.hpp"

#include <span>

#include "base/fail.hpp"
#include "base/limits.hpp"
#include "spirv/tool_messages.hpp"

namespace assay::spirv {
namespace {

constexpr spv_target_env any_version = SPV_ENV_UNIVERSAL_1_6;

void require_valid(const Words& words, spv_target_env environment, const spvtools::ValidatorOptions& options,
                   std::string_view file, std::string_view verdict) {
  std::string error;
  spvtools::SpirvTools tools(environment);
  tools.SetMessageConsumer(keep_first_error(error));
  if (!tools.Validate(words.data(), words.size(), options)) fail("{}: {}: {}", file, verdict, error);
}

Instruction instruction_from(const spv_parsed_instruction_t& parsed) {
  Instruction instruction{static_cast<spv::Op>(parsed.opcode), parsed.type_id, parsed.result_id};
  const std::size_t first = 1 + (parsed.type_id != 0 ? 1 : 0) + (parsed.result_id != 0 ? 1 : 0);
  instruction.operands.assign(parsed.words + first, parsed.words + parsed.num_words);
  for (const spv_parsed_operand_t& operand : std::span(parsed.operands, parsed.num_operands)) {
    if (operand.type == SPV_OPERAND_TYPE_ID) instruction.id_operands.push_back(operand.offset - first);
  }
  return instruction;
}

}  // namespace

std::string literal_text(const Words& operands, std::size_t first) {
  std::string letters;
  for (std::size_t i = 4 * first; i < 4 * operands.size(); ++i) {
    const auto c = static_cast<char>(operands[i / 4] >> (8 * (i % 4)));
    if (c == 0) break;
    letters += c;
  }
  return letters;
}

void validate_input(const Words& words, std::string_view file) {
  if (words.empty()) fail("{}: invalid SPIR-V: it is empty", file);
  if (std::span(words).size_bytes() > limits::shader_bytes) {
    fail("{}: the SPIR-V is over the limit of {} bytes", file, limits::shader_bytes);
  }
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);  // HLSL packs its own way, and offsets are checked as they are used
  options.SetBeforeHlslLegalization(true);
  options.SetFriendlyNames(false);
  require_valid(words, any_version, options, file, "invalid SPIR-V");
}

void validate_for_vulkan(const Words& words, std::string_view file) {
  require_valid(words, SPV_ENV_VULKAN_1_3, {}, file, "not a valid Vulkan shader");
}

std::vector<Instruction> parse_instructions(const Words& words) {
  std::vector<Instruction> instructions;
  const auto collect = [](void* list, const spv_parsed_instruction_t* parsed) {
    static_cast<std::vector<Instruction>*>(list)->push_back(instruction_from(*parsed));
    return SPV_SUCCESS;
  };
  const spvtools::Context context(any_version);
  if (spvBinaryParse(context.CContext(), &instructions, words.data(), words.size(), nullptr, collect,
                     nullptr) != SPV_SUCCESS) {
    fail("the shader's SPIR-V cannot be parsed");
  }
  return instructions;
}

}  // namespace assay::spirv
