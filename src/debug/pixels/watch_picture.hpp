// A watched value as an image file holds it: its very numbers, or false colours above a scale.
#pragma once

#include <optional>

#include "debug/watch.hpp"

namespace assay::debug {

struct ValueRange {
  float low = 0;
  float high = 0;
};

struct WatchSummary {
  /// Of the finite values, in all components.
  ValueRange range;
  std::uint64_t assigned_pixels = 0;
  std::uint64_t non_finite_pixels = 0;
};

/// rgba32f, with WatchProbe::unassigned everywhere.
Image unassigned_image(Size size);

WatchSummary summarise(const WatchedValue& watched);

/// rgba32f. A scalar is grey. Below four components, alpha is 1 where the value was assigned. The rest is 0.
Image plain_values(const WatchedValue& watched);

/// rgba8, with the scale in extra rows at the bottom. A scalar runs from dark blue to yellow, and a vector's
/// first three components are red, green and blue. NaN and infinity are magenta; unassigned pixels are
/// striped.
Image false_colors(const WatchedValue& watched, ValueRange range);

}  // namespace assay::debug
