#include "spirv/compile/edit/tools.hpp"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "base/fail.hpp"

namespace assay::spirv::front {
namespace {

spvtools::MessageConsumer keep_first_error(std::string& error) {
  return [&error](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && error.empty()) error = message;
    while (error.ends_with('\n')) error.pop_back();
  };
}

std::optional<std::string> first_fault(const Words& words, spv_target_env environment,
                                       const spvtools::ValidatorOptions& options) {
  std::string error;
  spvtools::SpirvTools tools(environment);
  tools.SetMessageConsumer(keep_first_error(error));
  if (tools.Validate(words.data(), words.size(), options)) return std::nullopt;
  return error;
}

template <class... Passes>
Words run_passes(const Words& words, Passes... passes) {
  std::string error;
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer(keep_first_error(error));
  (optimizer.RegisterPass(std::move(passes)), ...);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words result;
  if (!optimizer.Run(words.data(), words.size(), &result, options))
    fail("cannot prepare the shader: {}", error);
  return result;
}

}  // namespace

void validate_input(const Words& words, std::string_view file) {
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);
  options.SetBeforeHlslLegalization(true);
  if (const auto fault = first_fault(words, SPV_ENV_UNIVERSAL_1_6, options)) {
    fail("{}: invalid SPIR-V: {}", file, *fault);
  }
}

void validate_for_vulkan(const Words& words, std::string_view file) {
  if (const auto fault = first_fault(words, SPV_ENV_VULKAN_1_3, {})) {
    fail("{}: not a valid Vulkan shader: {}", file, *fault);
  }
}

Words freeze_constants(const Words& words, const std::map<std::uint32_t, std::string>& values) {
  const std::unordered_map<std::uint32_t, std::string> by_id(values.begin(), values.end());
  return run_passes(words, spvtools::CreateSetSpecConstantDefaultValuePass(by_id),
                    spvtools::CreateFreezeSpecConstantValuePass(),
                    spvtools::CreateFoldSpecConstantOpAndCompositePass());
}

Words dissolve_variables(const Words& words) {
  using namespace spvtools;
  return run_passes(words, CreateWrapOpKillPass(), CreateDeadBranchElimPass(), CreateMergeReturnPass(),
                    CreateInlineExhaustivePass(), CreateEliminateDeadFunctionsPass(),
                    CreatePrivateToLocalPass(), CreateScalarReplacementPass(0),
                    CreateLocalMultiStoreElimPass(), CreateSimplificationPass(), CreateAggressiveDCEPass());
}

}  // namespace assay::spirv::front
