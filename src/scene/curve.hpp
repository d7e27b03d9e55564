// XNA's Curve: a Hermite spline whose tangents are not scaled by a segment's length.
#pragma once

#include <cstdint>
#include <vector>

namespace assay {

struct CurveKey {
  float position = 0;
  float value = 0;
  float tangent_in = 0;
  float tangent_out = 0;
  /// Holds `value` until the next key.
  bool step = false;
};

enum class Tangents : std::uint8_t { flat, linear, smooth };

/// What a curve does outside its keys.
enum class CurveLoop : std::uint8_t { constant, cycle, cycle_offset, oscillate, linear };

struct Curve {
  /// Sorted by position.
  std::vector<CurveKey> keys;
  CurveLoop before = CurveLoop::constant;
  CurveLoop after = CurveLoop::constant;

  void compute_tangents(Tangents mode);
  /// No keys give 0, and one key gives its value.
  [[nodiscard]] float at(float position) const;
};

}  // namespace assay
