#include "judge/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "judge/mistakes.hpp"

namespace assay {
namespace {

constexpr std::int64_t evidence_pixels = 2048;

/// Only the pixels with the worst mark count as wrong, so that a GPU's rounding does not drown a fault.
Evidence gather_evidence(const ImagePair& pair, const PixelMarks& marks, const Comparison& comparison) {
  Mark wrong_mark = Mark::failing;
  std::int64_t wrong = marks.count(wrong_mark);
  if (wrong == 0) {
    wrong_mark = comparison.failing_pixels > 0 ? Mark::failing_by_a_code : Mark::tolerated;
    wrong = marks.count(wrong_mark);
  }
  const Size size = pair.size();
  Evidence evidence;
  std::minstd_rand random;  // a fixed stride could fall in step with a pattern
  const std::int64_t mean_gap = (wrong - 1) / evidence_pixels;
  for (std::int64_t y = 0, gap = 0; y < size.height; ++y) {
    if (marks.row_is_equal(y)) continue;
    for (int x = 0; x < size.width; ++x) {
      if (marks.at(x, y) != wrong_mark || gap-- > 0) continue;
      evidence.wrong.push_back({x, static_cast<int>(y)});
      gap = static_cast<std::int64_t>(random() % (2 * mean_gap + 1));
    }
  }
  const Region box = pair.selection().region.value_or(Region{0, 0, size.width, size.height});
  for (int i = 0; i < evidence_pixels; ++i) {
    const PixelAt p = {box.x + static_cast<int>(random() % box.width),
                       box.y + static_cast<int>(random() % box.height)};
    if (marks.at(p.x, p.y) != wrong_mark && pair.selection().includes(p.x, p.y)) evidence.right.push_back(p);
  }
  const auto per_sample = [](std::int64_t pixels, const std::vector<PixelAt>& samples) {
    return static_cast<double>(pixels) / static_cast<double>(std::max<std::size_t>(samples.size(), 1));
  };
  evidence.right_weight =
      per_sample(comparison.judged_pixels - wrong, evidence.right) / per_sample(wrong, evidence.wrong);
  return evidence;
}

template <class Predicate>
double share_of(const std::vector<PixelAt>& pixels, Predicate predicate) {
  return static_cast<double>(std::ranges::count_if(pixels, predicate)) / static_cast<double>(pixels.size());
}

/// This is stated as a fact, so every failing pixel is looked at.
bool only_alpha_fails(const ImagePair& pair, const PixelMarks& marks) {
  for (int y = 0; y < pair.size().height; ++y) {
    for (int x = 0; !marks.row_is_equal(y) && x < pair.size().width; ++x) {
      if (!is_failing(marks.at(x, y))) continue;
      const Color reference = pair.at(Side::reference, x, y);
      Color candidate = pair.at(Side::candidate, x, y);
      candidate[3] = reference[3];
      if (color_difference(reference, candidate) > 0) return false;
    }
  }
  return true;
}

bool is_one_color(const ImagePair& pair, Side side, PixelAt sample) {
  const Color color = pair.at(side, sample.x, sample.y);
  for (int y = 0; y < pair.size().height; ++y) {
    for (int x = 0; x < pair.size().width; ++x) {
      if (pair.selection().includes(x, y) && color_difference(color, pair.at(side, x, y)) > 0) return false;
    }
  }
  return true;
}

/// Whether the other side's colour at `p` lies between the colours that `side` has within `box` of it, and
/// those have some contrast.
bool is_mix_of_neighbours(const ImagePair& pair, Side side, PixelAt p, Region box) {
  Color low = pair.at(side, p.x, p.y);
  Color high = low;
  for (int y = std::max(p.y + box.y, 0); y < std::min(p.y + box.y + box.height, pair.size().height); ++y) {
    for (int x = std::max(p.x + box.x, 0); x < std::min(p.x + box.x + box.width, pair.size().width); ++x) {
      const Color color = pair.at(side, x, y);
      for (int c = 0; c < 4; ++c) {
        low[c] = std::min(low[c], color[c]);
        high[c] = std::max(high[c], color[c]);
      }
    }
  }
  const Color other = pair.at(side == Side::reference ? Side::candidate : Side::reference, p.x, p.y);
  const double contrast = color_difference(low, high);
  for (int c = 0; c < 4; ++c) {
    const bool between = other[c] >= low[c] - contrast / 4 && other[c] <= high[c] + contrast / 4;
    if (!between) return false;
  }
  return contrast >= 1.0 / 32;
}

/// Whether all its neighbours have the same mark.
bool is_within_a_patch(const PixelMarks& marks, Size size, PixelAt p) {
  for (int y = std::max(p.y - 1, 0); y <= std::min(p.y + 1, size.height - 1); ++y) {
    for (int x = std::max(p.x - 1, 0); x <= std::min(p.x + 1, size.width - 1); ++x) {
      if (marks.at(x, y) != marks.at(p.x, p.y)) return false;
    }
  }
  return true;
}

/// The failing pixels must form thin lines, and each image must have the other's colour close by.
/// A lost spark has not.
bool only_edges_fail(const ImagePair& pair, const PixelMarks& marks, const Evidence& evidence) {
  if (share_of(evidence.wrong, [&](PixelAt p) { return is_within_a_patch(marks, pair.size(), p); }) > 0.2)
    return false;
  constexpr Region around = {-1, -1, 3, 3};
  return share_of(evidence.wrong, [&](PixelAt p) {
           return is_mix_of_neighbours(pair, Side::reference, p, around) &&
                  is_mix_of_neighbours(pair, Side::candidate, p, around);
         }) >= 0.97;
}

/// Hard edges cannot move by half a pixel. Instead some of their pixels move by a whole one, all one way.
std::optional<Cause> find_edge_drift(const ImagePair& pair, const Evidence& evidence) {
  if (evidence.wrong.size() < 24) return std::nullopt;
  const auto share_from = [&](int dx, int dy) {
    const Region behind = {std::min(-dx, 0), std::min(-dy, 0), 1 + std::abs(dx), 1 + std::abs(dy)};
    return share_of(evidence.wrong,
                    [&](PixelAt p) { return is_mix_of_neighbours(pair, Side::reference, p, behind); });
  };
  constexpr std::array<PixelAt, 8> ways = {
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  for (const PixelAt way : ways) {
    if (share_from(way.x, way.y) >= 0.99 && share_from(-way.x, -way.y) < 0.5)
      return shift_cause(way.x, way.y);
  }
  return std::nullopt;
}

Cause non_finite_cause(const Comparison& comparison) {
  const WorstPixel& worst = *comparison.worst;
  bool in_candidate = false;
  for (int c = 0; c < 4; ++c) {
    in_candidate = in_candidate || (!std::isfinite(worst.candidate[c]) &&
                                    channel_difference(worst.reference[c], worst.candidate[c]) > 0);
  }
  return {"nan", fmt::format("the {} has NaN or infinity that the other image lacks, first at {},{}",
                             in_candidate ? "candidate" : "reference", worst.x, worst.y)};
}

}  // namespace

std::vector<Cause> diagnose(const ImagePair& pair, const PixelMarks& marks, const Comparison& comparison) {
  if (comparison.differing_pixels == 0) return {};
  const Evidence evidence = gather_evidence(pair, marks, comparison);
  std::vector<Cause> causes = find_mistakes(pair, evidence);
  if (comparison.non_finite_pixels > 0) causes.push_back(non_finite_cause(comparison));
  if (comparison.failing_pixels > 0 && only_alpha_fails(pair, marks)) {
    causes.insert(
        causes.begin(),
        {"alpha_only", "alpha only: the colours are equal; try --ignore-alpha if alpha means nothing here"});
  }
  if (!causes.empty()) return causes;

  if (comparison.steps.full_code > 0 && comparison.max_error <= 1) {
    return {{"rounding", "rounding: no channel is more than 1 code away"}};
  }
  if (is_one_color(pair, Side::candidate, evidence.wrong[0]) &&
      !is_one_color(pair, Side::reference, evidence.wrong[0])) {
    return {{"blank", "the candidate is blank: it has one colour throughout"}};
  }
  if (!only_edges_fail(pair, marks, evidence)) return {};
  if (const std::optional<Cause> drift = find_edge_drift(pair, evidence)) causes.push_back(*drift);
  causes.push_back(
      {"edges_only",
       fmt::format("edges only{}, as from other coverage rules, snapping or antialiasing",
                   marks.count(Mark::failing_by_a_code) > 0 ? " but for errors of 1 code" : "")});
  return causes;
}

Cause diagnose_sizes(Size reference, Size candidate) {
  if (reference == Size{candidate.height, candidate.width}) return {"size", "width and height are exchanged"};
  if (std::int64_t{reference.width} * candidate.height == std::int64_t{reference.height} * candidate.width) {
    return {
        "size",
        fmt::format("the candidate is {:.4g} times the size, as from a display scale or another resolution",
                    static_cast<double>(candidate.width) / reference.width)};
  }
  return {"size", fmt::format("the candidate's size is off by {:+} in width and {:+} in height",
                              candidate.width - reference.width, candidate.height - reference.height)};
}

}  // namespace assay
