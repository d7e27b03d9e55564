#include "judge/tolerance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "image/file_form.hpp"
#include "number/half.hpp"

namespace assay {
namespace {

/// Counts the floats of that width from zero, so that neighbours differ by 1.
std::int64_t float_rank(float value, int bits) {
  const float magnitude = std::fabs(value);
  const std::int64_t rank = bits == 16 ? to_half(magnitude) : std::bit_cast<std::uint32_t>(magnitude);
  return value < 0 ? -rank : rank;
}

}  // namespace

Steps::Steps(Format reference, Format candidate) : whole_codes(!is_float(reference) && !is_float(candidate)) {
  for (const Format format : {reference, candidate}) {
    const int bits = info_of(file_format(format)).bits[0];
    if (!is_float(format)) full_code = std::max(full_code, (1 << bits) - 1);
    if (is_float(reference) && is_float(candidate)) float_bits = std::max(float_bits, bits);
  }
}

double Steps::in_unit(double difference) const {
  const double rounder = whole_codes ? 0x1p52 : 0;  // a sum this large has no fraction
  return difference * std::max(full_code, 1) + rounder - rounder;
}

std::string Steps::unit() const {
  return full_code == 0 ? "absolute" : full_code == 255 ? "8-bit codes" : "16-bit codes";
}

std::string Steps::describe(double amount_in_unit) const {
  if (full_code == 0 || std::isinf(amount_in_unit)) return fmt::format("{:.5g}", amount_in_unit);
  return fmt::format("{:.5g} {}code{}", amount_in_unit, full_code == 255 ? "" : "16-bit ",
                     amount_in_unit == 1 ? "" : "s");
}

double Tolerance::allowed_error(const Steps& steps) const {
  if (steps.full_code == 0) return absolute.value_or(0);
  const double limit = std::max(codes.value_or(0), absolute.value_or(0) * steps.full_code);
  // A code's value is rounded to a float, and that must not push an error at the limit past it.
  return limit > 0 ? limit + steps.full_code * double{std::numeric_limits<float>::epsilon()} : 0;
}

bool Tolerance::allows_beyond(float reference, float candidate, int channel, const Steps& steps) const {
  if (ulp && steps.float_bits > 0) {
    const std::int64_t apart =
        float_rank(reference, steps.float_bits) - float_rank(candidate, steps.float_bits);
    return static_cast<double>(std::abs(apart)) <= *ulp;
  }
  return flip_alone() && channel < 3 && std::min(reference, candidate) >= 0 &&
         std::max(reference, candidate) <= 1;
}

std::int64_t Tolerance::allowed_pixels(std::int64_t judged) const {
  if (!percent) return pixels.value_or(0);
  // The small addition keeps 0.29% of 10,000 pixels from rounding down to 28.
  const auto share = static_cast<std::int64_t>(*percent * static_cast<double>(judged) / 100 + 1e-6);
  return std::min(share, pixels.value_or(share));
}

std::string Tolerance::describe(const Steps& steps) const {
  const auto add = [](std::string& list, const char* separator, const std::string& item) {
    list.append(list.empty() ? "" : separator).append(item);
  };
  std::string channel;
  if (codes && steps.full_code > 0) add(channel, " or ", steps.describe(*codes));
  if (absolute) add(channel, " or ", fmt::format("{} absolute", *absolute));
  if (ulp && steps.float_bits > 0)
    add(channel, " or ", fmt::format("{} ULP of {}-bit float", *ulp, steps.float_bits));
  std::string count;
  if (pixels) add(count, " and ", fmt::format("{} pixel{}", *pixels, *pixels == 1 ? "" : "s"));
  if (percent) add(count, " and ", fmt::format("{}% of pixels", *percent));

  std::string rules = flip_alone() ? "" : channel.empty() ? "exact" : "within " + channel;
  if (codes && steps.full_code == 0) rules += " (float images have no codes)";
  if (ulp && steps.float_bits == 0) rules += " (integer images have no ULP)";
  if (!count.empty()) rules += ", except for at most " + count;
  if (flip_mean) add(rules, "; ", fmt::format("FLIP mean at most {}", *flip_mean));
  if (flip_peak) add(rules, "; ", fmt::format("FLIP peak at most {}", *flip_peak));
  if (flip_alone()) rules += "; exact in alpha and outside 0 to 1";
  return rules;
}

}  // namespace assay
