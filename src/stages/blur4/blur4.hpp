// The four-way blur's keys, which `terrain` takes too.
#pragma once

#include "scene/value.hpp"
#include "stages/blur4/four_way.hpp"

namespace assay {

std::vector<Parameter> blur_parameters();
/// From a table that has those keys.
FourWayBlur read_blur(const Value& keys, float displacement_height, float time);

}  // namespace assay
