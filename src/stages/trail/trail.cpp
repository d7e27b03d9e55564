#include "stages/trail/trail.hpp"

#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/trail/trail_shader.hpp"

namespace assay {
namespace {

enum class Accumulate : std::uint8_t { max, add };

}  // namespace

TrailPass::TrailPass(PassSetup& setup)
    : keys_(setup.keys()),
      draw_(setup.draw()),
      size_(setup.image(draw_.target).size),
      window_(keys_["window"].number(0)),
      rate_(keys_["rate"].number(0)),
      texel_size_{window_ / static_cast<float>(size_.width), window_ / static_cast<float>(size_.height)},
      capture_(setup, keys_["meshes"], {.name = "mask", .size = size_, .format = Format::r16f}) {
  const Sampler exact{.filter = Filter::nearest, .wrap = Wrap::border};
  draw_.textures = {{{capture_.mask()}, exact}, {{setup.persist(rate_)}, exact}};
}

Float2 TrailPass::texel_at(std::int64_t step) const {
  const Float3 point = keys_["follow"].vec3(Moment{.rate = rate_}.time_of(step));
  return {floor(point[0] / texel_size_[0]), floor(point[2] / texel_size_[1])};
}

GroundWindow TrailPass::window_around(const Float2& texel) const {
  return {{(texel[0] + 0.5F) * texel_size_[0], (texel[1] + 0.5F) * texel_size_[1]}, window_};
}

GroundWindow TrailPass::window_at(float time) const {
  return window_around(texel_at(std::max<std::int64_t>(last_step_at(time, rate_), 0)));
}

void TrailPass::step(const Moment& now, std::vector<Draw>& draws) const {
  const Float2 texel = texel_at(now.step);
  const Float2 before = now.step > 0 ? texel_at(now.step - 1) : texel;
  const float ground = keys_["ground"].number(now.time);
  const float inverse_range = 1 / keys_["range"].number(now.time);

  GroundView from_beneath = GroundView::along({0, 1, 0}, window_around(texel), ground);
  from_beneath.gap = {0, inverse_range, 0, -ground * inverse_range};
  capture_.add_draws(from_beneath, now.time, draws);

  draws.push_back(with_shader<TrailShader>(
      draw_, {.inverse_size = {1 / static_cast<float>(size_.width), 1 / static_cast<float>(size_.height)},
              .scroll = to_vec(texel) - to_vec(before),
              .adds = keys_["accumulate"].choice<Accumulate>() == Accumulate::add ? 1 : 0}));
}

Stage trail_stage() {
  return {
      .name = "trail",
      .help = "Captures from beneath what presses the snow, and keeps it from step to step.",
      .parameters =
          {param::list("meshes",
                       "The names of mesh passes, or of their objects. Nothing else leaves a print.",
                       param::text("", "")),
           param::vec3("follow", "The window stays centred on this point.").or_else({0, 0, 0}),
           param::number("window", "The side of the square that the target covers, in world units.")
               .at_least(1e-6)
               .fixed()
               .or_else(20.48),
           param::number("ground", "The height of the ground under the snow.").or_else(0),
           param::number("range", "The height above the ground from which an object leaves no print.")
               .at_least(1e-6)
               .or_else(0.25),
           param::number("rate", "Steps a second.").above(0).fixed().or_else(60),
           param::choice("accumulate", "Keep the deepest print, or deepen it at each step.", {"max", "add"})
               .or_else("max")},
      .make = make_pass<TrailPass>,
      .target_format = Format::r16f,
      .target_size = Size{256, 256},
  };
}

}  // namespace assay
