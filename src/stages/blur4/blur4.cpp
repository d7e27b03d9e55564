#include "stages/blur4/blur4.hpp"

#include "base/limits.hpp"
#include "stages/blur4/blur4_shader.hpp"
#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"

namespace assay {
namespace {

/// The blur_alpha that leaves a flat source as it is, unless the rim outweighs the other taps.
float normalising_alpha(const FourWayBlur& blur) {
  const auto taps = static_cast<float>(blur.taps);
  const float ramp = taps - taps * (taps + 1) / 2 / blur.steps;
  const float arm = taps == blur.steps ? ramp - blur.rim : ramp;
  return arm > 0.01F ? 0.25F / arm : 0.25F;
}

class Blur4Pass final : public ScreenPass {
 public:
  explicit Blur4Pass(PassSetup& setup) : ScreenPass(setup) {
    const TextureBinding& source = draw_.textures[0];
    red_only_ = info_of(setup.image(source.levels[0]).format).channels == 1 && source.sampler.border[1] == 0;
    draw_.textures.push_back(OptionalTextures(setup).bind(keys_["edge_noise"]));
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    const FourWayBlur blur = read_blur(keys_, keys_["displacement_height"].number(now.time), now.time);
    draws.push_back(with_shader<Blur4Shader>(draw_, {inverse_size_, red_only_ ? 1 : 0, blur}));
  }

 private:
  bool red_only_ = false;
};

}  // namespace

std::vector<Parameter> blur_parameters() {
  return {
      param::number("steps", "Taps in each arm. A fractional number has no rim; 1 or less has nothing else.")
          .at_most(limits::blur_steps)
          .or_else(8),
      param::number("distance", "The length of an arm, in texture space.").or_else(0.015),
      param::number("blur_alpha", "Scales the sum. Default: what keeps a flat source as it is.").optional(),
      param::number("edge_pow",
                    "The rim's weight, once multiplied by displacement_height / 25. "
                    "Default: what makes that weight 0.15 times the steps.")
          .optional(),
      param::texture("edge_noise", "Multiplies the result, to roughen it.", "repeat").optional(),
      param::vec2("edge_noise_uv", "How many times the noise tiles.").or_else({1, 1}),
      param::number("edge_noise_tex_pow", "Added to the noise: a bias, despite its name.").or_else(0.4)};
}

FourWayBlur read_blur(const Value& keys, float displacement_height, float time) {
  const float steps = max(keys["steps"].number(time), 1);
  const float taps = trunc(steps);
  const Value edge_pow = keys["edge_pow"];
  FourWayBlur blur{
      .steps = steps,
      .inverse_steps = 1 / steps,
      .step_size = keys["distance"].number(time) / taps,
      .rim = edge_pow.given() ? displacement_height / 25 * edge_pow.number(time) : 0.15F * steps,
      .taps = static_cast<std::int32_t>(taps),
      .noise_bias = keys["edge_noise_tex_pow"].number(time),
      .has_noise = keys["edge_noise"].given() ? 1 : 0,
      .noise_tiling = to_vec(keys["edge_noise_uv"].vec2(time)),
  };
  blur.blur_alpha = keys["blur_alpha"].given() ? keys["blur_alpha"].number(time) : normalising_alpha(blur);
  return blur;
}

Stage blur4_stage() {
  std::vector<Parameter> parameters = blur_parameters();
  parameters.insert(
      parameters.begin(),
      {param::texture("source", "The image to blur."),
       param::number("displacement_height", "The depth of the snow; see edge_pow.").or_else(25)});
  return {
      .name = "blur4",
      .help = "Blurs along four arms, with a negative rim: the softening of a snow trail.",
      .parameters = std::move(parameters),
      .make = make_pass<Blur4Pass>,
      .target_format = Format::rgba16f,
  };
}

}  // namespace assay
