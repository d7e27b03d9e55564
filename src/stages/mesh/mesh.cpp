#include "stages/common/light_keys.hpp"
#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/mesh/mesh_shader.hpp"
#include "stages/mesh/object.hpp"

namespace assay {
namespace {

enum class DepthUse : std::uint8_t { write, test, off };

MeshShader::Material read_material(const Value& object, const Blend& blend, float time) {
  const Float3 rim = object["rim"].vec3(time);
  const float softness = object["softness"].number(time);
  const float specular = object["specular"].number(time);
  return {.rim = to_vec(rim),
          .softness = softness,
          .tiling = to_vec(object["tiling"].vec2(time)),
          .specular = specular,
          .sharpness = object["shininess"].number(time) / 4,
          .glow = object["glow"].number(time),
          .lit = object["lit"].flag() ? 1 : 0,
          .textured = object["texture"].given() ? 1 : 0,
          .uses_view = rim != Float3{0, 0, 0} || softness != 0 || specular != 0 ? 1 : 0,
          .premultiplies = wants_premultiplied(blend) ? 1 : 0};
}

class MeshPass final : public Pass {
 public:
  explicit MeshPass(PassSetup& setup) : light_(find_light(setup)) {
    Draw draw = setup.draw();
    const auto depth = setup.keys()["depth"].choice<DepthUse>();
    if (depth != DepthUse::off) draw.depth = setup.depth();
    draw.depth_write = depth == DepthUse::write;
    draw.cull = setup.keys()["cull"].choice<Cull>();

    OptionalTextures textures(setup);
    for (const Value& object : setup.keys()["object"].items()) {
      draw.textures = {textures.bind(object["texture"])};
      parts_.push_back({Object(setup, object), draw});
    }
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    MeshShader::Uniforms uniforms{.projection = to_projection(now.camera.view_projection),
                                  .lighting = read_lighting(light_, now)};
    for (const Part& part : parts_) {
      uniforms.material = read_material(part.object.keys(), part.draw.blend, now.time);
      draws.push_back(part.object.placed(with_shader<MeshShader>(part.draw, uniforms), now.time));
    }
  }

 private:
  struct Part {
    Object object;
    Draw draw;
  };

  Value light_;
  std::vector<Part> parts_;
};

}  // namespace

Stage mesh_stage() {
  std::vector<Parameter> object = object_parameters();
  object.insert(
      object.end(),
      {param::texture("texture", "Multiplies the colour.", "repeat").optional(),
       param::vec2("tiling", "Scales the texture coordinate.").or_else({1, 1}),
       param::flag("lit", "Whether light and fog apply.").or_else(true),
       param::number("glow", "Light that the surface gives itself.").or_else(0),
       param::number("specular", "The strength of the sun's highlight.").at_least(0).or_else(0),
       param::number("shininess", "A larger one makes the highlight smaller.").at_least(1).or_else(32),
       param::vec3("rim", "Colour added where the surface turns away, as by an atmosphere.")
           .or_else({0, 0, 0}),
       param::number("softness", "Fades alpha where the surface turns away, to make a ball of gas.")
           .within(0, 1)
           .or_else(0)});
  return {
      .name = "mesh",
      .help = "Draws built-in shapes and OBJ files: instanced, textured, lit and depth-tested.",
      .parameters = {param::tables("object", "The models, one draw each, in order.", std::move(object)),
                     light_parameter(),
                     param::choice("cull", "Which faces to drop.", {"none", "back", "front"}).or_else("none"),
                     param::choice("depth", "Test and write depth, only test it, or neither.",
                                   {"write", "test", "off"})
                         .or_else("write")},
      .make = make_pass<MeshPass>,
  };
}

}  // namespace assay
