// What presses the snow, kept from step to step in a window that follows a point.
#pragma once

#include "stages/capture/capture.hpp"

namespace assay {

class TrailPass final : public Pass {
 public:
  explicit TrailPass(PassSetup& setup);

  void step(const Moment& now, std::vector<Draw>& draws) const override;
  void frame(const Moment& /*now*/, std::vector<Draw>& /*draws*/) const override {}

  /// Where the trail lies in a frame: where its last step left it.
  [[nodiscard]] GroundWindow window_at(float time) const;

 private:
  /// The whole number of texels from the origin to the followed point at a step, along x and z.
  [[nodiscard]] Float2 texel_at(std::int64_t step) const;
  [[nodiscard]] GroundWindow window_around(const Float2& texel) const;

  Value keys_;
  Draw draw_;
  Size size_;
  float window_;
  float rate_;
  Float2 texel_size_;
  Capture capture_;
};

}  // namespace assay
