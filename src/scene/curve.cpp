#include "scene/curve.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

// In double, so that a segment between equal values stays on that value.
double between_keys(const std::vector<CurveKey>& keys, double x) {
  const auto b =
      std::lower_bound(keys.begin() + 1, keys.end() - 1, x,
                       [](const CurveKey& key, double position) { return key.position < position; });
  const CurveKey& a = *(b - 1);
  const double span = double{b->position} - a.position;
  if (span == 0) return a.value;
  const double t = (x - a.position) / span;
  if (a.step) return t < 1 ? a.value : b->value;
  const double t2 = t * t;
  const double t3 = t2 * t;
  return (2 * t3 - 3 * t2 + 1) * a.value + (3 * t2 - 2 * t3) * b->value + (t3 - 2 * t2 + t) * a.tangent_out +
         (t3 - t2) * b->tangent_in;
}

double outside_keys(const std::vector<CurveKey>& keys, CurveLoop loop, double x) {
  const CurveKey& first = keys.front();
  const CurveKey& last = keys.back();
  const bool early = x < first.position;
  const CurveKey& end = early ? first : last;
  const double period = double{last.position} - first.position;
  if (loop == CurveLoop::linear)
    return end.value + (early ? end.tangent_in : end.tangent_out) * (x - end.position);
  if (loop == CurveLoop::constant || period == 0) return end.value;

  const double cycle = std::floor((x - first.position) / period);
  const double phase = std::clamp(x - first.position - cycle * period, 0.0, period);
  const bool backwards = loop == CurveLoop::oscillate && std::fmod(cycle, 2) != 0;
  const double value = between_keys(keys, backwards ? last.position - phase : first.position + phase);
  return loop == CurveLoop::cycle_offset ? value + cycle * (double{last.value} - first.value) : value;
}

}  // namespace

void Curve::compute_tangents(Tangents mode) {
  for (std::size_t k = 0; k < keys.size(); ++k) {
    CurveKey& key = keys[k];
    const CurveKey& previous = keys[k == 0 ? 0 : k - 1];
    const CurveKey& next = keys[std::min(k + 1, keys.size() - 1)];
    const float span = next.position - previous.position;
    key.tangent_in = key.tangent_out = 0;
    if (mode == Tangents::linear) {
      key.tangent_in = key.value - previous.value;
      key.tangent_out = next.value - key.value;
    } else if (mode == Tangents::smooth && span != 0) {
      key.tangent_in = (next.value - previous.value) * ((key.position - previous.position) / span);
      key.tangent_out = (next.value - previous.value) * ((next.position - key.position) / span);
    }
  }
}

float Curve::at(float position) const {
  if (keys.empty()) return 0;
  if (keys.size() == 1) return keys.front().value;
  if (position < keys.front().position) return static_cast<float>(outside_keys(keys, before, position));
  if (position > keys.back().position) return static_cast<float>(outside_keys(keys, after, position));
  return static_cast<float>(between_keys(keys, position));
}

}  // namespace assay
