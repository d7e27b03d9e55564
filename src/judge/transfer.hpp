// The sRGB curve between the codes too, for judging. No rendered pixel goes through it. Both ways clamp to 0
// to 1 first.
#pragma once

#include <cmath>

#include "image/srgb.hpp"
#include "number/scalar.hpp"

namespace assay {

inline float srgb_encoded(float linear) {
  linear = saturate(linear);
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

inline float srgb_decoded(float encoded) {
  encoded = saturate(encoded);
  const int code = static_cast<int>(encoded * 255.001F);
  if (static_cast<float>(code) / 255 == encoded) return srgb_to_linear[code];
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

}  // namespace assay
