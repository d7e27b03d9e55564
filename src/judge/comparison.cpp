#include "judge/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>

#include "base/float_environment.hpp"
#include "base/parallel.hpp"
#include "judge/diagnosis.hpp"
#include "judge/flip.hpp"
#include "judge/heat_map.hpp"
#include "judge/image_pair.hpp"

namespace assay {
namespace {

constexpr double infinite_error = std::numeric_limits<double>::infinity();

using ChannelErrors = std::array<double, 4>;

/// Totals over some pixels. Errors are in the pair's unit.
struct Tally {
  std::int64_t differing = 0;
  std::int64_t failing = 0;
  std::int64_t non_finite = 0;
  double color_squares = 0;
  double alpha_squares = 0;
  double largest_finite = 0;
  struct Worst {
    Mark mark = Mark::equal;
    double error = 0;
    int x = 0;
    int y = 0;

    /// Failing pixels rank above tolerated ones, and then by error. The first of equals stays.
    void consider(const Worst& later) {
      if (later.mark == mark ? later.error > error : later.mark > mark) *this = later;
    }
  } worst;
  /// Inclusive bounds of the failing pixels.
  int left = INT_MAX;
  int top = INT_MAX;
  int right = 0;
  int bottom = 0;

  /// Pixels come from left to right, in one row.
  void add_pixel(int x, int y, Mark mark, double error, ChannelErrors errors) {
    ++differing;
    worst.consider({mark, error, x, y});
    if (is_failing(mark)) {
      if (failing++ == 0) left = x;
      right = x;
      top = bottom = y;
    }
    if (error == infinite_error) {
      non_finite += is_failing(mark) ? 1 : 0;
      for (int c = 0; c < 4; ++c) errors[c] = errors[c] == infinite_error ? 0 : errors[c];
    } else {
      largest_finite = std::max(largest_finite, error);
    }
    color_squares += errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2];
    alpha_squares += errors[3] * errors[3];
  }

  void add(const Tally& later) {
    differing += later.differing;
    failing += later.failing;
    non_finite += later.non_finite;
    color_squares += later.color_squares;
    alpha_squares += later.alpha_squares;
    largest_finite = std::max(largest_finite, later.largest_finite);
    worst.consider(later.worst);
    left = std::min(left, later.left);
    top = std::min(top, later.top);
    right = std::max(right, later.right);
    bottom = std::max(bottom, later.bottom);
  }
};

ChannelErrors errors_of(const Color& reference, const Color& candidate, const Steps& steps) {
  ChannelErrors errors{};
  for (int c = 0; c < 4; ++c) errors[c] = steps.in_unit(std::fabs(double{reference[c]} - candidate[c]));
  if (!std::isnan(errors[0] + errors[2] + (errors[1] + errors[3]))) return errors;
  for (int c = 0; c < 4; ++c) errors[c] = steps.in_unit(channel_difference(reference[c], candidate[c]));
  return errors;
}

bool allowed_beyond(const Tolerance& tolerance, const Color& reference, const Color& candidate,
                    const Steps& steps) {
  const ChannelErrors errors = errors_of(reference, candidate, steps);
  for (int c = 0; c < 4; ++c) {
    if (errors[c] <= tolerance.allowed_error(steps)) continue;
    if (std::isinf(errors[c]) || !tolerance.allows_beyond(reference[c], candidate[c], c, steps)) return false;
  }
  return true;
}

Tally tally_row(const ImagePair& pair, int y, const CompareOptions& options, PixelMarks& marks) {
  const Tolerance& tolerance = options.tolerance;
  const Steps steps = pair.steps();
  const double allowed_error = tolerance.allowed_error(steps);
  const double one_code = steps.full_code > 0 ? 1 : 0;
  const bool may_allow_beyond = tolerance.ulp || tolerance.flip_alone();
  const bool partial = options.selection.mask || options.selection.region;
  constexpr int run = 64;
  std::array<Color, run> reference;
  std::array<Color, run> candidate;
  Tally tally;
  for (int start = 0; start < pair.size().width; start += run) {
    const int count = std::min(run, pair.size().width - start);
    if (pair.same_bits(start, y, count)) continue;
    pair.read(Side::reference, start, y, count, reference.data());
    pair.read(Side::candidate, start, y, count, candidate.data());
    Mark* row_marks = marks.row_to_mark(y);
    for (int i = 0, x = start; i < count; ++i, ++x) {
      const ChannelErrors errors = errors_of(reference[i], candidate[i], steps);
      const double error = std::max(std::max(errors[0], errors[1]), std::max(errors[2], errors[3]));
      if (error == 0 || (partial && !options.selection.includes(x, y))) continue;
      const bool accepted =
          options.accepts
              ? options.accepts(x, y)
              : error <= allowed_error ||
                    (may_allow_beyond && allowed_beyond(tolerance, reference[i], candidate[i], steps));
      row_marks[x] = accepted ? Mark::tolerated : error <= one_code ? Mark::failing_by_a_code : Mark::failing;
      tally.add_pixel(x, y, row_marks[x], error, errors);
    }
  }
  return {tally};  // a copy, so that the sums can stay in registers
}

/// Rows are added in order, so that the sums do not depend on the threads.
Tally tally_pixels(const ImagePair& pair, const CompareOptions& options, PixelMarks& marks) {
  std::vector<Tally> rows(pair.size().height);
  parallel_for(pair.size().height, options.threads,
               [&](int y, int) { rows[y] = tally_row(pair, y, options, marks); });
  Tally total;
  for (const Tally& row : rows) total.add(row);
  return total;
}

void record_tally(const Tally& tally, const ImagePair& pair, Comparison& result) {
  result.differing_pixels = tally.differing;
  result.failing_pixels = tally.failing;
  result.non_finite_pixels = tally.non_finite;
  result.max_error = tally.non_finite > 0 ? infinite_error : tally.largest_finite;
  const double samples = static_cast<double>(result.judged_pixels) * (tally.alpha_squares > 0 ? 4 : 3);
  result.rmse = std::sqrt((tally.color_squares + tally.alpha_squares) / samples);
  result.psnr = -20 * std::log10(result.rmse * result.steps.one_unit());
  if (tally.differing > 0) {
    result.worst = {tally.worst.x, tally.worst.y, pair.at(Side::reference, tally.worst.x, tally.worst.y),
                    pair.at(Side::candidate, tally.worst.x, tally.worst.y)};
  }
  if (tally.failing > 0) {
    result.failing_region = {tally.left, tally.top, tally.right - tally.left + 1,
                             tally.bottom - tally.top + 1};
  }
}

std::string describe_rules(const CompareOptions& options, const Steps& steps) {
  std::string rules = options.accepts ? "a bound for each pixel" : options.tolerance.describe(steps);
  const Selection& selection = options.selection;
  if (selection.ignore_alpha) rules += "; alpha ignored";
  if (selection.flip_y) rules += "; candidate flipped";
  if (selection.mask) rules += "; masked";
  if (const auto& box = selection.region) {
    rules += fmt::format("; region {},{},{},{}", box->x, box->y, box->width, box->height);
  }
  return rules;
}

std::string describe_differences(const Comparison& result) {
  if (result.differing_pixels == 0) return fmt::format("all {} pixels are equal", result.judged_pixels);
  std::string text = fmt::format(
      "{} of {} pixels {} ({:.3g}%), {}", result.differing_pixels, result.judged_pixels,
      result.differing_pixels == 1 ? "differs" : "differ",
      100.0 * static_cast<double>(result.differing_pixels) / static_cast<double>(result.judged_pixels),
      result.non_finite_pixels > 0 ? fmt::format("{} by NaN or infinity", result.non_finite_pixels)
                                   : "by up to " + result.steps.describe(result.max_error));
  if (result.failing_pixels > 0 && result.failing_pixels < result.differing_pixels) {
    text += fmt::format("; {} by more than is allowed", result.failing_pixels);
  }
  return text;
}

void judge_flip_limit(std::string_view name, double score, const std::optional<double>& limit,
                      Comparison& result) {
  if (!limit || score <= *limit) return;
  result.passed = false;
  result.summary += fmt::format("; the FLIP {} of {:.6g} is above {}", name, score, *limit);
}

void record_size_mismatch(const CompareOptions& options, Comparison& result) {
  const Size reference = result.reference_size;
  const Size candidate = result.candidate_size;
  result.summary = fmt::format("the sizes differ: the reference is {}x{}, the candidate {}x{}",
                               reference.width, reference.height, candidate.width, candidate.height);
  result.differing_pixels = result.failing_pixels = result.judged_pixels;
  result.max_error = result.rmse = infinite_error;
  if (options.flip || options.tolerance.limits_flip()) result.flip = {1, 1};
  result.diagnosis = {diagnose_sizes(reference, candidate)};
}

}  // namespace

Comparison compare_images(const Image& reference, const Image& candidate, const CompareOptions& options) {
  const DefaultFloatEnvironment environment;
  const Tolerance& tolerance = options.tolerance;
  Comparison result;
  result.reference_size = reference.size();
  result.candidate_size = candidate.size();
  result.steps = Steps(reference.format(), candidate.format());
  result.rules = describe_rules(options, result.steps);
  result.judged_pixels = options.selection.count_in(reference.size());
  if (reference.size() != candidate.size()) {
    record_size_mismatch(options, result);
    return result;
  }

  const ImagePair pair(reference, candidate, options.selection, options.threads);
  PixelMarks marks(pair.size());
  const Tally tally = tally_pixels(pair, options, marks);
  record_tally(tally, pair, result);
  result.summary = describe_differences(result);
  result.passed = tally.non_finite == 0 && tally.failing <= tolerance.allowed_pixels(result.judged_pixels);

  std::optional<Image> flip_errors;
  if (options.flip || tolerance.limits_flip()) {
    flip_errors = flip_error_map(pair, marks, options.pixels_per_degree, options.threads);
    result.flip = pool_flip_errors(*flip_errors, result.judged_pixels);
    judge_flip_limit("mean", result.flip->mean, tolerance.flip_mean, result);
    judge_flip_limit("peak", result.flip->peak, tolerance.flip_peak, result);
  }
  if (!result.passed) result.diagnosis = diagnose(pair, marks, result);
  if (options.heat_map && (options.heat_map_if_equal || tally.differing > 0)) {
    result.heat_map =
        std::make_shared<Image>(draw_heat_map(pair, marks, tally.largest_finite * result.steps.one_unit(),
                                              flip_errors ? &*flip_errors : nullptr, options.threads));
  }
  return result;
}

}  // namespace assay
