#include "stages/shader/geometry.hpp"

#include <numeric>

#include "scene/model.hpp"
#include "stages/shader/uniform_values.hpp"

namespace assay {
namespace {

/// From -1 to 1, so that a shader which passes positions through covers the target the right way up.
Mesh covering_quad(spirv::ClipSpace space) {
  const float up = space == spirv::ClipSpace::vulkan ? -1 : 1;
  Model quad{.indices = {0, 1, 2, 2, 1, 3}};
  for (const auto& [u, v] : {Float2{0, 0}, Float2{0, 1}, Float2{1, 0}, Float2{1, 1}}) {
    quad.vertices.push_back({{2 * u - 1, up * (1 - 2 * v), 0}, {0, 0, 1}, {u, v}});
  }
  return std::move(quad).mesh();
}

/// For a shader that works from the vertex's index alone.
Mesh bare_vertices(std::uint32_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return {model_vertices(count), std::move(indices)};
}

}  // namespace

void set_shader_geometry(PassSetup& setup, const spirv::UserProgram& program, Draw& draw) {
  const Value keys = setup.keys();
  const Value vertices = keys["vertices"];
  if (vertices.given() && (keys["mesh"].given() || program.reads_mesh)) {
    vertices.fail("`vertices` is for a shader that reads no mesh");
  }
  if (keys["mesh"].given()) {
    draw.mesh = setup.mesh(keys["mesh"]);
  } else if (program.reads_mesh) {
    draw.mesh = std::make_shared<Mesh>(covering_quad(program.clip_space));
  } else {
    const auto count = static_cast<std::uint32_t>(vertices.integer(0));
    if (count % 3 != 0) vertices.fail("vertices come in threes, as a list of triangles");
    setup.reserve(vertices, 0, std::uint64_t{count} * 12 * sizeof(float));
    draw.mesh = std::make_shared<Mesh>(bare_vertices(count));
  }

  const std::vector<Value> instances = keys["instance"].items();
  std::set<std::string> inputs;
  for (const spirv::InstanceInput& input : program.instance_inputs) inputs.insert(input.name);
  for (const Value& instance : instances) require_known(instance, inputs, "instance input in use called");
  if (!instances.empty() && keys["instances"].given())
    keys["instances"].fail("give `instances` or `instance`, not both");
  draw.instance_count = instances.empty() ? keys["instances"].integer(0) : instances.size();
  draw.cull = keys["cull"].choice<Cull>();
  setup.reserve(keys["instances"], draw.mesh->triangle_count() * draw.instance_count, 0);
}

AttributeBuffer read_instances(const Value& instances, std::span<const spirv::InstanceInput> inputs,
                               float time) {
  AttributeBuffer buffer;
  for (const spirv::InstanceInput& input : inputs) {
    buffer.layout.insert(buffer.layout.end(), input.layout.begin(), input.layout.end());
  }
  for (const Value& instance : instances.items()) {
    for (const spirv::InstanceInput& input : inputs) {
      const Value value = instance[input.name];
      if (!value.given()) instance.fail("this instance lacks \"{}\", which another one has", input.name);
      const std::size_t first = buffer.values.size();
      buffer.values.resize(first + std::size_t{input.shape.rows} * input.shape.columns);
      store_numbers(input.shape, value.numbers(time), value,
                    reinterpret_cast<std::byte*>(&buffer.values[first]));
    }
  }
  return buffer;
}

}  // namespace assay
