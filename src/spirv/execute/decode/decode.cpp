// Connects a stage's global variables to the pipeline, around the walk of its entry point.
#include "spirv/execute/decode/decode.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "spirv/execute/decode/flow.hpp"
#include "spirv/execute/decode/interface.hpp"

namespace assay::spirv::decoding {
namespace {

class StageDecoder {
 public:
  StageDecoder(const Module& module, const ShaderCode& code, std::vector<Link> links, bool faithful)
      : module_(module),
        code_(code),
        context_(module, faithful),
        builder_(context_.builder),
        links_(std::move(links)) {}

  Decoded decode() {
    for (const Instruction& global : module_.globals) {
      builder_.place = {};
      if (global.op != spv::OpVariable) {
        decode_instruction(context_, global);
      } else if (module_.referenced.contains(global.result) || global[0] == spv::StorageClassOutput) {
        declare(global);
      }
    }
    const Value discarded = Flow(context_).run();
    builder_.place = module_.function(module_.entry).blocks.back().instructions.back().place;
    if (is_fragment()) {
      write_fragment_outputs(discarded);
    } else {
      write_vertex_outputs();
    }
    return {builder_.finish(), std::move(links_), context_.uses_derivatives};
  }

 private:
  struct Output {
    Leaf leaf;
    std::size_t cell;
  };

  [[nodiscard]] bool is_fragment() const { return module_.model == spv::ExecutionModelFragment; }

  Scalar read(Port port, std::uint32_t index, Kind kind = Kind::real) {
    return context_.wrap(
        builder_.emit({Opcode::input, {}, {}, static_cast<std::uint32_t>(port), index}, kind));
  }
  void write(Port port, std::uint32_t index, Scalar x) {
    builder_.require(builder_.kind(x.value) == (port == Port::discarded ? Kind::mask : Kind::real));
    builder_.append({Opcode::output, {}, {x.value}, static_cast<std::uint32_t>(port), index});
  }
  Scalar held(const Output& output) {
    return context_.wrap(context_.readable(output.cell, context_.cells[output.cell]));
  }
  /// What a missing component reads as.
  Scalar filler(std::uint32_t component) { return context_.literal(component == 3 ? 1.0F : 0.0F); }
  [[noreturn]] void refuse_builtin(const Leaf& leaf) const {
    builder_.refuse(fmt::format("the built-in variable {} (BuiltIn {})",
                                leaf.name.substr(0, leaf.name.find_first_of(".[")), *leaf.builtin));
  }

  void declare(const Instruction& variable) {
    switch (variable[0]) {
      case spv::StorageClassPrivate: context_.declare_variable(variable); break;
      case spv::StorageClassUniform: context_.declare_fixed(variable, read_block(variable)); break;
      case spv::StorageClassUniformConstant:
        context_.declare_fixed(variable, {texture_slot(variable)});
        break;
      case spv::StorageClassInput: {
        Values values;
        for (const Leaf& leaf : leaves_of(module_, variable)) {
          const Scalar x = leaf.builtin    ? read_builtin(leaf)
                           : is_fragment() ? read_varying(leaf)
                                           : read_attribute(leaf);
          builder_.require(builder_.kind(x.value) == leaf.kind);
          values.push_back(x.value);
        }
        context_.declare_fixed(variable, values);
        break;
      }
      case spv::StorageClassOutput: {
        std::size_t cell = context_.declare_variable(variable).first;
        for (const Leaf& leaf : leaves_of(module_, variable)) outputs_.push_back({leaf, cell++});
        break;
      }
      case spv::StorageClassStorageBuffer: builder_.refuse("storage buffers");
      case spv::StorageClassPushConstant: builder_.refuse("push constants here");
      default: builder_.refuse(fmt::format("the storage class of '{}'", module_.name(variable.result)));
    }
  }

  Values read_block(const Instruction& variable) {
    const Id type = module_.type(variable.type).element;
    if (module_.decoration(type, spv::DecorationBufferBlock)) builder_.refuse("storage buffers");
    if (module_.type(type).op != spv::OpTypeStruct) builder_.refuse("arrays of uniform blocks");
    const std::uint32_t binding = module_.decoration(variable.result, spv::DecorationBinding).value_or(0);
    if (binding >= code_.blocks.size())
      builder_.reject(fmt::format("no uniform block is bound at {}", binding));
    const ShaderCode::Block& block = code_.blocks[binding];
    Values values;
    for (const std::uint64_t offset : offsets_in_block(module_, type)) {
      const Kind kind = module_.type(type).kinds[values.size()];
      builder_.require(kind != Kind::mask);
      // As with a GPU's robust access, what lies past the block's end is zero.
      const auto address = static_cast<std::uint32_t>(block.offset + offset);
      values.push_back(offset + 4 > block.size
                           ? builder_.constant(kind, 0)
                           : builder_.emit({.code = Opcode::uniform, .immediate = address}, kind));
    }
    return values;
  }

  Value texture_slot(const Instruction& variable) {
    const Type& type = module_.type(module_.type(variable.type).element);
    if (!type.refusal.empty())
      builder_.refuse(fmt::format("{}, such as '{}'", type.refusal, module_.name(variable.result)));
    if (type.op == spv::OpTypeArray) builder_.refuse("arrays of textures or samplers");
    if (type.op != spv::OpTypeImage && type.op != spv::OpTypeSampledImage && type.op != spv::OpTypeSampler) {
      builder_.refuse("uniforms outside a block in SPIR-V");
    }
    const std::uint32_t binding = module_.decoration(variable.result, spv::DecorationBinding).value_or(0);
    return builder_.literal(binding - ShaderCode::first_texture_binding);
  }

  Scalar read_builtin(const Leaf& leaf) {
    builder_.require(leaf.component < 4);
    if (is_fragment()) {
      if (leaf.builtin == spv::BuiltInFragCoord) return read(Port::coord, leaf.component);
      if (leaf.builtin == spv::BuiltInFrontFacing) return read(Port::front_facing, 0, Kind::mask);
      if (leaf.builtin == spv::BuiltInHelperInvocation) return read(Port::helper, 0, Kind::mask);
    } else {
      if (leaf.builtin == spv::BuiltInVertexIndex) return read(Port::vertex_index, 0, Kind::word);
      if (leaf.builtin == spv::BuiltInInstanceIndex) return read(Port::instance_index, 0, Kind::word);
      if (leaf.builtin == spv::BuiltInBaseVertex || leaf.builtin == spv::BuiltInBaseInstance)
        return context_.literal(0U);
    }
    refuse_builtin(leaf);
  }

  Scalar read_attribute(const Leaf& leaf) {
    if (leaf.kind != Kind::real)
      builder_.refuse(fmt::format("integer vertex inputs, such as '{}'", leaf.name));
    builder_.require(leaf.component < 4 && leaf.location < limits::shader_varyings);
    return read(Port::attribute, leaf.location * 4 + leaf.component);
  }

  Scalar read_varying(const Leaf& leaf) {
    if (code_.vertex.empty()) {
      if (leaf.location != 0 || leaf.kind != Kind::real) {
        builder_.reject(
            fmt::format("the input '{}' needs a vertex shader: without one there is only the texture "
                        "coordinate, at location 0",
                        leaf.name));
      }
      return leaf.component < 2 ? read(Port::target_uv, leaf.component) : filler(leaf.component);
    }
    if (varying_count_ + 2 > limits::shader_varyings + (leaf.kind == Kind::real ? 1 : 0)) {
      builder_.reject(fmt::format("the inputs are over the limit of {} numbers", limits::shader_varyings));
    }
    const Interpolation interpolation = leaf.kind == Kind::real ? leaf.interpolation : Interpolation::flat;
    links_.push_back({leaf.location, leaf.component, leaf.kind, {leaf.name, interpolation}});
    const Scalar first = read(Port::varying, varying_count_++);
    if (leaf.kind == Kind::real) return first;
    return first.apply(Opcode::to_int) + (read(Port::varying, varying_count_++).apply(Opcode::to_int) << 16U);
  }

  void write_fragment_outputs(Value discarded) {
    Scalars color{filler(0), filler(1), filler(2), filler(3)};
    for (const Output& output : outputs_) {
      const Leaf& leaf = output.leaf;
      if (leaf.builtin && context_.cells[output.cell] == nothing) continue;
      if (leaf.builtin == spv::BuiltInFragDepth) {
        write(Port::depth, 0, held(output));
      } else if (leaf.builtin) {
        refuse_builtin(leaf);
      } else if (leaf.location == 0) {
        if (leaf.kind != Kind::real) builder_.refuse("integer colour outputs");
        color.at(leaf.component) = held(output);
      }
    }
    for (std::uint32_t i = 0; i < 4; ++i) write(Port::color, i, color[i]);
    if (builder_.known(discarded) != 0U) write(Port::discarded, 0, context_.wrap(discarded));
  }

  void write_vertex_outputs() {
    Scalars position{filler(0), filler(1), filler(2), filler(3)};
    for (const Output& output : outputs_) {
      const Leaf& leaf = output.leaf;
      if (leaf.builtin == spv::BuiltInPosition) {
        position.at(leaf.component) = held(output);
      } else if (leaf.builtin && leaf.builtin != spv::BuiltInPointSize &&
                 context_.cells[output.cell] != nothing) {
        refuse_builtin(leaf);
      }
    }
    for (std::uint32_t i = 0; i < 4; ++i) write(Port::position, i, position[i]);
    for (const Link& link : links_) {
      const Scalar x = linked_output(link);
      if (link.kind == Kind::word)
        write(Port::varying, varying_count_++, (x & 0xffffU).apply(Opcode::from_int));
      write(Port::varying, varying_count_++,
            link.kind == Kind::word ? (x >> 16U).apply(Opcode::from_int) : x);
    }
  }

  Scalar linked_output(const Link& link) {
    bool location_is_written = false;
    for (const Output& output : outputs_) {
      if (output.leaf.builtin || output.leaf.location != link.location || output.leaf.kind != link.kind)
        continue;
      if (output.leaf.component == link.component) return held(output);
      location_is_written = true;
    }
    if (!location_is_written) {
      builder_.place.line = 0;
      builder_.reject(
          fmt::format("the fragment shader reads '{}' at location {}, but the vertex shader has no output of "
                      "its type there",
                      link.varying.name, link.location));
    }
    return link.kind == Kind::real ? filler(link.component) : context_.literal(0U);
  }

  const Module& module_;
  const ShaderCode& code_;
  Context context_;
  Builder& builder_;
  std::vector<Link> links_;
  std::vector<Output> outputs_;
  std::uint32_t varying_count_ = 0;
};

}  // namespace

Decoded decode_fragment(const Module& module, const ShaderCode& code, bool faithful) {
  return StageDecoder(module, code, {}, faithful).decode();
}

Decoded decode_vertex(const Module& module, const ShaderCode& code, std::vector<Link> links, bool faithful) {
  return StageDecoder(module, code, std::move(links), faithful).decode();
}

}  // namespace assay::spirv::decoding
