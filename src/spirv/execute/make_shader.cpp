#include "spirv/execute/make_shader.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "base/fail.hpp"
#include "spirv/execute/decode/decode.hpp"
#include "spirv/execute/lower/lower.hpp"

namespace assay::spirv {
namespace {

using decoding::Decoded, decoding::Link, decoding::Module;

enum class Variant : std::uint8_t { fast, faithful, refined };

Code lowered(Code code, Variant variant) {
  const bool faithful = variant != Variant::fast;
  prune(code);
  find_varying(code);
  if (variant != Variant::faithful) simplify(code);
  if (!faithful) {
    flatten_regions(code);
    order_for_chains(code);
  }
  if (variant == Variant::refined) add_refinements(code);
  update_in_place(code);
  if (!faithful) mark_chains(code);
  assign_slots(code);
  return code;
}

Module stage_module(const std::vector<std::uint32_t>& words, const std::string& name,
                    spv::ExecutionModel model) {
  Module module(words, name);
  if (module.model != model) {
    fail("{}: the SPIR-V is not a {} shader", name,
         model == spv::ExecutionModelVertex ? "vertex" : "fragment");
  }
  return module;
}

/// Also sets what `shader` says about the varyings and derivatives.
Stages decode_stages(const ShaderCode& code, Variant variant, Shader& shader) try {
  const bool faithful = variant != Variant::fast;
  Stages stages;
  Decoded fragment =
      decode_fragment(stage_module(code.fragment, shader.name, spv::ExecutionModelFragment), code, faithful);
  stages.fragment = lowered(std::move(fragment.code), variant);
  shader.uses_derivatives = fragment.uses_derivatives;
  for (const Link& link : fragment.links)
    shader.varyings.insert(shader.varyings.end(), link.kind == Kind::word ? 2 : 1, link.varying);
  if (!code.vertex.empty()) {
    const Module module = stage_module(code.vertex, shader.name, spv::ExecutionModelVertex);
    stages.vertex = lowered(decode_vertex(module, code, std::move(fragment.links), faithful).code,
                            faithful ? Variant::faithful : variant);
  }
  return stages;
} catch (const std::out_of_range&) {
  // The decoder checks every index, in case the validator has a gap.
  fail("{}: invalid SPIR-V: an operand has too few parts", shader.name);
}

/// Sets the flags that tell the pipeline what the stage needs.
void describe_fragment_stage(const Code& code, Shader& shader) {
  std::size_t reads = 0;
  for (const Operation& operation : code.body) {
    const auto port = static_cast<Port>(operation.immediate);
    if (operation.code == Opcode::input && (port == Port::coord || port == Port::front_facing))
      shader.reads_position = true;
    if (operation.code == Opcode::output && port == Port::depth) shader.writes_depth = true;
    if (operation.code == Opcode::output && port == Port::discarded) shader.discards = true;
    if (operation.code == Opcode::implicit_level) shader.selects_levels = true;
    if (operation.code == Opcode::loop) shader.may_fail = true;
    if (operation.code == Opcode::enter && code.slots[operation.operands[0]].varying) shader.branches = true;
    if (operation.code == Opcode::sample || operation.code == Opcode::fetch) ++reads;
  }
  // Squares keep branches coherent, but textures are much faster to read along rows.
  constexpr std::size_t operations_worth_a_read = 50;
  if (reads * operations_worth_a_read > code.body.size()) shader.branches = false;
}

}  // namespace

std::shared_ptr<const Shader> make_shader(std::string name, ShaderCode code) {
  const auto source = std::make_shared<const ShaderCode>(std::move(code));
  Shader shader{.name = std::move(name), .code = [source] { return *source; }};
  Executable executable{.fast = decode_stages(*source, Variant::fast, shader)};
  describe_fragment_stage(executable.fast.fragment, shader);

  struct Lazy {
    std::mutex mutex;
    std::optional<Stages> stages;
  };
  const auto on_first_use = [&](Variant variant) {
    return [source, name = shader.name, variant, lazy = std::make_shared<Lazy>()]() -> const Stages& {
      const std::lock_guard lock(lazy->mutex);
      Shader unused{.name = name};
      if (!lazy->stages) lazy->stages = decode_stages(*source, variant, unused);
      return *lazy->stages;
    };
  };
  executable.faithful = on_first_use(Variant::faithful);
  executable.refined = on_first_use(Variant::refined);
  shader.executable = std::make_shared<const Executable>(std::move(executable));
  return std::make_shared<const Shader>(std::move(shader));
}

}  // namespace assay::spirv
