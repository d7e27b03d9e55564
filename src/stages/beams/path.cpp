#include "stages/beams/path.hpp"

namespace assay {
namespace {

/// Keys at 0, 1/4, 1/2, 3/4 and 1.
Curve five_key_curve(Tangents tangents, const auto& value_at) {
  Curve curve;
  curve.keys.reserve(5);
  for (const float position : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
    curve.keys.push_back({position, value_at(position)});
  curve.compute_tangents(tangents);
  return curve;
}

/// The wave lies in the plane of the bend, or level if there is no bend. It keeps to one side of the first
/// axis, so that it does not flip as a target crosses dead ahead.
Float3 wave_axis(const Float3& ahead, const Float3& aside) {
  const Float3 level = normalize_or({-ahead[2], 0, ahead[0]}, {1, 0, 0});
  if (length(aside) <= 1e-4F * length(ahead)) return level;
  return normalize_or(aside, level) * (dot(aside, level) < 0 ? -1.0F : 1.0F);
}

}  // namespace

std::vector<Float3> BeamPath::points(int segments) const {
  const Float3 span = end - start;
  const float reach = dot(span, forward);
  const Float3 ahead = reach > 0 ? forward * reach : span;
  const Float3 aside = span - ahead;

  // A curve is linear in its keys, so moving them is adding a second curve. That one is in world units.
  const Curve bend = reach > 0 ? five_key_curve(tangents, [](float s) { return s * s; }) : Curve{};
  const auto swing_at = [&](float s) {
    return s == 0 || s == 1 ? 0 : wave.amplitude * direction_at(360 * (wave.frequency * s - wave.phase))[1];
  };
  const Curve swing = wave.amplitude != 0 ? five_key_curve(tangents, swing_at) : Curve{};
  const Float3 swing_axis = wave_axis(ahead, aside);

  std::vector<Float3> result(segments + 1, start);
  for (int i = 1; i < segments; ++i) {
    const float s = static_cast<float>(i) / static_cast<float>(segments);
    result[i] = start + ahead * s + aside * bend.at(s) + swing_axis * swing.at(s);
  }
  result.back() = end;
  return result;
}

std::optional<Float3> aim(const Float3& muzzle, const Float3& forward, std::span<const Float3> targets,
                          float range, float cone) {
  const float least_cosine = direction_at(cone)[0] - 1e-6F;  // rounding must not lose one on the cone itself
  std::optional<Float3> nearest;
  for (const Float3& target : targets) {
    const float distance = length(target - muzzle);
    const bool nearer = nearest ? distance < range : distance <= range;
    if (nearer && dot(target - muzzle, forward) >= least_cosine * distance) {
      nearest = target;
      range = distance;
    }
  }
  return nearest;
}

}  // namespace assay
