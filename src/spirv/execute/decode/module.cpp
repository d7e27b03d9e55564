#include "spirv/execute/decode/module.hpp"

#include <spirv-tools/libspirv.hpp>

#include "base/fail.hpp"
#include "base/limits.hpp"

namespace assay::spirv::decoding {
namespace {

Instruction placed(spirv::Instruction parsed, Place place) {
  std::vector<Id> uses;
  uses.reserve(parsed.id_operands.size());
  for (const std::size_t at : parsed.id_operands) uses.push_back(parsed.operands[at]);
  return {parsed.op, parsed.type, parsed.result, std::move(parsed.operands), std::move(uses), place};
}

std::string_view image_refusal(const Instruction& image, Kind texel) {
  switch (image[1]) {
    case spv::Dim2D: break;
    case spv::Dim1D: return "1D textures";
    case spv::Dim3D: return "3D textures";
    case spv::DimCube: return "cube maps";
    case spv::DimRect: return "rectangle textures";
    case spv::DimBuffer: return "buffer textures";
    default: return "input attachments";
  }
  if (image[3] != 0) return "texture arrays";
  if (image[4] != 0) return "multisampled textures";
  if (image[5] == 2) return "storage images";
  return texel == Kind::real ? "" : "integer textures";
}

}  // namespace

std::uint32_t Instruction::operator[](std::size_t index) const {
  if (index >= words.size()) fail("invalid SPIR-V: Op{} lacks an operand", spvOpcodeString(op));
  return words[index];
}

Module::Module(const Words& words, const std::string& name) : files{name} {
  validate_input(words, name);
  Function* open = nullptr;
  Place place;
  for (spirv::Instruction& parsed : parse_instructions(words)) {
    Instruction instruction = placed(std::move(parsed), place);
    if (instruction.op == spv::OpLine) {
      place = {file_indices_[instruction[0]], static_cast<int>(instruction[1])};
    } else if (instruction.op == spv::OpFunction) {
      open = &functions_[instruction.result];
    } else if (open == nullptr) {
      declare(instruction);
    } else if (instruction.op == spv::OpFunctionParameter) {
      open->parameters.push_back(instruction.result);
    } else if (instruction.op == spv::OpLabel) {
      open->blocks.push_back({instruction.result});
    } else if (instruction.op == spv::OpFunctionEnd) {
      order_blocks(*open);
      open = nullptr;
    } else if (instruction.op != spv::OpNoLine && !open->blocks.empty()) {
      referenced.insert(instruction.uses.begin(), instruction.uses.end());
      open->blocks.back().instructions.push_back(std::move(instruction));
    }
  }
}

void Module::declare(const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpEntryPoint:
      if (entry != 0) fail("{}: the SPIR-V has more than one entry point", files[0]);
      model = static_cast<spv::ExecutionModel>(instruction[0]);
      entry = instruction[1];
      break;
    case spv::OpExtInstImport:
      instruction_sets[instruction.result] = literal_text(instruction.words, 0);
      break;
    case spv::OpString:
      file_indices_[instruction.result] = static_cast<std::uint32_t>(files.size());
      files.push_back(literal_text(instruction.words, 0));
      break;
    case spv::OpName: names_[{instruction[0], whole}] = literal_text(instruction.words, 1); break;
    case spv::OpMemberName:
      names_[{instruction[0], instruction[1]}] = literal_text(instruction.words, 2);
      break;
    case spv::OpDecorate:
      decorations_[{instruction[0], whole, instruction[1]}] = instruction.size() > 2 ? instruction[2] : 0;
      break;
    case spv::OpMemberDecorate:
      decorations_[{instruction[0], instruction[1], instruction[2]}] =
          instruction.size() > 3 ? instruction[3] : 0;
      break;
    case spv::OpDecorationGroup: fail("{}: Assay does not support decoration groups", files[0]);
    case spv::OpConstant:
    case spv::OpSpecConstant:
      literals_[instruction.result] = instruction[0];
      globals.push_back(instruction);
      break;
    case spv::OpSpecConstantOp:
      globals.push_back(instruction);
      globals.back().op = static_cast<spv::Op>(instruction[0]);
      globals.back().words.erase(globals.back().words.begin());
      break;
    default:
      if (instruction.type != 0) {
        globals.push_back(instruction);
      } else if (instruction.result != 0) {
        declare_type(instruction);
      }
  }
}

void Module::declare_type(const Instruction& instruction) {
  Type declared{instruction.op};
  switch (instruction.op) {
    case spv::OpTypeVoid:
    case spv::OpTypeFunction: break;
    case spv::OpTypeBool: declared.kinds = {Kind::mask}; break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat: {
      const bool real = instruction.op == spv::OpTypeFloat;
      if (instruction[0] != 32) {
        fail("{}: Assay does not support {}-bit {}", files[0], instruction[0], real ? "floats" : "integers");
      }
      declared.kinds = {real ? Kind::real : Kind::word};
      break;
    }
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeArray:
      if (instruction.op == spv::OpTypeArray && !literals_.contains(instruction[1])) {
        fail("{}: Assay does not support arrays whose length is a specialisation expression", files[0]);
      }
      declared.element = instruction[0];
      declared.count = instruction.op == spv::OpTypeArray ? literals_[instruction[1]] : instruction[1];
      append_scalars(declared, declared.element, declared.count);
      break;
    case spv::OpTypeStruct:
      declared.members = instruction.words;
      declared.count = static_cast<std::uint32_t>(instruction.size());
      for (const Id member : declared.members) append_scalars(declared, member, 1);
      break;
    case spv::OpTypePointer: declared.element = instruction[1]; break;
    case spv::OpTypeImage:
      declared.refusal = image_refusal(
          instruction, type(instruction[0]).size() == 1 ? type(instruction[0]).kinds[0] : Kind::mask);
      declared.kinds = {Kind::word};
      break;
    case spv::OpTypeSampledImage: declared.refusal = type(instruction[0]).refusal; [[fallthrough]];
    case spv::OpTypeSampler: declared.kinds = {Kind::word}; break;
    case spv::OpTypeRuntimeArray: fail("{}: Assay does not support storage buffers", files[0]);
    default: fail("{}: Assay does not support Op{}", files[0], spvOpcodeString(instruction.op));
  }
  types_[instruction.result] = std::move(declared);
}

void Module::append_scalars(Type& composite, Id part, std::uint32_t times) {
  const std::vector<Kind>& kinds = type(part).kinds;
  const std::size_t added = std::max<std::size_t>(kinds.size(), 1) * times;
  declared_scalars_ += added;
  if (composite.size() + added > limits::shader_scalars || declared_scalars_ > 256 * limits::shader_scalars) {
    fail("{}: an array or struct is over the limit of {} numbers", files[0], limits::shader_scalars);
  }
  composite.depth = std::max(composite.depth, type(part).depth + 1);
  if (composite.depth > limits::shader_call_depth) {
    fail("{}: types nest deeper than the limit of {}", files[0], limits::shader_call_depth);
  }
  if (kinds.empty() && composite.op != spv::OpTypeStruct) {
    fail("{}: Assay does not support arrays of pointers or of empty structs", files[0]);
  }
  for (std::uint32_t i = 0; i < times; ++i)
    composite.kinds.insert(composite.kinds.end(), kinds.begin(), kinds.end());
}

const Type& Module::type(Id id) const {
  const auto found = types_.find(id);
  if (found == types_.end()) fail("{}: invalid SPIR-V: %{} is not a type", files[0], id);
  return found->second;
}

const Function& Module::function(Id id) const {
  const auto found = functions_.find(id);
  if (found == functions_.end() || found->second.blocks.empty()) {
    fail("{}: the function '{}' has no body", files[0], name(id));
  }
  return found->second;
}

std::uint32_t Module::offset_of(const Type& composite, std::uint32_t index) const {
  if (index >= composite.count) fail("{}: invalid SPIR-V: index {} is out of range", files[0], index);
  if (composite.members.empty()) return index * type(composite.element).size();
  std::uint32_t offset = 0;
  for (std::uint32_t i = 0; i < index; ++i) offset += type(composite.members[i]).size();
  return offset;
}

std::optional<std::uint32_t> Module::decoration(Id id, spv::Decoration kind, std::uint32_t member) const {
  const auto found = decorations_.find({id, member, static_cast<std::uint32_t>(kind)});
  return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::string Module::name(Id id, std::uint32_t member) const {
  const auto found = names_.find({id, member});
  return found == names_.end() ? "" : found->second;
}

}  // namespace assay::spirv::decoding
