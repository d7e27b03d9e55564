// The text form of decoded code.
#include <fmt/format.h>

#include <bit>
#include <utility>

#include "spirv/execute/executable.hpp"

namespace assay::spirv {
namespace {

/// f, w or m for the kind; upper case if every lane holds the same.
std::string slot_list(const Code& code, const Values& values) {
  std::string text;
  for (const Value value : values) {
    const Slot& slot = code.slots[value];
    text += fmt::format(" {}{}", (slot.varying ? "fwm" : "FWM")[std::to_underlying(slot.kind)], slot.index);
  }
  return text;
}

std::string immediates(const Code& code, const Operation& operation) {
  if (operation.is_link()) {
    return fmt::format("  ({}link{})", (operation.detail & Chained::loads) != 0 ? "load, " : "",
                       (operation.detail & Chained::stores) != 0 ? ", store" : "");
  }
  if (operation.code < Opcode::constant) return "";
  if (operation.code == Opcode::constant && code.slots[operation.results[0]].kind == Kind::real) {
    return fmt::format(" {}", std::bit_cast<float>(operation.immediate));
  }
  if (operation.code == Opcode::name || operation.code == Opcode::unset) {
    return fmt::format(" '{}' {}", code.texts[operation.immediate], operation.detail);
  }
  return fmt::format(" #{} {}", operation.immediate, operation.detail);
}

std::string listing(const Code& code, const std::vector<Operation>& operations) {
  std::string text;
  std::size_t depth = 0;
  for (const Operation& operation : operations) {
    if (operation.code == Opcode::leave) --depth;
    text += fmt::format("{:5} {:{}}{}{} {}{}{}\n", operation.place.line, "", 2 * depth,
                        slot_list(code, operation.results), operation.results.empty() ? "" : " =",
                        name_of(operation.code), slot_list(code, operation.operands),
                        immediates(code, operation));
    if (operation.code == Opcode::enter || operation.code == Opcode::loop) ++depth;
  }
  return text;
}

}  // namespace

std::string_view name_of(Opcode code) {
#define ASSAY_NAME(name, ...) #name,
  static constexpr std::string_view names[] = {ASSAY_PRIMITIVES(ASSAY_NAME)
                                                   ASSAY_OTHER_OPERATIONS(ASSAY_NAME)};
#undef ASSAY_NAME
  return names[std::to_underlying(code)];
}

std::string dump(const Code& code) {
  return "prologue:\n" + listing(code, code.prologue) + "body:\n" + listing(code, code.body);
}

}  // namespace assay::spirv
