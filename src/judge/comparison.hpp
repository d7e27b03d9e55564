// The verdict on one pair of images, of any two formats. Values are compared as stored: sRGB codes are
// not decoded, one channel counts as grey, NaN equals NaN, and -0 equals 0.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/selection.hpp"
#include "judge/tolerance.hpp"

namespace assay {

struct CompareOptions {
  Selection selection;
  Tolerance tolerance;
  /// Takes the place of `tolerance` for each pixel that differs: whether it is acceptable all the same.
  /// The position is the reference's. Any thread may call it.
  std::function<bool(int x, int y)> accepts;
  /// Measure FLIP even if it has no limit.
  bool flip = false;
  double pixels_per_degree = 67;
  bool heat_map = false;
  /// Off, equal images get no heat map, which would show nothing.
  bool heat_map_if_equal = true;
  int threads = 0;  // 0 means every core
};

/// A likely reason for a failure.
struct Cause {
  /// flipped, shifted, channels_swapped, srgb, premultiplied_alpha, alpha_only, edges_only, nan, blank,
  /// rounding or size.
  std::string kind;
  std::string text;
};

/// The failing pixel with the largest error; if none fails, the differing one.
struct WorstPixel {
  int x = 0;
  int y = 0;
  Color reference{};
  Color candidate{};
};

struct FlipScore {
  double mean = 0;
  double peak = 0;
};

struct Comparison {
  bool passed = false;
  /// One line, such as "412 of 4096 pixels differ (10.1%), by up to 26 codes".
  std::string summary;
  /// The tolerance and the selection in force, in words.
  std::string rules;
  Size reference_size;
  Size candidate_size;
  Steps steps;

  /// If the sizes differ, every pixel counts as failing and the errors are infinite.
  std::int64_t judged_pixels = 0;
  std::int64_t differing_pixels = 0;
  /// Those that differ by more than is allowed.
  std::int64_t failing_pixels = 0;
  /// Those failing with a NaN or an infinity that the other image lacks.
  std::int64_t non_finite_pixels = 0;
  /// In steps.unit(). Infinite if there is a non-finite pixel.
  double max_error = 0;
  /// In steps.unit(), over the finite values of red, green and blue, and of alpha if that differs anywhere.
  double rmse = 0;
  /// In dB, with 1.0 as the peak. Infinite if rmse is 0.
  double psnr = 0;
  std::optional<WorstPixel> worst;
  /// The box around the failing pixels.
  std::optional<Region> failing_region;
  std::optional<FlipScore> flip;
  std::vector<Cause> diagnosis;
  /// Opaque rgba8; set if asked for and the sizes agree.
  std::shared_ptr<const Image> heat_map;
};

/// Throws if the selection does not fit the reference. The result does not depend on the thread count.
Comparison compare_images(const Image& reference, const Image& candidate, const CompareOptions& options = {});

}  // namespace assay
