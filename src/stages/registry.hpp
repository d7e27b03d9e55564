// The stages that a scene may name.
#pragma once

#include <span>

#include "scene/stage.hpp"

namespace assay {

std::span<const Stage> builtin_stages();

}  // namespace assay
