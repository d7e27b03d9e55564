// The texels behind one texture fetch.
#pragma once

#include "debug/invocation.hpp"

namespace assay::debug {

class Footprint {
 public:
  Footprint(const DrawJob& job, const TapeFetch& fetch);

  /// As the job's profile weighs them. Those with no weight are left out.
  [[nodiscard]] std::vector<Tap> taps(float u, float v) const;
  /// With no rounding at all.
  [[nodiscard]] double exact(double u, double v, int channel) const;
  /// The least and the most that a GPU may give for coordinates in these ranges; NaN if unbounded.
  [[nodiscard]] std::array<float, 2> range(std::array<float, 2> u, std::array<float, 2> v, int channel) const;

 private:
  /// In texels, with centres at whole numbers.
  [[nodiscard]] std::vector<Tap> taps_at(double x, double y) const;
  [[nodiscard]] Tap tap(double x, double y, double weight) const;

  const Image& image_;
  Sampler sampler_;
  Profile profile_;
  bool normalised_;
  bool linear_;
};

}  // namespace assay::debug
