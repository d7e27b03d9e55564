#include "stages/capture/capture.hpp"

#include "stages/capture/capture_shader.hpp"
#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"

namespace assay {

GroundView GroundView::along(const Float3& direction, const GroundWindow& window, float level) {
  const float scale = 1 / window.size;
  const Float2 slant{direction[0] / direction[1], direction[2] / direction[1]};
  return {.u = {scale, -slant[0] * scale, 0, (slant[0] * level - window.center[0]) * scale + 0.5F},
          .v = {0, -slant[1] * scale, scale, (slant[1] * level - window.center[1]) * scale + 0.5F}};
}

Capture::Capture(PassSetup& setup, const Value& meshes, ImageInfo mask)
    : draw_(setup.draw()), objects_(find_objects(setup, meshes)) {
  const BlendEquation largest{BlendFactor::one, BlendFactor::one, BlendOperation::max};
  draw_.target = setup.add_image(std::move(mask));
  draw_.blend = {largest, largest};
}

void Capture::add_draws(const GroundView& view, float time, std::vector<Draw>& draws) const {
  const Vec4<float> one{0, 0, 0, 1};
  const Draw draw = with_shader<CaptureShader>(
      draw_, {to_vec(view.u) * 2.0F - one, one - to_vec(view.v) * 2.0F, to_vec(view.gap)});
  for (const Object& object : objects_) draws.push_back(object.placed(draw, time));
}

}  // namespace assay
