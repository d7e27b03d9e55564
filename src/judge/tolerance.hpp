// How far a candidate may be from its reference. With nothing set, it must be equal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "image/format.hpp"

namespace assay {

/// The steps in which a pair of images is measured: those of the finer one.
struct Steps {
  Steps() = default;
  Steps(Format reference, Format candidate);

  /// 255 or 65535, the code of 1.0. It is 0 if both images are float.
  int full_code = 0;
  /// 16 or 32 if both images are float, else 0.
  int float_bits = 0;
  /// Neither image is float.
  bool whole_codes = false;

  /// From a difference of values to the unit below.
  [[nodiscard]] double in_unit(double difference) const;
  /// The difference of values that is 1 in that unit.
  [[nodiscard]] double one_unit() const { return full_code > 0 ? 1.0 / full_code : 1; }
  /// "8-bit codes", "16-bit codes" or "absolute".
  [[nodiscard]] std::string unit() const;
  /// Such as "1 code", "26 codes" or "0.125".
  [[nodiscard]] std::string describe(double amount_in_unit) const;
};

/// No tolerance excuses a NaN or an infinity that the other image lacks, or another size.
struct Tolerance {
  /// A channel may differ by any one of these. Codes need an integer image, and ULP two float ones.
  std::optional<double> codes;
  std::optional<double> absolute;
  std::optional<double> ulp;
  /// This many pixels may differ by more. Both hold, if both are set.
  std::optional<std::int64_t> pixels;
  std::optional<double> percent;
  /// Limits on the FLIP error's mean and its largest value.
  std::optional<double> flip_mean;
  std::optional<double> flip_peak;

  [[nodiscard]] bool limits_flip() const { return flip_mean || flip_peak; }
  /// FLIP has the only limits, so it takes the place of exactness for the colours that it can see.
  [[nodiscard]] bool flip_alone() const {
    return limits_flip() && !codes && !absolute && !ulp && !pixels && !percent;
  }
  /// The error that `codes` and `absolute` allow, in the unit of `steps`.
  [[nodiscard]] double allowed_error(const Steps& steps) const;
  /// Whether `ulp`, or FLIP alone, allows two finite values that are further apart than that.
  [[nodiscard]] bool allows_beyond(float reference, float candidate, int channel, const Steps& steps) const;
  [[nodiscard]] std::int64_t allowed_pixels(std::int64_t judged) const;
  /// The limits in force for such a pair, in words: "exact" if there are none.
  [[nodiscard]] std::string describe(const Steps& steps) const;
};

}  // namespace assay
