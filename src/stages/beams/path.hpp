// Where a beam goes: its aim, and the curve from muzzle to end. Its looks are the shader's business.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/curve.hpp"
#include "scene/geometry.hpp"

namespace assay {

struct BeamWave {
  float amplitude = 0;  // world units
  float frequency = 0;  // turns from muzzle to end
  float phase = 0;      // turns
};

struct BeamPath {
  Float3 start{};
  Float3 end{};
  /// The muzzle's direction: a unit vector, or zero for a straight beam.
  Float3 forward{};
  Tangents tangents = Tangents::smooth;
  BeamWave wave;

  /// The ends of `segments` segments. The first is `start` and the last is `end`, exactly.
  [[nodiscard]] std::vector<Float3> points(int segments) const;
};

/// The nearest target within `range`, and within `cone` degrees of the unit vector `forward`.
/// Of two equally near, the first.
std::optional<Float3> aim(const Float3& muzzle, const Float3& forward, std::span<const Float3> targets,
                          float range, float cone);

}  // namespace assay
