// The keys of a scene that belong to no one stage, and the draw state that they give.
#pragma once

#include <span>

#include "scene/stage.hpp"

namespace assay {

/// The whole file. Its `pass` is a list of a variant, with one table for each stage.
Parameter scene_parameter(std::span<const Stage> stages);
Parameter curve_parameter();

Blend read_blend(const Value& blend);
Sampler read_sampler(const Value& texture);

}  // namespace assay
