#include "spirv/execute/decode/edges.hpp"

#include <algorithm>

namespace assay::spirv::decoding {
namespace {

std::size_t common_depth(const Path& a, const Path& b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

Scalar conjunction(Context& context, std::span<const Term> terms) {
  Scalar result = context.literal(true);
  for (const Term& term : terms)
    result = result && (term.wanted ? context.wrap(term.condition) : !context.wrap(term.condition));
  return result;
}

/// The selector looks only at the conditions since the two parted. That keeps a branch on a uniform value
/// uniform, and keeps an interval from widening because of an outer branch.
Edge join_pair(Context& context, Edge a, Edge b) {
  Builder& builder = context.builder;
  const std::size_t depth = common_depth(a.path, b.path);
  if (a.path.size() > b.path.size() ||
      (a.path.size() == b.path.size() && !b.path.empty() && b.path.back().wanted))
    std::swap(a, b);
  const auto rest_a = std::span<const Term>(a.path).subspan(depth);
  const auto rest_b = std::span<const Term>(b.path).subspan(depth);
  Edge joined{{a.path.begin(), a.path.begin() + depth}};
  builder.move_to(joined.path);

  Scalar from_a = conjunction(context, rest_a);
  const bool opposites =
      rest_a.size() == 1 && rest_b.size() == 1 && rest_a[0].condition == rest_b[0].condition;
  if (!opposites) {
    const Scalar from_b = conjunction(context, rest_b);
    joined.path.push_back({(from_a || from_b).value});
    if (context.faithful) from_a = from_a.apply(Opcode::rather_than, from_b);
  }

  a.cells.resize(context.cell_count(), nothing);
  b.cells.resize(context.cell_count(), nothing);
  joined.cells = a.cells;
  for (std::size_t cell = 0; cell < a.cells.size(); ++cell) {
    const Value in_a = a.cells[cell];
    const Value in_b = b.cells[cell];
    if (in_a == in_b) continue;
    if ((in_a == nothing || in_b == nothing) && !context.is_variable(cell)) {
      joined.cells[cell] = std::min(in_a, in_b);  // no lane reads it from the empty side
      continue;
    }
    const Value yes = context.readable(cell, in_a);
    const Value no = context.readable(cell, in_b);
    const Value chosen = builder.select(from_a.value, yes, no);
    if (chosen != yes && chosen != no) builder.note_joined(chosen);
    joined.cells[cell] = chosen;
  }
  return joined;
}

}  // namespace

Edge edge_from(Context& context) { return {context.builder.path(), context.cells}; }

std::optional<Edge> narrowed(Context& context, Edge edge, Value condition, bool wanted) {
  context.builder.require(context.builder.kind(condition) == Kind::mask);
  context.builder.spend(1 + (edge.cells.size() + edge.path.size()) / 64);
  const auto known = context.builder.known(condition);
  if (known && (*known != 0) != wanted) return std::nullopt;
  if (!known) edge.path.push_back({condition, wanted});
  return edge;
}

Edge join(Context& context, std::vector<Edge>& edges) {
  context.builder.require(!edges.empty());
  std::ranges::stable_sort(edges, [](const Edge& a, const Edge& b) { return a.path < b.path; });
  // Innermost first, so that the two sides of each branch cancel.
  while (edges.size() > 1) {
    std::size_t best = 0;
    std::size_t best_depth = 0;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
      const std::size_t depth = common_depth(edges[i].path, edges[i + 1].path);
      context.builder.spend(depth / 256);
      if (depth < best_depth) continue;
      best = i;
      best_depth = depth;
    }
    context.builder.spend(1 + (edges.size() + context.cell_count()) / 32);
    edges[best] = join_pair(context, std::move(edges[best]), std::move(edges[best + 1]));
    edges.erase(edges.begin() + best + 1);
  }
  Edge joined = std::move(edges[0]);
  edges.clear();
  return joined;
}

void follow(Context& context, Edge edge) {
  context.builder.spend(1 + (context.cell_count() + edge.path.size()) / 64);
  context.builder.move_to(edge.path);
  if (edge.path.empty()) context.builder.note_converged();
  context.cells = std::move(edge.cells);
  context.cells.resize(context.cell_count(), nothing);
}

}  // namespace assay::spirv::decoding
