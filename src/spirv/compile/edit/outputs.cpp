// Where each stage's outputs go: to the fragment shader's inputs, or to the target.
#include <fmt/ranges.h>

#include <algorithm>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/ports.hpp"
#include "spirv/compile/text/tokens.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::uint64_t max_varying_locations = 32;

/// A type in words that two modules can compare, and the locations that it takes.
struct Outline {
  std::string text;
  std::uint64_t locations = 1;
};

Outline outline(const Module& module, Id type) {
  const Instruction& definition = module.global(type);
  const Words& operands = definition.operands;
  switch (definition.op) {
    case spv::OpTypeVector: return {fmt::format("{}{}", outline(module, operands[0]).text, operands[1])};
    case spv::OpTypeMatrix:
      return {fmt::format("{}x{}", outline(module, operands[0]).text, operands[1]), operands[1]};
    case spv::OpTypeArray: {
      const Outline element = outline(module, operands[0]);
      const std::uint32_t length = module.constant_value(operands[1]).value_or(0);
      return {fmt::format("{}[{}]", element.text, length), element.locations * length};
    }
    case spv::OpTypeStruct: {
      Outline all{"{ ", 0};
      for (const Id member : operands) {
        const Outline one = outline(module, member);
        all = {all.text + one.text + "; ", all.locations + one.locations};
      }
      return {all.text + "}", all.locations};
    }
    case spv::OpTypeInt: return {operands[1] != 0 ? "int" : "uint"};
    default: return {"float"};
  }
}

bool pairs_with(const Port& output, const Port& input) {
  if (!output.semantic.empty() && !input.semantic.empty()) return output.semantic == input.semantic;
  if (output.location && input.location) {
    return output.location == input.location && output.component == input.component;
  }
  return output.name == input.name;
}

std::string labels(const std::vector<Port>& ports) {
  std::vector<std::string> all;
  all.reserve(ports.size());
  for (const Port& port : ports) all.push_back(port.label());
  return all.empty() ? "none" : fmt::format("{}", fmt::join(all, ", "));
}

/// Direct3D and Vulkan let an input take only the first components of an output.
Port widen_input(Module& fragment, Port input, std::uint32_t floats) {
  const Id narrow = input.variable;
  input.type = fragment.float_type(floats);
  input.variable = fragment.add_variable(spv::StorageClassInput, input.type, input.name);
  fragment.decorations[input.variable] = fragment.decorations[narrow];
  make_private(fragment, narrow);
  Snippet snippet(fragment);
  snippet.store(narrow, input.floats, snippet.load(input.variable, floats));
  snippet.run_before_main();
  return input;
}

/// Direct3D 9's pixel centres are at whole numbers.
void feed_vpos(Module& fragment, const Port& vpos) {
  const Id position = fragment.add_variable(spv::StorageClassInput, fragment.float_type(4), "gl_FragCoord");
  fragment.decorate(position, spv::DecorationBuiltIn, {spv::BuiltInFragCoord});
  make_private(fragment, vpos.variable);
  Snippet snippet(fragment);
  std::vector<Id> pixel = snippet.load(position, 4);
  pixel.resize(2);
  for (Id& coordinate : pixel)
    coordinate = snippet.arithmetic(spv::OpFSub, coordinate, fragment.constant(0.5));
  snippet.store(vpos.variable, vpos.floats, pixel);
  snippet.run_before_main();
}

}  // namespace

void bind_legacy_semantics(Module& module) {
  for (const Port& port : ports_of(module, spv::StorageClassInput)) {
    if (port.semantic == "VPOS0" && port.floats != 0) feed_vpos(module, port);
  }
  const bool vertex = module.entry_points.front().model == spv::ExecutionModelVertex;
  for (const Port& port : ports_of(module, spv::StorageClassOutput)) {
    if (port.semantic != (vertex ? "POSITION0" : "DEPTH0") || port.floats != (vertex ? 4 : 1)) continue;
    if (vertex && position_output(module)) continue;
    module.decorations.erase(port.variable);
    module.decorate(port.variable, spv::DecorationBuiltIn,
                    {vertex ? spv::BuiltInPosition : spv::BuiltInFragDepth});
    if (vertex) continue;
    module.modes.push_back({spv::OpExecutionMode,
                            0,
                            0,
                            {module.entry_points.front().function, spv::ExecutionModeDepthReplacing}});
  }
}

void link_varyings(Module& vertex, Module& fragment) {
  std::vector<Port> outputs = ports_of(vertex, spv::StorageClassOutput);
  const std::string written = labels(outputs);
  std::uint64_t location = 0;
  for (Port input : ports_of(fragment, spv::StorageClassInput)) {
    const auto output =
        std::ranges::find_if(outputs, [&](const Port& port) { return pairs_with(port, input); });
    if (output == outputs.end()) {
      if (drop_if_unread(fragment, input.variable)) continue;
      fail("the vertex shader does not write the input {}; it writes: {}", input.label(), written);
    }
    if (input.floats != 0 && output->floats > input.floats)
      input = widen_input(fragment, input, output->floats);
    const Outline sent = outline(vertex, output->type);
    const Outline taken = outline(fragment, input.type);
    if (sent.text != taken.text) {
      fail("the input {} is {}, but the vertex shader writes {}", input.label(), taken.text, sent.text);
    }
    set_location(vertex, *output, location);
    set_location(fragment, input, location);
    location += sent.locations;
    if (location > max_varying_locations) fail("varyings may fill {} vectors at most", max_varying_locations);
    outputs.erase(output);
  }
  for (const Port& unread : outputs) make_private(vertex, unread.variable);
}

void bind_color_output(Module& fragment, const std::string& wanted) {
  const std::vector<Port> outputs = ports_of(fragment, spv::StorageClassOutput);
  const auto chosen = std::ranges::find_if(outputs, [&](const Port& port) {
    if (wanted.empty()) return outputs.size() == 1 || port.location == 0;
    return wanted == port.name || upper_case(wanted) == port.semantic ||
           (port.location && wanted == std::to_string(*port.location));
  });
  if (outputs.empty()) fail("the fragment shader writes no colour");
  if (chosen == outputs.end()) fail("set `output` to one of the shader's outputs: {}", labels(outputs));
  if (chosen->floats == 0) fail("the output {} must be a float or a vector of floats", chosen->label());
  for (const Port& other : outputs) {
    if (other.variable != chosen->variable) make_private(fragment, other.variable);
  }
  if (chosen->floats == 4) {
    fragment.undecorate(chosen->variable, {spv::DecorationIndex});
    set_location(fragment, *chosen, 0);
    return;
  }
  // A GPU would leave the missing channels undefined.
  make_private(fragment, chosen->variable);
  const Id color = fragment.add_variable(spv::StorageClassOutput, fragment.float_type(4), "color");
  fragment.decorate(color, spv::DecorationLocation, {0});
  Snippet snippet(fragment);
  snippet.store(color, 4, snippet.load(chosen->variable, chosen->floats));
  snippet.run_after_main();
}

}  // namespace assay::spirv::front
