// Turns a scene's [[pass]] tables into passes, and works out which images each depends on.
#pragma once

#include "scene/image_table.hpp"

namespace assay {

void load_passes(Scene& scene, ImageTable& images, std::span<const Stage> stages);

}  // namespace assay
