// Bounds on Σ value·weight / Σ weight. Dividing the two sums counts each weight's error twice and in full,
// though it matters only as far as its value is from the mean.
#pragma once

#include "number/interval.hpp"

namespace assay {

class WeightedMean {
 public:
  /// The nearer the guess, the tighter the bounds.
  ASSAY_INLINE explicit WeightedMean(Native guess) : guess_(guess), largest_(abs(guess)) {}

  ASSAY_INLINE void add(const Interval& value, const Interval& weight) {
    const Native below = value.low - guess_;
    const Native above = value.high - guess_;
    excess_ = {excess_.low + smaller(below * weight.low, below * weight.high),
               excess_.high + larger(above * weight.low, above * weight.high)};
    total_ = {total_.low + weight.low, total_.high + weight.high};
    lightest_ = smaller(weight.low, lightest_);
    largest_ = larger(magnitude(value), largest_);
    ++terms_;
  }

  /// Unbounded if a weight may be negative, or all may be zero.
  [[nodiscard]] ASSAY_INLINE Interval bounds() const {
    const Interval mean = {guess_ + smaller(excess_.low / total_.low, excess_.low / total_.high),
                           guess_ + larger(excess_.high / total_.low, excess_.high / total_.high)};
    // The GPU's two sums and its quotient round, and so do these.
    const Native rounding = largest_ * ((4 * terms_ + 12) * ulp) * (total_.high / total_.low) + 0x1p-60F;
    return unbounded_where(!(lightest_ >= 0.0F && total_.low > 0x1p-60F && total_.high * largest_ < 0x1p100F),
                           widen(mean, rounding));
  }

 private:
  Native guess_;
  Native largest_;
  Native lightest_ = 0.0F;
  Interval excess_ = 0.0F;
  Interval total_ = 0.0F;
  float terms_ = 0;
};

}  // namespace assay
