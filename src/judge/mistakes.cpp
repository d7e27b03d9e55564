#include "judge/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/transfer.hpp"

namespace assay {
namespace {

/// Where the candidate has what the reference has. Shifts count half pixels, to the right and down.
struct Displacement {
  bool mirror_x = false;
  bool mirror_y = false;
  int half_x = 0;
  int half_y = 0;

  [[nodiscard]] bool between_pixels() const { return half_x % 2 != 0 || half_y % 2 != 0; }
};

enum class Recoloring : std::uint8_t { none, reordered, encoded, decoded, premultiplied, unpremultiplied };

struct Mistake {
  Displacement displacement;
  Recoloring recoloring = Recoloring::none;
  /// The reference's channel that each of the candidate's holds.
  std::array<int, 4> order = {0, 1, 2, 3};
};

/// The simplest come first, and win a tie.
std::vector<Mistake> known_mistakes() {
  std::vector<Mistake> recolorings;
  for (std::array<int, 4> order = {0, 1, 2, 3}; std::next_permutation(order.begin(), order.end());) {
    recolorings.push_back({{}, Recoloring::reordered, order});
  }
  std::stable_partition(recolorings.begin(), recolorings.end(),
                        [](const Mistake& m) { return m.order[3] == 3; });
  std::stable_partition(recolorings.begin(), recolorings.end(),
                        [](const Mistake& m) { return m.order == std::array{2, 1, 0, 3}; });
  for (const Recoloring recoloring :
       {Recoloring::encoded, Recoloring::decoded, Recoloring::premultiplied, Recoloring::unpremultiplied}) {
    recolorings.push_back({{}, recoloring});
  }

  std::vector<Mistake> mistakes = {{{false, true}}, {{true, false}}, {{true, true}}};
  mistakes.insert(mistakes.end(), recolorings.begin(), recolorings.end());
  constexpr int farthest = 8;
  for (int distance = 1; distance <= 2 * farthest; ++distance) {
    for (int y = -farthest; y <= farthest; ++y) {
      for (int x = -farthest; x <= farthest; ++x) {
        if (std::abs(x) + std::abs(y) != distance) continue;
        mistakes.push_back({{false, false, 2 * x, 2 * y}});
        if (std::max(std::abs(x), std::abs(y)) == 1) mistakes.push_back({{false, false, x, y}});
      }
    }
  }
  for (Mistake& mistake : recolorings) mistake.displacement.mirror_y = true;
  mistakes.insert(mistakes.end(), recolorings.begin(), recolorings.end());
  return mistakes;
}

void recolor(const Mistake& mistake, Color& reference, Color& candidate) {
  const Color original = reference;
  for (int c = 0; c < 4; ++c) reference[c] = original[mistake.order[c]];
  for (int c = 0; c < 3; ++c) {
    switch (mistake.recoloring) {
      case Recoloring::encoded: reference[c] = srgb_encoded(reference[c]); break;
      case Recoloring::decoded: reference[c] = srgb_decoded(reference[c]); break;
      case Recoloring::premultiplied: reference[c] *= reference[3]; break;
      case Recoloring::unpremultiplied: candidate[c] *= candidate[3]; break;
      default: break;
    }
  }
}

class MistakeTrial {
 public:
  MistakeTrial(const ImagePair& pair, const Evidence& evidence)
      : pair_(pair),
        evidence_(evidence),
        noise_(pair.steps().full_code > 0 ? 1.01 * pair.steps().one_unit() : 0) {
    for (const PixelAt pixel : evidence.wrong) wrong_errors_.push_back(*error_at({}, pixel));
    for (const PixelAt pixel : evidence.right) right_errors_.push_back(*error_at({}, pixel));
    for (const double error : wrong_errors_) total_error_ += error;
  }

  /// The share of the error that the mistake leaves unexplained, if that is below `limit`.
  [[nodiscard]] std::optional<double> unexplained(const Mistake& mistake, double limit) const {
    double left = 0;
    double examined = 0;
    for (std::size_t i = 0; i < evidence_.wrong.size() && left < limit * total_error_; ++i) {
      // Both ends of the move count. Otherwise any shift would explain a lost spark, by the dark beside it.
      const std::optional<double> here = error_at(mistake, evidence_.wrong[i]);
      const std::optional<double> there =
          error_at(mistake, destination(mistake.displacement, evidence_.wrong[i]));
      if (!here || !there) continue;
      left += std::max(*here, *there);
      examined += wrong_errors_[i];
    }
    for (std::size_t i = 0; i < evidence_.right.size() && left < limit * examined; ++i) {
      left += evidence_.right_weight *
              std::max(error_at(mistake, evidence_.right[i]).value_or(0) - right_errors_[i], 0.0);
    }
    if (examined < total_error_ / 3 || left >= limit * examined) return std::nullopt;
    return left / examined;
  }

 private:
  [[nodiscard]] bool inside(PixelAt p) const {
    return p.x >= 0 && p.y >= 0 && p.x < pair_.size().width && p.y < pair_.size().height;
  }

  [[nodiscard]] PixelAt mirrored(const Displacement& move, PixelAt p) const {
    return {move.mirror_x ? pair_.size().width - 1 - p.x : p.x,
            move.mirror_y ? pair_.size().height - 1 - p.y : p.y};
  }

  /// Half a pixel counts as a whole one.
  [[nodiscard]] PixelAt destination(const Displacement& move, PixelAt p) const {
    return mirrored(move, {p.x + move.half_x - move.half_x / 2, p.y + move.half_y - move.half_y / 2});
  }

  /// What is left of the difference if the mistake was made, beyond rounding; nothing if that cannot be
  /// told. It is relative above 1, so that no bright pixel outvotes the rest.
  [[nodiscard]] std::optional<double> error_at(const Mistake& mistake, PixelAt p) const {
    const Displacement& move = mistake.displacement;
    const PixelAt first = mirrored(move, {p.x - move.half_x / 2, p.y - move.half_y / 2});
    const PixelAt last = {first.x - move.half_x % 2, first.y - move.half_y % 2};
    if (!inside(p) || !inside(first) || !inside(last) || !pair_.selection().includes(p.x, p.y))
      return std::nullopt;
    Color reference = pair_.at(Side::reference, first.x, first.y);
    if (move.between_pixels()) {
      for (const PixelAt tap : {last, PixelAt{first.x, last.y}, PixelAt{last.x, first.y}}) {
        const Color color = pair_.at(Side::reference, tap.x, tap.y);
        for (int c = 0; c < 4; ++c) reference[c] += color[c];
      }
      for (float& channel : reference) channel /= 4;
    }
    Color candidate = pair_.at(Side::candidate, p.x, p.y);
    recolor(mistake, reference, candidate);
    const double difference = color_difference(reference, candidate);
    const double scale = std::max({1.0F, reference[0], reference[1], reference[2]});
    return std::isinf(difference) ? 1 : std::clamp(difference / scale - noise_, 0.0, 1.0);
  }

  const ImagePair& pair_;
  const Evidence& evidence_;
  double noise_;
  std::vector<double> wrong_errors_;
  std::vector<double> right_errors_;
  double total_error_ = 0;
};

Cause recoloring_cause(const Mistake& mistake) {
  std::string order;
  for (const int channel : mistake.order) order += "RGBA"[channel];
  switch (mistake.recoloring) {
    case Recoloring::encoded:
      return {"srgb",
              "the candidate is too bright by one sRGB curve: encoded twice, or a texture not decoded"};
    case Recoloring::decoded:
      return {"srgb", "the candidate is too dark by one sRGB curve: not encoded, or decoded twice"};
    case Recoloring::premultiplied:
      return {"premultiplied_alpha", "the candidate has premultiplied alpha, and the reference has not"};
    case Recoloring::unpremultiplied:
      return {"premultiplied_alpha", "the reference has premultiplied alpha, and the candidate has not"};
    default:
      return {"channels_swapped", fmt::format("channels are swapped: the candidate is in {} order", order)};
  }
}

std::vector<Cause> causes_of(const Mistake& mistake, bool already_flipped) {
  const Displacement& move = mistake.displacement;
  std::vector<Cause> causes;
  if (move.mirror_x) {
    causes.push_back({"flipped", move.mirror_y ? "the candidate is flipped both ways, as by a half turn"
                                               : "the candidate is flipped horizontally"});
  } else if (move.mirror_y) {
    causes.push_back({"flipped", fmt::format("the candidate is flipped vertically; try {} --flip-y",
                                             already_flipped ? "without" : "with")});
  }
  if (move.half_x != 0 || move.half_y != 0) causes.push_back(shift_cause(move.half_x, move.half_y));
  if (mistake.recoloring != Recoloring::none) causes.push_back(recoloring_cause(mistake));
  return causes;
}

}  // namespace

Cause shift_cause(int half_x, int half_y) {
  std::string moves;
  const auto add = [&](int halves, const char* back, const char* forth) {
    if (halves == 0) return;
    const int size = std::abs(halves);
    const std::string length = size == 1   ? "half a pixel"
                               : size == 2 ? "1 pixel"
                                           : fmt::format("{} pixels", size / 2);
    moves += fmt::format("{}{} {}", moves.empty() ? "" : " and ", length, halves < 0 ? back : forth);
  };
  add(half_x, "left", "right");
  add(half_y, "up", "down");
  return {"shifted", "the candidate is shifted " + moves};
}

std::vector<Cause> find_mistakes(const ImagePair& pair, const Evidence& evidence) {
  static const std::vector<Mistake> mistakes = known_mistakes();
  const MistakeTrial trial(pair, evidence);
  const Mistake* best = nullptr;
  double to_beat = 1;
  for (const Mistake& mistake : mistakes) {
    // A picture drawn half a pixel away is only roughly the mean of its neighbours.
    const double limit = std::min(mistake.displacement.between_pixels() ? 0.35 : 0.1, to_beat);
    if (const std::optional<double> share = trial.unexplained(mistake, limit)) {
      best = &mistake;
      to_beat = 0.9 * *share;
    }
  }
  return best != nullptr ? causes_of(*best, pair.selection().flip_y) : std::vector<Cause>{};
}

}  // namespace assay
