// Reading a Module from SPIR-V words, and writing it back.
#include <unordered_set>

#include "spirv/compile/edit/module.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::uint32_t version_1_4 = 0x10400;

Words with_text(Words words, std::string_view text) {
  const std::size_t first = words.size();
  words.resize(first + text.size() / 4 + 1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    words[first + i / 4] |= std::uint32_t{static_cast<unsigned char>(text[i])} << (8 * (i % 4));
  }
  return words;
}

void append(Words& out, const Instruction& instruction) {
  if (instruction.op == spv::OpNop) return;
  const std::size_t start = out.size();
  out.push_back(instruction.op);
  if (instruction.type != 0) out.push_back(instruction.type);
  if (instruction.result != 0) out.push_back(instruction.result);
  out.insert(out.end(), instruction.operands.begin(), instruction.operands.end());
  out[start] |= static_cast<std::uint32_t>(out.size() - start) << 16;
}

void append(Words& out, Id target, const Decoration& decoration) {
  const bool whole = decoration.member == Decoration::whole;
  Words operands{target};
  if (!whole) operands.push_back(decoration.member);
  operands.push_back(decoration.kind);
  operands.insert(operands.end(), decoration.values.begin(), decoration.values.end());
  append(out, {whole ? spv::OpDecorate : spv::OpMemberDecorate, 0, 0, operands});
}

}  // namespace

Module::Module(const Words& words) : version_(words.at(1)), generator_(words.at(2)), bound_(words.at(3)) {
  for (Instruction& instruction : parse_instructions(words)) add_parsed(std::move(instruction));
}

void Module::add_parsed(Instruction instruction) {
  const Words& operands = instruction.operands;
  const auto decoration_at = [&](int member, std::size_t first) {
    return Decoration{member, static_cast<spv::Decoration>(operands[first]),
                      Words(operands.begin() + first + 1, operands.end())};
  };
  switch (instruction.op) {
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpMemoryModel: header.push_back(std::move(instruction)); break;
    case spv::OpEntryPoint:
      entry_points.push_back(
          {static_cast<spv::ExecutionModel>(operands[0]), operands[1], instruction.text(2)});
      break;
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: modes.push_back(std::move(instruction)); break;
    case spv::OpString: strings[instruction.result] = instruction.text(0); break;
    case spv::OpSource: source_language_ = {operands[0], operands[1]}; break;
    case spv::OpName: names[operands[0]] = instruction.text(1); break;
    case spv::OpMemberName: member_names[{operands[0], operands[1]}] = instruction.text(2); break;
    case spv::OpDecorate: decorations[operands[0]].push_back(decoration_at(Decoration::whole, 1)); break;
    case spv::OpMemberDecorate: decorations[operands[0]].push_back(decoration_at(operands[1], 2)); break;
    case spv::OpDecorateString:
      if (operands[1] == spv::DecorationUserSemantic) semantics[operands[0]] = instruction.text(2);
      break;
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpModuleProcessed:
    case spv::OpDecorateId:
    case spv::OpMemberDecorateString: break;
    case spv::OpFunction: functions.push_back({std::move(instruction)}); break;
    default:
      if (!functions.empty() && functions.back().back().op != spv::OpFunctionEnd) {
        functions.back().push_back(std::move(instruction));
      } else if (instruction.result != 0) {
        define(std::move(instruction));
      }
  }
}

void Module::write_entry_points(Words& out) const {
  for (const EntryPoint& entry : entry_points) {
    Words operands = with_text({entry.model, entry.function}, entry.name);
    for (const Instruction& variable : globals) {
      if (variable.op != spv::OpVariable) continue;
      const std::uint32_t storage = variable.operands[0];
      if (version_ >= version_1_4 || storage == spv::StorageClassInput ||
          storage == spv::StorageClassOutput) {
        operands.push_back(variable.result);
      }
    }
    append(out, {spv::OpEntryPoint, 0, 0, operands});
  }
}

Words Module::words() const {
  std::unordered_set<Id> defined;
  for (const Instruction& instruction : globals) defined.insert(instruction.result);
  for (const Function& body : functions) {
    for (const Instruction& instruction : body) defined.insert(instruction.result);
  }

  Words out{spv::MagicNumber, version_, generator_, bound_, 0};
  for (const Instruction& instruction : header) append(out, instruction);
  write_entry_points(out);
  for (const Instruction& mode : modes) {
    if (defined.contains(mode.operands[0])) append(out, mode);
  }
  for (const auto& [id, text] : strings) append(out, {spv::OpString, 0, id, with_text({}, text)});
  if (!source_language_.empty()) append(out, {spv::OpSource, 0, 0, source_language_});
  for (const auto& [id, text] : names) {
    if (defined.contains(id)) append(out, {spv::OpName, 0, 0, with_text({id}, text)});
  }
  for (const auto& [member, text] : member_names) {
    if (!defined.contains(member.first)) continue;
    append(out, {spv::OpMemberName, 0, 0, with_text({member.first, static_cast<Id>(member.second)}, text)});
  }
  for (const auto& [id, list] : decorations) {
    if (!defined.contains(id)) continue;
    for (const Decoration& decoration : list) append(out, id, decoration);
  }
  for (const Instruction& instruction : globals) append(out, instruction);
  for (const Function& body : functions) {
    for (const Instruction& instruction : body) append(out, instruction);
  }
  return out;
}

}  // namespace assay::spirv::front
