#include "stages/common/setup.hpp"

namespace assay {

Projection to_projection(const Matrix& matrix) {
  return {{to_vec(matrix.row(0)), to_vec(matrix.row(1)), to_vec(matrix.row(2)), to_vec(matrix.row(3))}};
}

float phase_at(float time, float rate, float period) {
  const double periods = static_cast<double>(time) * rate / period;
  return static_cast<float>((periods - std::floor(periods)) * period);
}

bool wants_premultiplied(const Blend& blend) {
  const BlendEquation& color = blend.color;
  if (color.operation == BlendOperation::min) return false;
  return color.operation == BlendOperation::max ||
         (color.source == BlendFactor::one && color.target != BlendFactor::zero);
}

TextureBinding OptionalTextures::white() {
  if (!white_) {
    const auto texel = std::make_shared<Image>(Size{1, 1}, Format::rgba8);
    texel->set_pixel(0, 0, {1, 1, 1, 1});
    white_ = setup_.add_image({.name = "white", .size = texel->size(), .content = texel});
  }
  return {{*white_}, {.filter = Filter::nearest}};
}

ScreenPass::ScreenPass(PassSetup& setup) : keys_(setup.keys()), draw_(setup.draw()) {
  draw_.textures = {setup.texture(keys_["source"])};
  const Size size = setup.image(draw_.target).size;
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  inverse_size_ = {1 / width, 1 / height};
  aspect_ = width / height;
  same_size_ = size == setup.image(draw_.textures[0].levels[0]).size;
}

Draw ScreenPass::screen_draw(bool displaced) const {
  Draw draw = draw_;
  if (same_size_ && !displaced) draw.textures[0].sampler.filter = Filter::nearest;
  return draw;
}

}  // namespace assay
