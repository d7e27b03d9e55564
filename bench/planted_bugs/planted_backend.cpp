#include "bench/planted_bugs/planted_backend.hpp"

#include "base/fail.hpp"
#include "stages/common/twin.hpp"

namespace assay {
namespace {

using StateChange = std::function<void(Draw&)>;

template <class Value>
StateChange set_samplers(Value Sampler::* field, Value value) {
  return [=](Draw& draw) {
    for (TextureBinding& binding : draw.textures) binding.sampler.*field = value;
  };
}

void repeat_first_instance(Draw& draw) {
  std::vector<float>& values = draw.instances.values;
  const std::vector<float> first(values.begin(), values.begin() + draw.instances.stride());
  values.insert(values.begin(), first.begin(), first.end());
  ++draw.instance_count;
}

void lose_last_instance(Draw& draw) {
  draw.instances.values.resize(--draw.instance_count * draw.instances.stride());
}

void lose_last_triangle(Draw& draw) {
  const std::span<const std::uint32_t> indices = draw.mesh->indices();
  draw.mesh = std::make_shared<Mesh>(draw.mesh->vertices(), std::vector(indices.begin(), indices.end() - 3));
}

const StateChange& state_change(const std::string& name) {
  static const std::map<std::string, StateChange> changes = {
      {"nearest", set_samplers(&Sampler::filter, Filter::nearest)},
      {"linear", set_samplers(&Sampler::filter, Filter::linear)},
      {"repeat", set_samplers(&Sampler::wrap, Wrap::repeat)},
      {"clamp", set_samplers(&Sampler::wrap, Wrap::clamp)},
      {"no_blend", [](Draw& draw) { draw.blend = {}; }},
      {"premultiplied", [](Draw& draw) { draw.blend.color.source = BlendFactor::one; }},
      {"alpha_like_color", [](Draw& draw) { draw.blend.alpha = draw.blend.color; }},
      {"cull_back", [](Draw& draw) { draw.cull = Cull::back; }},
      {"cull_front", [](Draw& draw) { draw.cull = draw.cull == Cull::back ? Cull::front : draw.cull; }},
      {"no_depth", [](Draw& draw) { draw.depth.reset(); }},
      {"toggle_depth_write", [](Draw& draw) { draw.depth_write = !draw.depth_write; }},
      {"repeat_first_instance", repeat_first_instance},
      {"lose_last_instance", lose_last_instance},
      {"lose_last_triangle", lose_last_triangle}};
  if (!changes.contains(name)) fail("there is no change of state called '{}'", name);
  return changes.at(name);
}

}  // namespace

PlantedBackend::PlantedBackend(Backend& honest, Bug bug) : honest_(honest), bug_(std::move(bug)) {
  if (bug_.edit.empty()) return;
  edited_text_ = twin_source(bug_.edit.at(0));
  const std::size_t at = edited_text_.find(bug_.edit.at(1));
  if (at == std::string::npos) fail("{}: {} has no \"{}\"", bug_.name, bug_.edit[0], bug_.edit[1]);
  edited_text_.replace(at, bug_.edit[1].size(), bug_.edit.at(2));
}

std::shared_ptr<const Shader> PlantedBackend::edited_shader(const Draw& draw) {
  std::shared_ptr<const Shader>& known = shaders_[draw.shader->name];
  if (known) return known;
  auto shader = std::make_shared<Shader>(*draw.shader);
  shader->code = [this, name = shader->name, bytes = draw.uniforms.size()] {
    return compile_twin(name, bytes, [&](std::string_view path) {
      return path == bug_.edit[0] ? edited_text_ : std::string(twin_source(path));
    });
  };
  return known = shader;
}

void PlantedBackend::draw(const Draw& draw) {
  if (!bug_.affects(draw)) return honest_.draw(draw);
  Draw planted = draw;
  if (bug_.edit.empty()) {
    state_change(bug_.state)(planted);
  } else {
    planted.shader = edited_shader(draw);
  }
  if (planted.instance_count > 0) honest_.draw(planted);
}

}  // namespace assay
