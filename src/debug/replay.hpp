// Does a tape's steps again, in binary64 and over intervals.
#pragma once

#include <vector>

#include "debug/invocation.hpp"

namespace assay::debug {

struct Replayed {
  double shadow = 0;
  /// NaN if there is no bound.
  float low = 0;
  float high = 0;
};

/// One for each step. Only those of floats mean anything.
std::vector<Replayed> replay(const Tape& tape, const DrawJob& job, FloatPrecision precision);

}  // namespace assay::debug
