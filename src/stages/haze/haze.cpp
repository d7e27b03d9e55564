#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/haze/haze_shader.hpp"

namespace assay {
namespace {

/// Nothing for a plume that is behind the camera or has no effect.
std::optional<HazeShader::Plume> plume_on_screen(const Value& plume, const Moment& now, float aspect) {
  const Float3 direction = normalize_or(plume["direction"].vec3(now.time), {0, 0, 0});
  if (direction == Float3{0, 0, 0}) plume["direction"].fail("a plume's direction must not be zero");
  Float3 nozzle = plume["position"].vec3(now.time);
  Float3 tail = nozzle + direction * plume["length"].number(now.time);

  // Keep the part beyond the near plane, where clip-space z is 0.
  const float nozzle_z = now.camera.view_projection.point(nozzle)[2];
  const float tail_z = now.camera.view_projection.point(tail)[2];
  if (nozzle_z <= 0 && tail_z <= 0) return std::nullopt;
  if (nozzle_z < 0 || tail_z < 0) {
    (nozzle_z < 0 ? nozzle : tail) = nozzle + (tail - nozzle) * (nozzle_z / (nozzle_z - tail_z));
  }
  const std::optional<ScreenPoint> from = now.camera.project(nozzle);
  const std::optional<ScreenPoint> to = now.camera.project(tail);
  if (!from || !to) return std::nullopt;

  const float world_radius = plume["radius"].number(now.time);
  const float radius = world_radius * from->scale;
  const float tail_radius = world_radius * plume["spread"].number(now.time) * to->scale;
  const float scale = min(from->scale, to->scale);  // the end that may touch the camera has no useful one
  const float amplitude = plume["strength"].number(now.time) * world_radius * scale;
  if (amplitude == 0 || !(radius * radius > 0)) return std::nullopt;

  const Float3 span{(to->uv[0] - from->uv[0]) * aspect, to->uv[1] - from->uv[1], 0};
  const float grain = plume["grain"].number(now.time);
  const float cells_a_second = plume["speed"].number(now.time) / grain;
  return {{.nozzle = to_vec(from->uv),
           .axis = to_vec(normalize_or(span, {1, 0, 0})).xy(),
           .inverse_length = 1 / max(length(span), radius),  // seen end on, it is a disc
           .radius = radius,
           .growth = tail_radius - radius,
           .amplitude = amplitude,
           .scroll = {phase_at(now.time, cells_a_second, noise_period),
                      phase_at(now.time, 3 * cells_a_second, noise_period)},
           .frequency = 1 / (grain * scale)}};
}

class HazePass final : public ScreenPass {
 public:
  explicit HazePass(PassSetup& setup) : ScreenPass(setup), plumes_(keys_["plume"].items()) {
    if (plumes_.size() > HazeShader::max_plumes) {
      keys_["plume"].fail("{} plumes are past the limit of {} a pass", plumes_.size(),
                          HazeShader::max_plumes);
    }
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    HazeShader::Uniforms uniforms{
        .inverse_size = inverse_size_, .aspect = aspect_, .inverse_aspect = 1 / aspect_};
    for (std::size_t i = 0; i < plumes_.size(); ++i) {
      if (auto plume = plume_on_screen(plumes_[i], now, aspect_)) {
        plume->lane = static_cast<float>(i * 13 % 64);
        uniforms.plumes[uniforms.plume_count++] = *plume;
      }
    }
    draws.push_back(with_shader<HazeShader>(screen_draw(uniforms.plume_count > 0), uniforms));
  }

 private:
  std::vector<Value> plumes_;
};

}  // namespace

Stage haze_stage() {
  const std::vector<Parameter> plume = {
      param::vec3("position", "The nozzle, in the world."),
      param::vec3("direction", "Where the exhaust goes."),
      param::number("length", "Where the shimmer has faded to nothing, in world units.")
          .at_least(0)
          .or_else(6),
      param::number("radius", "At the nozzle.").at_least(0).or_else(0.6),
      param::number("spread", "The radius at the tail, over that at the nozzle.").at_least(0.01).or_else(2.5),
      param::number("strength", "The offset's amplitude, over the radius.").or_else(0.3),
      param::number("grain", "The size of an eddy, in world units.").at_least(0.001).or_else(0.4),
      param::number("speed", "Of the eddies, in world units a second.").or_else(6)};
  return {
      .name = "haze",
      .help = "Refracts an image through the hot exhaust of engines.",
      .parameters = {param::texture("source", "The image behind the exhaust."),
                     param::tables("plume", "The engines, whose offsets add up.", plume)},
      .make = make_pass<HazePass>,
  };
}

}  // namespace assay
