// Feeding the first stage of a draw: a vertex shader from the mesh and the instances, or a fragment shader
// from the one texture coordinate of a draw that covers its target.
#include <algorithm>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/ports.hpp"
#include "spirv/compile/edit/tools.hpp"
#include "spirv/compile/text/tokens.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::array<std::uint32_t, 4> attribute_floats{3, 3, 2, 3};
constexpr std::array<const char*, 4> attribute_names{"mesh_position", "mesh_normal", "texture_coordinate",
                                                     "mesh_color"};
constexpr std::uint32_t max_vertex_locations = 16;

std::optional<Attribute> attribute_by_semantic(const std::string& semantic) {
  if (semantic == "POSITION0" || semantic == "SV_POSITION0") return Attribute::position;
  if (semantic == "NORMAL0") return Attribute::normal;
  if (semantic == "TEXCOORD0" || semantic == "UV0") return Attribute::uv;
  if (semantic == "COLOR0") return Attribute::color;
  return std::nullopt;
}

std::optional<Attribute> attribute_by_name(const std::string& written) {
  const std::string name = upper_case(written);
  const auto has = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
  };
  if (has({"INSTANCE", "TANGENT", "BINORMAL"})) return std::nullopt;
  if (has({"COLOR", "COLOUR", "TINT"}) || name.ends_with("COL")) return Attribute::color;
  if (has({"NORM"})) return Attribute::normal;
  if (has({"UV", "TEXC", "TEX_C", "TEXTURE"})) return Attribute::uv;
  if (has({"POS", "VERT"})) return Attribute::position;
  if (has({"TEX", "COORD"})) return Attribute::uv;
  return std::nullopt;
}

std::optional<Attribute> stated_attribute(const Port& port, const ProgramOptions& options) {
  for (const std::string& key :
       {port.name, port.semantic, fmt::format("location{}", port.location.value_or(99))}) {
    if (const auto found = options.attributes.find(key); found != options.attributes.end())
      return found->second;
  }
  return std::nullopt;
}

/// Nothing if an earlier input was taken for the same attribute: a second guess would be wrong.
std::optional<Attribute> claim(std::optional<Attribute> guess, std::set<Attribute>& taken) {
  return guess && taken.insert(*guess).second ? guess : std::nullopt;
}

class InputFeeder {
 public:
  InputFeeder(Module& module, Corner origin, bool has_mesh)
      : module_(module), snippet_(module), origin_(origin), has_mesh_(has_mesh) {}

  void feed(const Port& port, Attribute attribute) {
    if (port.floats == 0) fail("the input {} must be a float or a vector of floats", port.label());
    if (attribute == Attribute::white) {
      fill(port, std::vector<Id>(4, module_.constant(1)));
      return;
    }
    const auto index = static_cast<std::uint32_t>(attribute);
    const std::uint32_t location = has_mesh_ ? index : 0;
    const bool flipped = attribute == Attribute::uv && origin_ == Corner::bottom_left;
    Id& source = sources_[index];
    if (source == 0 && !flipped && port.floats == attribute_floats[index]) {
      source = port.variable;
      set_location(module_, port, location);
      module_.undecorate(source, {spv::DecorationFlat});
      return;
    }
    if (source == 0) {
      const Id type = module_.float_type(attribute_floats[index]);
      source = module_.add_variable(spv::StorageClassInput, type, attribute_names[index]);
      module_.decorate(source, spv::DecorationLocation, {location});
    }
    std::vector<Id> value = snippet_.load(source, attribute_floats[index]);
    if (flipped) value[1] = snippet_.arithmetic(spv::OpFSub, module_.constant(1), value[1]);
    fill(port, value);
  }

  void finish() { snippet_.run_before_main(); }

 private:
  void fill(const Port& port, const std::vector<Id>& value) {
    make_private(module_, port.variable);
    snippet_.store(port.variable, port.floats, value);
  }

  Module& module_;
  Snippet snippet_;
  Corner origin_;
  bool has_mesh_;
  std::array<Id, 4> sources_{};
};

InstanceInput instance_input(const Module& module, const Port& port, const std::string& key) {
  InstanceInput input{key, {.name = key, .columns = port.floats}, {static_cast<int>(port.floats)}};
  if (port.floats != 0) return input;
  const Instruction& matrix = module.global(port.type);
  if (matrix.op != spv::OpTypeMatrix) fail("the input {} must be made of floats", port.label());
  const std::uint32_t length = module.global(matrix.operands[0]).operands[1];
  input.shape.columns = length;
  shape_matrix(module, matrix.operands[1], 4 * length, input.shape);
  input.layout.assign(matrix.operands[1], static_cast<int>(length));
  return input;
}

}  // namespace

bool drop_if_unread(Module& module, Id input) {
  // An HLSL entry point copies all of its inputs, read or not, so only an optimised copy can tell.
  Module trial(dissolve_variables(module.words()));
  prune(trial);
  if (trial.global(input).op == spv::OpVariable) return false;
  make_private(module, input);
  Instruction variable = module.global(input);
  variable.operands.push_back(module.intern(spv::OpConstantNull, module.value_type(input), {}));
  module.define(std::move(variable));
  return true;
}

void bind_vertex_inputs(Module& vertex, const ProgramOptions& options, UserProgram& program) {
  InputFeeder feeder(vertex, program.origin, true);
  std::set<Attribute> taken;
  std::uint32_t location = attribute_floats.size();
  std::vector<std::pair<Port, Attribute>> from_mesh;
  for (const Port& port : ports_of(vertex, spv::StorageClassInput)) {
    const std::string& key = options.instance_inputs.contains(port.semantic) ? port.semantic : port.name;
    if (options.instance_inputs.contains(key)) {
      set_location(vertex, port, location);
      location += program.instance_inputs.emplace_back(instance_input(vertex, port, key)).layout.size();
      if (location > max_vertex_locations) fail("instances may have 12 vectors of inputs at most");
      continue;
    }
    std::optional<Attribute> guess = attribute_by_name(port.name);
    if (!port.semantic.empty()) guess = attribute_by_semantic(port.semantic);
    if (!guess && port.semantic.empty() && port.location == 0) guess = Attribute::position;
    std::optional<Attribute> attribute = stated_attribute(port, options);
    if (!attribute) attribute = claim(guess, taken);
    if (attribute) {
      from_mesh.emplace_back(port, *attribute);
    } else if (!drop_if_unread(vertex, port.variable)) {
      fail("nothing feeds the vertex input {}; name it in `attributes`, or give it in each `instance`",
           port.label());
    }
  }
  for (const auto& [port, attribute] : from_mesh) feeder.feed(port, attribute);
  feeder.finish();
  program.reads_mesh = !from_mesh.empty();
}

void bind_screen_inputs(Module& fragment, const ProgramOptions& options, Corner origin) {
  InputFeeder feeder(fragment, origin, false);
  std::set<Attribute> taken;
  std::vector<std::pair<Port, Attribute>> fed;
  const std::vector<Port> ports = ports_of(fragment, spv::StorageClassInput);
  for (const Port& port : ports) {
    const bool glsl = port.semantic.empty();
    std::optional<Attribute> guess =
        glsl ? attribute_by_name(port.name) : attribute_by_semantic(port.semantic);
    const bool first = port.location ? port.location == 0 : !guess && ports.size() == 1;
    if (glsl && first && (port.floats == 2 || guess != Attribute::color)) guess = Attribute::uv;
    std::optional<Attribute> attribute = stated_attribute(port, options);
    if (!attribute && port.floats != 0) attribute = claim(guess, taken);
    if (attribute == Attribute::color) attribute = Attribute::white;
    if (attribute == Attribute::uv || attribute == Attribute::white) {
      fed.emplace_back(port, *attribute);
    } else if (!drop_if_unread(fragment, port.variable)) {
      fail(
          "nothing feeds the input {}; give the pass a `vertex` shader, or set it to \"uv\" or \"white\" in "
          "`attributes`",
          port.label());
    }
  }
  for (const auto& [port, attribute] : fed) feeder.feed(port, attribute);
  feeder.finish();
}

}  // namespace assay::spirv::front
