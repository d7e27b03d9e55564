// Draws listed meshes into a mask that lies on the ground. `trail` and the terrain's shadows share it.
#pragma once

#include "stages/mesh/object.hpp"

namespace assay {

/// A square of the XZ plane that an image covers, with u along +x and v along +z.
struct GroundWindow {
  Float2 center{};
  float size = 1;
};

/// Rows that take a world position to a mask's texture coordinate, and to its gap (see CaptureShader).
struct GroundView {
  Float4 u{};
  Float4 v{};
  Float4 gap{};

  /// Slides each point along `direction`, which must point up, to the height `level`. The gap is left zero.
  static GroundView along(const Float3& direction, const GroundWindow& window, float level);
};

class Capture {
 public:
  /// `meshes` is a list of names. The mask is a helper image, so it starts each frame or step as zero.
  Capture(PassSetup& setup, const Value& meshes, ImageInfo mask);

  [[nodiscard]] ImageId mask() const { return draw_.target; }
  /// Keeps each texel's largest mask. That is its smallest gap, so it does the work of a depth test.
  void add_draws(const GroundView& view, float time, std::vector<Draw>& draws) const;

 private:
  Draw draw_;
  std::vector<Object> objects_;
};

}  // namespace assay
