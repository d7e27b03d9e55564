// Seeded copies of a model: debris, sparks, snowflakes, a wood.
#pragma once

#include <functional>

#include "scene/value.hpp"

namespace assay {

Parameter scatter_parameter();
/// A copy keeps its place in the ellipsoid as that grows, so a curve on `radius` makes an explosion.
void scatter_copies(const Value& scatter, float time, const std::function<void(const Matrix&)>& add);

}  // namespace assay
