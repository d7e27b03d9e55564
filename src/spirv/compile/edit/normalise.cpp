// Evening out what differs between the compilers that SPIR-V comes from.
#include <fmt/ranges.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <algorithm>
#include <unordered_set>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/tools.hpp"

namespace assay::spirv::front {
namespace {

Id imported_set(const Module& module, std::string_view name) {
  for (const Instruction& instruction : module.header) {
    if (instruction.op == spv::OpExtInstImport && instruction.text(0) == name) return instruction.result;
  }
  return 0;
}

/// `-gV` and DXC's rich debug information put lines in DebugLine rather than OpLine.
void convert_debug_lines(Module& module) {
  const Id set = imported_set(module, "NonSemantic.Shader.DebugInfo.100");
  for (Function& body : module.functions) {
    for (Instruction& instruction : body) {
      const Words& operands = instruction.operands;
      if (instruction.op != spv::OpExtInst || operands[0] != set) continue;
      if (operands[1] != NonSemanticShaderDebugInfo100DebugLine) continue;
      const Instruction& source = module.global(operands[2]);
      const auto line = module.constant_value(operands[3]);
      if (source.op == spv::OpExtInst && line)
        instruction = {spv::OpLine, 0, 0, {source.operands[2], *line, 0}};
    }
  }
}

}  // namespace

void select_entry(Module& module, ShaderStage stage, const std::string& entry) {
  const bool vertex = stage == ShaderStage::vertex;
  const auto model = vertex ? spv::ExecutionModelVertex : spv::ExecutionModelFragment;
  std::vector<EntryPoint>& points = module.entry_points;
  std::erase_if(points, [&](const EntryPoint& point) { return point.model != model; });
  if (points.empty()) fail("there is no {} shader in it", vertex ? "vertex" : "fragment");

  std::vector<std::string> choices;
  choices.reserve(points.size());
  for (const EntryPoint& point : points) choices.push_back(point.name);
  std::erase_if(points, [&](const EntryPoint& point) { return !entry.empty() && point.name != entry; });
  if (points.size() != 1) {
    fail("set `{}` to one of its entry points: {}", vertex ? "vertex_entry" : "entry",
         fmt::join(choices, ", "));
  }
  points.front().name = "main";
  std::erase_if(module.modes,
                [&](const Instruction& mode) { return mode.operands[0] != points[0].function; });
}

void specialise_constants(Module& module, const std::map<std::string, std::string>& values,
                          std::set<std::string>& known) {
  bool needed = false;
  std::map<std::uint32_t, std::string> by_id;
  for (const Instruction& instruction : module.globals) {
    needed = needed || (instruction.op >= spv::OpSpecConstantTrue && instruction.op <= spv::OpSpecConstantOp);
    const Decoration* id = module.find(instruction.result, spv::DecorationSpecId);
    if (id == nullptr) continue;
    for (const std::string& key : {module.name(instruction.result), std::to_string(id->values[0])}) {
      if (!key.empty()) known.insert(key);
      if (const auto value = values.find(key); value != values.end()) by_id[id->values[0]] = value->second;
    }
  }
  if (needed) module.rewrite(freeze_constants(module.words(), by_id));
}

void strip_hints(Module& module) {
  for (auto& [id, list] : module.decorations) {
    std::erase_if(list, [](const Decoration& d) { return d.kind == spv::DecorationRelaxedPrecision; });
  }
  convert_debug_lines(module);

  std::unordered_set<Id> sets;
  std::erase_if(module.header, [&](const Instruction& instruction) {
    if (instruction.op != spv::OpExtInstImport && instruction.op != spv::OpExtension) return false;
    const std::string name = instruction.text(0);
    const bool dropped = name.starts_with("NonSemantic.") || name == "OpenCL.DebugInfo.100" ||
                         name.starts_with("SPV_GOOGLE_") || name == "SPV_KHR_non_semantic_info";
    if (dropped) sets.insert(instruction.result);
    return dropped;
  });
  const auto from_sets = [&](const Instruction& instruction) {
    return instruction.op == spv::OpExtInst && sets.contains(instruction.operands[0]);
  };
  for (const Instruction& instruction : module.globals) {
    if (from_sets(instruction)) module.remove(instruction.result);
  }
  for (Function& body : module.functions) std::erase_if(body, from_sets);
}

void correct_hlsl(Module& module) {
  if (!module.from_hlsl() || !module.from_glslang()) return;
  const Id glsl = imported_set(module, "GLSL.std.450");
  for (Function& body : module.functions) {
    for (std::size_t i = 0; i < body.size(); ++i) {
      Instruction& instruction = body[i];
      Words& operands = instruction.operands;
      if (instruction.op == spv::OpFMod) instruction.op = spv::OpFRem;
      if (instruction.op == spv::OpSMod) instruction.op = spv::OpSRem;
      if (instruction.op != spv::OpExtInst || operands[0] != glsl) continue;
      if (operands[1] == GLSLstd450Round) operands[1] = GLSLstd450RoundEven;
      if (operands[1] != GLSLstd450Ldexp) continue;
      // HLSL's exponent is a float: x * exp2(e).
      Instruction power{
          spv::OpExtInst, instruction.type, module.new_id(), {glsl, GLSLstd450Exp2, operands[3]}, {2}};
      instruction = {spv::OpFMul, instruction.type, instruction.result, {operands[2], power.result}, {0, 1}};
      body.insert(body.begin() + i, std::move(power));
    }
  }
}

void zero_variables(Module& module) {
  const auto zeroed = [&](Instruction variable) {
    const Id type = module.global(variable.type).operands[1];
    if (variable.operands.size() == 1)
      variable.operands.push_back(module.intern(spv::OpConstantNull, type, {}));
    return variable;
  };
  for (const Id id : module.variables(spv::StorageClassPrivate)) module.define(zeroed(module.global(id)));
  for (Function& body : module.functions) {
    for (Instruction& instruction : body) {
      if (instruction.op == spv::OpVariable) instruction = zeroed(instruction);
    }
  }
}

void prune(Module& module) {
  std::unordered_set<Id> mentioned;
  for (const Function& body : module.functions) {
    for (const Instruction& instruction : body) {
      for (const std::size_t at : instruction.id_operands) mentioned.insert(instruction.operands[at]);
    }
  }
  for (const Instruction& instruction : module.globals) {
    if (instruction.op == spv::OpVariable && !mentioned.contains(instruction.result)) {
      module.remove(instruction.result);
    }
  }
}

}  // namespace assay::spirv::front
