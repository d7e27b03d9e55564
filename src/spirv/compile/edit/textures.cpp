// Resolving every use of a texture to a slot. A function that takes textures or samplers is copied for each
// set of them that it is called with, which keeps its lines and names where inlining would not.
#include <algorithm>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/tools.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::size_t max_texture_slots = 16;  // the least that Vulkan and OpenGL give a stage

/// The image or sampler type inside any pointers and arrays, or OpNop.
const Instruction& opaque_core(const Module& module, Id type) {
  const Instruction& definition = module.global(type);
  switch (definition.op) {
    case spv::OpTypeImage:
    case spv::OpTypeSampler: return definition;
    case spv::OpTypePointer: return opaque_core(module, definition.operands[1]);
    case spv::OpTypeSampledImage:
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray: return opaque_core(module, definition.operands[0]);
    default: return module.global(0);
  }
}

bool is_opaque(const Module& module, Id type) { return opaque_core(module, type).op != spv::OpNop; }

bool has_opaque_members(const Module& module) {
  return std::ranges::any_of(module.globals, [&](const Instruction& type) {
    return type.op == spv::OpTypeStruct &&
           std::ranges::any_of(type.operands, [&](Id member) { return is_opaque(module, member); });
  });
}

/// HLSL allows a texture in a structure, and leaves it to the optimiser to take it out.
void split_structures(Module& module) {
  bool had_precise = false;
  for (const Function& body : module.functions) {
    for (const Instruction& instruction : body) {
      const spv::Op op = instruction.op;
      if ((op < spv::OpConvertFToU || op > spv::OpDot) && op != spv::OpExtInst) continue;
      had_precise = had_precise || module.find(instruction.result, spv::DecorationNoContraction) != nullptr;
      module.decorate(instruction.result, spv::DecorationNoContraction);
    }
  }
  module.rewrite(dissolve_variables(module.words()));
  if (had_precise) return;
  for (const auto& [id, list] : module.decorations) module.undecorate(id, {spv::DecorationNoContraction});
}

/// What is wrong with an OpTypeImage, if anything.
std::string_view unsupported_kind(const Module& module, const Instruction& image) {
  const Words& operands = image.operands;
  if (operands[1] == spv::DimCube) return "a cube map";
  if (operands[1] == spv::Dim3D) return "a 3D texture";
  if (operands[1] == spv::Dim1D) return "a 1D texture";
  if (operands[1] == spv::DimSubpassData) return "a subpass input";
  if (operands[1] != spv::Dim2D) return "a buffer or rectangle texture";
  if (operands[2] == 1) return "a shadow texture";
  if (operands[3] != 0) return "a texture array";
  if (operands[4] != 0) return "a multisampled texture";
  if (operands[5] == 2) return "a storage image";
  return module.global(operands[0]).op == spv::OpTypeFloat ? "" : "an integer texture";
}

class TextureBinder {
 public:
  TextureBinder(Module& module, UserProgram& program) : module_(module), program_(program) {}

  void run() {
    for (const Id variable : module_.variables(spv::StorageClassUniformConstant)) declare(variable);
    module_.set_main(copy(module_.entry_points.front().function, {}));
    module_.functions = std::move(copies_);
  }

 private:
  /// What a pointer to, or a value of, an opaque type stands for. A lone sampler's name is in `texture` too.
  struct Handle {
    std::string texture;
    std::string sampler;
    Id type = 0;
    auto operator<=>(const Handle&) const = default;
  };

  void declare(Id variable) {
    const Instruction& core = opaque_core(module_, module_.value_type(variable));
    if (core.op == spv::OpNop) return;
    const std::string name = resource_name(module_, variable);
    handles_[variable] = {name, "", module_.value_type(variable)};
    if (core.op == spv::OpTypeImage) program_.declared_textures.insert(name);
  }

  const Handle& handle(Id id) const {
    const auto found = handles_.find(id);
    if (found == handles_.end()) fail("a texture or sampler is used before it is set");
    return found->second;
  }

  [[noreturn]] static void refuse_choice() {
    fail("choosing a texture or sampler while the shader runs is not supported; branch around the sampling");
  }

  /// Follows an instruction that only moves textures around. False for any other.
  bool follow(const Instruction& instruction) {
    const Words& operands = instruction.operands;
    if (instruction.op == spv::OpStore && handles_.contains(operands[1])) {
      const auto [entry, added] = handles_.emplace(operands[0], handle(operands[1]));
      if (!added && entry->second != handle(operands[1])) refuse_choice();
      return true;
    }
    if (!is_opaque(module_, instruction.type)) return false;
    Handle next;
    switch (instruction.op) {
      case spv::OpVariable: handles_.erase(instruction.result); return true;
      case spv::OpLoad:
      case spv::OpCopyObject:
      case spv::OpImage: next = handle(operands[0]); break;
      case spv::OpSampledImage: next = {handle(operands[0]).texture, handle(operands[1]).texture}; break;
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain:
        next = handle(operands[0]);
        for (const Id index : std::span(operands).subspan(1)) {
          const auto element = module_.constant_value(index);
          if (!element) refuse_choice();
          next.texture += fmt::format("[{}]", *element);
        }
        break;
      default: refuse_choice();
    }
    next.type = instruction.type;
    handles_[instruction.result] = std::move(next);
    return true;
  }

  /// Loads the slot's own variable, as an image or a sampled image according to the handle's type.
  Id load(const Handle& used, Function& body) {
    const Instruction& core = opaque_core(module_, used.type);
    if (core.op != spv::OpTypeImage) refuse_choice();  // a sampler on its way into a structure
    const std::string_view kind = unsupported_kind(module_, core);
    if (!kind.empty()) fail("`{}` is {}; only 2D textures of floats are supported", used.texture, kind);
    const Id image = module_.intern(spv::OpTypeImage, 0, {module_.float_type(1), spv::Dim2D, 0, 0, 0, 1, 0});
    const Id combined = module_.intern(spv::OpTypeSampledImage, 0, {image});
    const Id loaded = module_.new_id();
    body.push_back(
        {spv::OpLoad, combined, loaded, {slot_variable({used.texture, used.sampler}, combined)}, {0}});
    if (module_.global(used.type).op == spv::OpTypeSampledImage) return loaded;
    body.push_back({spv::OpImage, image, module_.new_id(), {loaded}, {0}});
    return body.back().result;
  }

  Id slot_variable(const TextureSlot& slot, Id type) {
    std::vector<TextureSlot>& slots = program_.textures;
    const auto index = static_cast<std::uint32_t>(std::ranges::find(slots, slot) - slots.begin());
    if (index == slots.size()) slots.push_back(slot);
    if (slots.size() > max_texture_slots) fail("a shader may use {} textures at most", max_texture_slots);
    Id& variable = slot_variables_[index];
    if (variable != 0) return variable;
    // OpenGL links stages by name, so two slots of one texture must not share it.
    const bool first = std::ranges::find(slots, slot.texture, &TextureSlot::texture) == slots.begin() + index;
    variable = module_.add_variable(spv::StorageClassUniformConstant, type,
                                    first ? slot.texture : fmt::format("{}_{}", slot.texture, index));
    module_.decorate(variable, spv::DecorationDescriptorSet, {0});
    module_.decorate(variable, spv::DecorationBinding, {ShaderCode::first_texture_binding + index});
    program_.declared_textures.insert(slot.texture);
    return variable;
  }

  Instruction call_copy(const Instruction& call) {
    Instruction result{call.op, call.type, call.result, {0}};
    std::vector<Handle> passed;
    for (const Id argument : std::span(call.operands).subspan(1)) {
      if (handles_.contains(argument)) {
        passed.push_back(handle(argument));
      } else {
        result.id_operands.push_back(result.operands.size());
        result.operands.push_back(argument);
      }
    }
    result.operands[0] = copy(call.operands[0], passed);
    return result;
  }

  Id copy(Id original, const std::vector<Handle>& arguments) {
    if (const auto known = copied_.find({original, arguments}); known != copied_.end()) {
      if (known->second == 0) fail("a shader's functions may not be recursive");
      return known->second;
    }
    copied_[{original, arguments}] = 0;
    Function body;
    Words signature{module_.function(original).front().type};
    std::size_t next_argument = 0;
    for (Instruction instruction : module_.function(original)) {
      if (instruction.op == spv::OpFunctionParameter && is_opaque(module_, instruction.type)) {
        if (next_argument == arguments.size()) fail("a texture or sampler is used before it is set");
        handles_[instruction.result] = arguments[next_argument++];
        continue;
      }
      if (follow(instruction)) continue;
      if (instruction.op == spv::OpFunctionParameter) signature.push_back(instruction.type);
      if (instruction.op == spv::OpFunctionCall) instruction = call_copy(instruction);
      for (const std::size_t at : instruction.id_operands) {
        Id& operand = instruction.operands[at];
        if (handles_.contains(operand)) operand = load(handle(operand), body);
      }
      body.push_back(std::move(instruction));
    }
    body.front().operands[1] = module_.intern(spv::OpTypeFunction, 0, signature);
    renumber(body);
    copies_.push_back(std::move(body));
    return copied_[{original, arguments}] = copies_.back().front().result;
  }

  void renumber(Function& body) {
    std::unordered_map<Id, Id> fresh;
    for (Instruction& instruction : body) {
      const Id old = instruction.result;
      if (old == 0) continue;
      instruction.result = fresh[old] = module_.new_id();
      if (module_.names.contains(old)) module_.names[instruction.result] = module_.name(old);
      if (module_.decorations.contains(old))
        module_.decorations[instruction.result] = module_.decorations[old];
    }
    for (Instruction& instruction : body) {
      for (const std::size_t at : instruction.id_operands) {
        const auto found = fresh.find(instruction.operands[at]);
        if (found != fresh.end()) instruction.operands[at] = found->second;
      }
    }
  }

  Module& module_;
  UserProgram& program_;
  std::unordered_map<Id, Handle> handles_;
  std::map<std::uint32_t, Id> slot_variables_;
  /// 0 while the copy is being made.
  std::map<std::pair<Id, std::vector<Handle>>, Id> copied_;
  std::deque<Function> copies_;
};

}  // namespace

void bind_textures(Module& module, UserProgram& program) {
  if (has_opaque_members(module)) split_structures(module);
  TextureBinder(module, program).run();
}

}  // namespace assay::spirv::front
