#include "pipeline/envelope/shared_edges.hpp"

#include <algorithm>
#include <numeric>

namespace assay::envelope {
namespace {

/// Groups the fragments of one pixel at a time.
class PixelGroups {
 public:
  void join(std::span<const HeldFragment* const> fragments, bool any_order, std::vector<HeldFragment>& out) {
    match_edges(fragments);
    for (std::size_t first = 0; first < fragments.size(); ++first) {
      if (leaders_[first] != first) continue;
      const auto members = std::ranges::count(leaders_, first);
      const bool together = std::count(&leaders_[first], &leaders_[first] + members, first) == members;
      // Something drawn between the members could come before or after the one that covers the pixel.
      if (!together && !any_order) split(first);
      HeldFragment group = *fragments[first];
      for (std::size_t i = first; i < fragments.size(); ++i) {
        if (leaders_[i] != first) continue;
        group.optional = group.optional || fragments[i]->optional || open_edges_[i] > 0;
        group.depth = joined(group.depth, fragments[i]->depth);
        for (int c = 0; c < 4; ++c) group.color[c] = joined(group.color[c], fragments[i]->color[c]);
      }
      out.push_back(group);
    }
  }

 private:
  struct OpenEdge {
    std::uint64_t key;
    std::size_t fragment;
  };

  void match_edges(std::span<const HeldFragment* const> fragments) {
    leaders_.resize(fragments.size());
    std::iota(leaders_.begin(), leaders_.end(), 0);
    open_edges_.assign(fragments.size(), 0);
    waiting_.clear();
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      for (const std::uint64_t key : std::span(fragments[i]->edges).first(fragments[i]->edge_count)) {
        const auto partner = std::find_if(waiting_.rbegin(), waiting_.rend(),
                                          [&](const OpenEdge& edge) { return edge.key == -key; });
        if (partner == waiting_.rend()) {
          ++open_edges_[i];
          if (key != 0) waiting_.push_back({key, i});
          continue;
        }
        --open_edges_[partner->fragment];
        const std::size_t kept = std::min(leaders_[i], leaders_[partner->fragment]);
        const std::size_t merged = std::max(leaders_[i], leaders_[partner->fragment]);
        std::ranges::replace(leaders_, merged, kept);
        waiting_.erase(std::next(partner).base());
      }
    }
  }

  void split(std::size_t leader) {
    for (std::size_t i = leader; i < leaders_.size(); ++i) {
      if (leaders_[i] != leader) continue;
      leaders_[i] = i;
      ++open_edges_[i];
    }
  }

  std::vector<std::size_t> leaders_;  // for each fragment, the first of its group
  std::vector<int> open_edges_;
  std::vector<OpenEdge> waiting_;
};

}  // namespace

std::vector<HeldFragment> join_shared_edges(std::span<const HeldFragment> fragments, bool any_order) {
  const auto by_pixel = [](const HeldFragment* a, const HeldFragment* b) {
    return (a->y << 16 | a->x) < (b->y << 16 | b->x);
  };
  std::vector<const HeldFragment*> sorted;
  sorted.reserve(fragments.size());
  for (const HeldFragment& fragment : fragments) sorted.push_back(&fragment);
  std::ranges::stable_sort(sorted, by_pixel);

  std::vector<HeldFragment> result;
  PixelGroups groups;
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto end =
        std::find_if(first, sorted.end(), [&](const HeldFragment* other) { return by_pixel(*first, other); });
    groups.join({first, end}, any_order, result);
    first = end;
  }
  return result;
}

}  // namespace assay::envelope
