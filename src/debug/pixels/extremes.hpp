// Finds the pixels of a float image that are at or past the end of its format's range.
#pragma once

#include "debug/probe.hpp"

namespace assay::debug {

enum class Extreme : std::uint8_t {
  not_finite,
  /// The largest finite value, where a sum that overflows comes to rest; or infinity.
  saturated,
};

/// Calls visit once for each such pixel, row by row.
void find_extremes(const Image& image, Extreme kind, const std::function<void(Pixel)>& visit);

}  // namespace assay::debug
