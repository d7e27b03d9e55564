// A square grid as one small patch drawn many times, so that memory does not grow with the grid.
#pragma once

#include "frame/draw.hpp"

namespace assay {

/// Sets the draw's mesh and instances. Each has one attribute, in cells; their sum is a vertex's place in
/// the grid. The patches may run a few cells past the far borders.
void cover_with_patches(Draw& draw, int cells);

}  // namespace assay
