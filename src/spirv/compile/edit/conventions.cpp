// Other APIs' coordinates, converted at the edges of a shader so that its own arithmetic stays as written.
#include <utility>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/ports.hpp"

namespace assay::spirv::front {
namespace {

bool is_built_in(const Module& module, Id id, spv::BuiltIn kind, int member = Decoration::whole) {
  const Decoration* decoration = module.find(id, spv::DecorationBuiltIn, member);
  return decoration != nullptr && decoration->values[0] == kind;
}

/// 0 - d, because -d would turn the slope of a constant into -0.
void negate_vertical_derivatives(Module& fragment) {
  for (Function& body : fragment.functions) {
    for (std::size_t i = 0; i < body.size(); ++i) {
      const spv::Op op = body[i].op;
      if (op != spv::OpDPdy && op != spv::OpDPdyFine && op != spv::OpDPdyCoarse) continue;
      const Id downward = fragment.new_id();
      const Id zero = fragment.intern(spv::OpConstantNull, body[i].type, {});
      Instruction upward{
          spv::OpFSub, body[i].type, std::exchange(body[i].result, downward), {zero, downward}};
      body.insert(body.begin() + ++i, std::move(upward));
    }
  }
}

}  // namespace

std::optional<PositionOutput> position_output(const Module& vertex) {
  for (const Id variable : vertex.variables(spv::StorageClassOutput)) {
    if (is_built_in(vertex, variable, spv::BuiltInPosition)) return PositionOutput{variable};
    const Instruction& type = vertex.global(vertex.value_type(variable));
    for (int m = 0; type.op == spv::OpTypeStruct && m < std::ssize(type.operands); ++m) {
      if (is_built_in(vertex, type.result, spv::BuiltInPosition, m)) return PositionOutput{variable, m};
    }
  }
  return std::nullopt;
}

void convert_clip_space(Module& vertex, ClipSpace from) {
  const std::optional<PositionOutput> output = position_output(vertex);
  if (!output) fail("the vertex shader writes no position");
  if (from == ClipSpace::direct3d) return;
  Snippet snippet(vertex);
  Id pointer = output->variable;
  if (output->member != Decoration::whole) {
    const Id index =
        vertex.intern(spv::OpConstant, vertex.intern(spv::OpTypeInt, 0, {32, 1}), {Id(output->member)});
    pointer =
        snippet.emit(spv::OpAccessChain, vertex.pointer_type(spv::StorageClassOutput, vertex.float_type(4)),
                     {pointer, index});
  }
  std::vector<Id> clip = snippet.load(pointer, 4);
  if (from == ClipSpace::vulkan) {
    clip[1] = snippet.emit(spv::OpFNegate, vertex.float_type(1), {clip[1]});
  } else {
    clip[2] = snippet.arithmetic(spv::OpFMul, snippet.arithmetic(spv::OpFAdd, clip[2], clip[3]),
                                 vertex.constant(0.5));
  }
  snippet.store(pointer, 4, clip);
  snippet.run_after_main();
}

void count_from_bottom(Module& fragment, int height) {
  negate_vertical_derivatives(fragment);
  for (const Id upward : fragment.variables(spv::StorageClassInput)) {
    if (!is_built_in(fragment, upward, spv::BuiltInFragCoord)) continue;
    make_private(fragment, upward);
    fragment.names[upward] = "FragCoord";
    const Id downward = fragment.add_variable(spv::StorageClassInput, fragment.float_type(4), "gl_FragCoord");
    fragment.decorate(downward, spv::DecorationBuiltIn, {spv::BuiltInFragCoord});
    Snippet snippet(fragment);
    std::vector<Id> position = snippet.load(downward, 4);
    position[1] = snippet.arithmetic(spv::OpFSub, fragment.constant(static_cast<float>(height)), position[1]);
    snippet.store(upward, 4, position);
    snippet.run_before_main();
  }
}

}  // namespace assay::spirv::front
