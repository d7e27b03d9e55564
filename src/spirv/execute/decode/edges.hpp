// The state that a branch carries to its target, and the joining of branches that meet.
#pragma once

#include "spirv/execute/decode/context.hpp"

namespace assay::spirv::decoding {

struct Edge {
  Path path;  // the lanes that take it
  Values cells;
};

/// The present state.
Edge edge_from(Context& context);
/// The lanes of `edge` in which `condition` is `wanted`, unless there are known to be none.
std::optional<Edge> narrowed(Context& context, Edge edge, Value condition, bool wanted);
/// Edges that share no lane, as one. Empties the list.
Edge join(Context& context, std::vector<Edge>& edges);
/// Makes the edge the present state.
void follow(Context& context, Edge edge);

}  // namespace assay::spirv::decoding
