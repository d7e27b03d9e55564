// The `light` table of the `mesh` and `terrain` stages.
#pragma once

#include "scene/stage.hpp"
#include "stages/common/lighting.hpp"

namespace assay {

Parameter light_parameter();
/// The pass's own table, or else that of the last pass before it that has one.
Value find_light(const PassSetup& setup);
Lighting read_lighting(const Value& light, const Moment& now);

}  // namespace assay
