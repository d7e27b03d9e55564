// Counting an image's pixels against an envelope.
#pragma once

#include <array>
#include <cstdint>

#include "judge/selection.hpp"

namespace assay {

class Envelope;

/// A pixel's width is that of its widest channel, in the format's codes. A float's code is 1/255, rounded up.
struct Tally {
  static constexpr int widest = 255;

  std::int64_t outside = 0;
  std::int64_t unbounded = 0;
  /// How many of the drawn, bounded pixels have each width. The last entry takes all that are wider.
  std::array<std::int64_t, widest + 1> widths{};

  Tally& operator+=(const Tally& other);
  /// The pixels that `widths` counts.
  [[nodiscard]] std::int64_t measured() const;
  /// The least width that this share of the pixels are within; 0 if there are none.
  [[nodiscard]] int width_within(double share) const;
};

/// `pixels` has the envelope's size and format, and is the right way up.
Tally tally_pixels(const Envelope& envelope, const Image& pixels, const Selection& selection, int threads);

struct PixelVerdicts {
  /// r8, with code 1 for yes.
  Image outside;
  Image unbounded;
  /// Opaque rgba8: black at width 0, from dark red to pale yellow at 16 codes, and magenta where unbounded.
  Image width_map;
};

/// The same judgement of the first `channels` channels, pixel by pixel.
PixelVerdicts judge_pixels(const Envelope& envelope, const Image& pixels, int channels, int threads);

}  // namespace assay
