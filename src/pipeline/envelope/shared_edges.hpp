// Settles pixels that lie on an edge. Of the triangles that meet there exactly one covers the pixel, so
// their fragments count as one. Only an edge with no triangle across it may leave the pixel alone.
#pragma once

#include <vector>

#include "pipeline/envelope/vertex.hpp"

namespace assay::envelope {

/// A shaded fragment that waits for the others of its pixel.
struct HeldFragment {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  /// It may be absent for a reason other than its edges.
  bool optional = false;
  /// The keys of the edges that the pixel may be on either side of.
  std::uint8_t edge_count = 0;
  std::array<std::uint64_t, 3> edges{};
  std::array<Range, 4> color;
  Range depth;
};

/// Takes fragments in drawing order. Gives them pixel by pixel, in order, with each group that is joined by
/// edges as one fragment. `any_order` says that the order of a pixel's fragments does not matter.
std::vector<HeldFragment> join_shared_edges(std::span<const HeldFragment> fragments, bool any_order);

}  // namespace assay::envelope
