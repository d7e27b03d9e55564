#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/shockwave/shockwave_shader.hpp"

namespace assay {
namespace {

/// Nothing for a wave that is behind the camera or has no effect.
std::optional<ShockwaveShader::Wave> wave_on_screen(const Value& wave, const Moment& now) {
  const std::optional<ScreenPoint> center = wave["center"].given()
                                                ? ScreenPoint{wave["center"].vec2(now.time), 1}
                                                : now.camera.project(wave["position"].vec3(now.time));
  if (!center) return std::nullopt;
  const float radius = wave["radius"].number(now.time) * center->scale;
  const float width = wave["width"].given() ? wave["width"].number(now.time) * center->scale : radius / 4;
  const float strength = wave["strength"].number(now.time);
  const float inner = max(radius - width, 0);
  const float outer = radius + width;
  if (strength == 0 || !(inner * inner < outer * outer)) return std::nullopt;
  return {{.center = to_vec(center->uv),
           .radius = radius,
           .inverse_width = 1 / width,
           .strength = strength,
           .falloff = wave["falloff"].number(now.time),
           .inner_squared = inner * inner,
           .outer_squared = outer * outer}};
}

class ShockwavePass final : public ScreenPass {
 public:
  explicit ShockwavePass(PassSetup& setup) : ScreenPass(setup), waves_(keys_["wave"].items()) {
    if (waves_.size() > ShockwaveShader::max_waves) {
      keys_["wave"].fail("{} waves are past the limit of {} a pass", waves_.size(),
                         ShockwaveShader::max_waves);
    }
    for (const Value& wave : waves_) {
      if (wave["position"].given() == wave["center"].given()) {
        wave.fail("a wave needs either \"position\" (in the world) or \"center\" (in texture space)");
      }
    }
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    ShockwaveShader::Uniforms uniforms{.inverse_size = inverse_size_, .aspect = aspect_};
    for (const Value& wave : waves_) {
      if (const auto ring = wave_on_screen(wave, now)) uniforms.waves[uniforms.wave_count++] = *ring;
    }
    draws.push_back(with_shader<ShockwaveShader>(screen_draw(uniforms.wave_count > 0), uniforms));
  }

 private:
  std::vector<Value> waves_;
};

}  // namespace

Stage shockwave_stage() {
  const std::vector<Parameter> wave = {
      param::vec3("position", "The centre in the world; lengths are then in world units.").optional(),
      param::vec2("center", "Or the centre in texture space; lengths are then in units of v.").optional(),
      param::number("radius", "From the centre to the middle of the ring.").at_least(0),
      param::number("width", "From the middle of the ring to either edge. Default: a quarter of the radius.")
          .at_least(0)
          .optional(),
      param::number("strength", "Scales the offset. A negative one magnifies.").or_else(1),
      param::number("falloff", "A larger exponent keeps the offset strong nearer to the edges.")
          .above(0)
          .or_else(0.8)};
  return {
      .name = "shockwave",
      .help = "Refracts an image through expanding rings.",
      .parameters = {param::texture("source", "The image behind the rings."),
                     param::tables("wave", "The rings, whose offsets add up.", wave)},
      .make = make_pass<ShockwavePass>,
  };
}

}  // namespace assay
