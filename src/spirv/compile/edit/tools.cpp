#include "spirv/compile/edit/tools.hpp"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "base/fail.hpp"
#include "spirv/tool_messages.hpp"

namespace assay::spirv::front {
namespace {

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
