#include "base/limits.hpp"
#include "stages/blur4/blur4.hpp"
#include "stages/common/light_keys.hpp"
#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/terrain/patches.hpp"
#include "stages/terrain/terrain_shader.hpp"
#include "stages/trail/trail.hpp"

namespace assay {
namespace {

class TerrainPass final : public Pass {
 public:
  explicit TerrainPass(PassSetup& setup)
      : keys_(setup.keys()),
        light_(find_light(setup)),
        draw_(setup.draw()),
        cells_(keys_["cells"].integer(0)) {
    setup.reserve(keys_["cells"], std::uint64_t{2} * cells_ * cells_, 0);
    cover_with_patches(draw_, cells_);
    draw_.depth = setup.depth();

    OptionalTextures textures(setup);
    const auto bind = [&](std::string_view table, std::string_view key) {
      return keys_[table].given() ? textures.bind(keys_[table][key]) : textures.white();
    };
    draw_.textures = {setup.texture(keys_["trail"]), bind("blur", "edge_noise"), bind("grain", "texture")};
    if (const Value shadow = keys_["shadow"]; shadow.given()) {
      const int side = shadow["texels"].integer(0);
      shadow_.emplace(setup, shadow["meshes"], ImageInfo{"shadow", {side, side}, Format::r8});
    }
    draw_.textures.push_back(shadow_ ? TextureBinding{{shadow_->mask()}} : textures.white());

    for (const Pass* pass : setup.upstream(draw_.textures[TerrainShader::trail_slot].levels[0])) {
      if (trail_ == nullptr) trail_ = dynamic_cast<const TrailPass*>(pass);
    }
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    const Float3 center = keys_["center"].vec3(now.time);
    const GroundWindow extent{{center[0], center[2]}, keys_["size"].number(now.time)};
    const GroundWindow window = trail_window(extent, now.time);
    const float height = keys_["displacement_height"].number(now.time);
    const auto cells = static_cast<float>(cells_);

    TerrainShader::Uniforms uniforms{
        .projection = to_projection(now.camera.view_projection),
        .grid = {.origin = to_vec(center - Float3{extent.size / 2, 0, extent.size / 2}),
                 .cells = cells,
                 .window_center = to_vec(window.center),
                 .inverse_window = 1 / window.size,
                 .height = height,
                 .cell_size = extent.size / cells,
                 .inverse_cell_size = cells / extent.size},
        .surface = {.snow = to_vec(keys_["snow_color"].vec3(now.time)),
                    .ground = to_vec(keys_["ground_color"].vec3(now.time))},
        .lighting = read_lighting(light_, now)};
    if (keys_["blur"].given()) uniforms.blur = read_blur(keys_["blur"], height, now.time);
    if (const Value grain = keys_["grain"]; grain.given()) {
      uniforms.surface.grain_frequency = 1 / grain["size"].number(now.time);
      uniforms.surface.grain_strength = grain["strength"].number(now.time);
    }
    if (shadow_) cast_shadows(extent, center[1] + height, now.time, uniforms, draws);
    draws.push_back(with_shader<TerrainShader>(draw_, uniforms));
  }

 private:
  [[nodiscard]] GroundWindow trail_window(const GroundWindow& extent, float time) const {
    if (const Value window = keys_["window"]; window.given()) {
      return {window["center"].vec2(time), window["size"].number(time)};
    }
    return trail_ != nullptr ? trail_->window_at(time) : extent;
  }

  /// Flattens the listed meshes along the sunlight onto the untouched snow, whose height is `level`.
  void cast_shadows(const GroundWindow& extent, float level, float time, TerrainShader::Uniforms& uniforms,
                    std::vector<Draw>& draws) const {
    const Vec3<float> sun = uniforms.lighting.to_sun;
    GroundView view = GroundView::along({sun.x, max(sun.y, 0.02F), sun.z}, extent, level);
    // What is buried casts no shadow.
    const float sharpness = uniforms.grid.inverse_cell_size;
    view.gap = {0, -sharpness, 0, level * sharpness};
    shadow_->add_draws(view, time, draws);

    TerrainShader::Surface& surface = uniforms.surface;
    surface.shadow_u = to_vec(view.u);
    surface.shadow_v = to_vec(view.v);
    surface.shadow_spread = 1 / static_cast<float>(keys_["shadow"]["texels"].integer(time));
    surface.shadowed = 1;
  }

  Value keys_;
  Value light_;
  Draw draw_;
  int cells_;
  const TrailPass* trail_ = nullptr;
  std::optional<Capture> shadow_;
};

}  // namespace

Stage terrain_stage() {
  const std::vector<Parameter> window = {param::vec2("center", "Its x and z.").or_else({0, 0}),
                                         param::number("size", "Its side, in world units.").at_least(1e-6)};
  const std::vector<Parameter> grain = {
      param::texture("texture", "Red and green, less one half, add to the slope along x and z.", "repeat"),
      param::number("size", "The side of one tile, in world units.").at_least(1e-6).or_else(4),
      param::number("strength", "Scales the added slope.").or_else(0.5)};
  const std::vector<Parameter> shadow = {
      param::list("meshes", "The names of mesh passes, or of their objects.", param::text("", "")),
      param::integer("texels", "The side of the mask. Fewer give softer shadows.")
          .within(1, limits::image_side)
          .fixed()
          .or_else(512)};
  return {
      .name = "terrain",
      .help = "Draws a grid of snow that a trail presses down.",
      .parameters =
          {param::texture("trail", "Its red is 0 for untouched snow and 1 for bare ground."),
           param::integer("cells", "Squares along a side.").at_least(1).fixed().or_else(256),
           param::number("size", "The grid's side, in world units.").at_least(1e-6).or_else(20.48),
           param::vec3("center", "The middle of the ground under the snow.").or_else({0, 0, 0}),
           param::number("displacement_height", "The depth of untouched snow.").or_else(0.25),
           param::table("window",
                        "The square that the trail covers. Default: that of the trail pass which the image "
                        "comes from, or else the grid.",
                        window)
               .short_for("size")
               .optional(),
           param::table("blur", "Softens the trail with the four-way blur.", blur_parameters()).optional(),
           param::vec3("snow_color", "Where the trail is 0.").or_else({0.95, 0.96, 1}),
           param::vec3("ground_color", "Where the trail is 1.").or_else({0.42, 0.47, 0.6}),
           param::table("grain", "Fine relief, which changes only the lighting.", grain).optional(),
           param::table("shadow", "Lets meshes shade the snow from the sun.", shadow).optional(),
           light_parameter()},
      .make = make_pass<TerrainPass>,
  };
}

}  // namespace assay
