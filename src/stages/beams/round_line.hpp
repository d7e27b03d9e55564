// The one mesh that every beam segment draws.
#pragma once

#include <memory>

#include "frame/mesh.hpp"

namespace assay {

/// A body of 4 triangles, split along the centre line, and two caps of 12. A vertex is its offset along and
/// across the segment in radii, the end that it belongs to (0 or 1), and rho. Caps and body share their
/// corners, so no driver can open a seam between them.
const std::shared_ptr<const Mesh>& round_line_mesh();

}  // namespace assay
