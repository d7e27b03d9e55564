// A user's own shader as a pass.
#include "spirv/execute/make_shader.hpp"
#include "stages/shader/geometry.hpp"
#include "stages/shader/shader_keys.hpp"
#include "stages/shader/texture_slots.hpp"
#include "stages/shader/uniform_values.hpp"

namespace assay {
namespace {

enum class DepthUse : std::uint8_t { none, test, write };

class ShaderPass final : public Pass {
 public:
  explicit ShaderPass(PassSetup& setup)
      : ShaderPass(setup, spirv::compile_program(read_program_options(setup))) {}

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    if (draw_.instance_count == 0) return;
    draws.insert(draws.end(), textures_.preparation.begin(), textures_.preparation.end());
    Draw& draw = draws.emplace_back(draw_);
    draw.uniforms = uniforms_.bytes(now);
    if (instances_vary_) draw.instances = read_instances(instances_, instance_inputs_, now.time);
  }

 private:
  ShaderPass(PassSetup& setup, const spirv::UserProgram& program)
      : draw_(setup.draw()),
        textures_(bind_texture_slots(setup, program)),
        uniforms_(setup.keys()["uniforms"], program, Builtins(setup, program, textures_.sizes)),
        instances_(setup.keys()["instance"]),
        instance_inputs_(program.instance_inputs),
        instances_vary_(instances_.varies()) {
    const Value keys = setup.keys();
    draw_.shader = spirv::make_shader(keys["fragment"].path().generic_string(), program.code);
    draw_.textures = textures_.bindings;
    if (keys["vertex"].given()) set_shader_geometry(setup, program, draw_);
    draw_.instances = read_instances(instances_, instance_inputs_, 0);

    DepthUse depth = keys["mesh"].given() || draw_.shader->writes_depth ? DepthUse::write : DepthUse::none;
    if (keys["depth"].given()) depth = keys["depth"].choice<DepthUse>();
    if (depth != DepthUse::none) draw_.depth = setup.depth();
    draw_.depth_write = depth == DepthUse::write;
  }

  Draw draw_;
  TextureSlots textures_;
  UniformValues uniforms_;
  Value instances_;
  std::vector<spirv::InstanceInput> instance_inputs_;
  bool instances_vary_;
};

}  // namespace

Stage shader_stage() {
  return {
      .name = "shader",
      .help = "Runs your own shader, over the whole target or on a mesh. See shaders.md.",
      .parameters = shader_parameters(),
      .make = make_pass<ShaderPass>,
  };
}

}  // namespace assay
