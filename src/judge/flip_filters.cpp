#include "judge/flip_filters.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace assay {
namespace {

constexpr double pi_squared = std::numbers::pi * std::numbers::pi;

template <class Weight>
FlipKernel sampled_kernel(int radius, Weight weight) {
  FlipKernel kernel;
  for (int x = -radius; x <= radius; ++x) kernel.push_back(static_cast<float>(weight(x)));
  return kernel;
}

double sum_of(const FlipKernel& kernel) { return std::accumulate(kernel.begin(), kernel.end(), 0.0); }

FlipKernel divided(FlipKernel kernel, double divisor) {
  for (float& weight : kernel) weight = static_cast<float>(weight / divisor);
  return kernel;
}

/// The positive weights sum to 1, and any negative ones to -1.
FlipKernel balanced(FlipKernel kernel) {
  double positive = 0;
  double negative = 0;
  for (const float weight : kernel) (weight > 0 ? positive : negative) += std::fabs(weight);
  for (float& weight : kernel) {
    if (weight != 0) weight = static_cast<float>(weight / (weight > 0 ? positive : negative));
  }
  return kernel;
}

void add_weighted(float* to, const float* from, float weight, int count) {
  for (int x = 0; x < count; ++x) to[x] += weight * from[x];
}

}  // namespace

FlipFilters::FlipFilters(double pixels_per_degree)
    : radius(static_cast<int>(std::ceil(3 * std::sqrt(0.04 / (2 * pi_squared)) * pixels_per_degree))) {
  // In two dimensions each term is a·√(π/b)·exp(-π²d²/b), for a distance of d degrees.
  const auto sensitivity = [&](double a, double b) {
    // Past six standard deviations, the weights are too small to change a float.
    const int reach = static_cast<int>(6 * std::sqrt(b / (2 * pi_squared)) * pixels_per_degree);
    return sampled_kernel(std::min(radius, reach), [&](int x) {
      const double degrees = x / pixels_per_degree;
      return std::sqrt(a * std::sqrt(std::numbers::pi / b)) * std::exp(-pi_squared * degrees * degrees / b);
    });
  };
  achromatic = balanced(sensitivity(1, 0.0047));
  red_green = balanced(sensitivity(1, 0.0053));
  const FlipKernel wide = sensitivity(34.1, 0.04);
  const FlipKernel narrow = sensitivity(13.5, 0.025);
  const double total = std::hypot(sum_of(wide), sum_of(narrow));
  blue_yellow_wide = divided(wide, total);
  blue_yellow_narrow = divided(narrow, total);

  const double sigma = 0.5 * 0.082 * pixels_per_degree;  // the eye's edge detector is 0.082 degrees wide
  const int feature_radius = static_cast<int>(std::ceil(3 * sigma));
  const auto gaussian = [&](int x) { return std::exp(-x * x / (2 * sigma * sigma)); };
  smooth = balanced(sampled_kernel(feature_radius, gaussian));
  edge = balanced(sampled_kernel(feature_radius, [&](int x) { return -x * gaussian(x); }));
  point = balanced(
      sampled_kernel(feature_radius, [&](int x) { return (x * x / (sigma * sigma) - 1) * gaussian(x); }));
}

FlipPlane::FlipPlane(int tile_width, int tile_height, int tile_margin)
    : width(tile_width),
      height(tile_height),
      margin(tile_margin),
      values((width + 2 * margin) * (height + 2 * margin)) {}

FlipPlane FlipPlane::filtered(const FlipKernel& along_x, const FlipKernel& along_y) const {
  const int reach_x = static_cast<int>(along_x.size() / 2);
  const int reach_y = static_cast<int>(along_y.size() / 2);
  FlipPlane result(width, height, 0);
  std::vector<float> columns;
  for (int y = 0; y < height; ++y) {
    columns.assign(width + 2 * reach_x, 0);
    for (int k = -reach_y; k <= reach_y; ++k) {
      add_weighted(columns.data(), row(y + k) - reach_x, along_y[k + reach_y], width + 2 * reach_x);
    }
    for (int k = 0; k <= 2 * reach_x; ++k) add_weighted(result.row(y), columns.data() + k, along_x[k], width);
  }
  return result;
}

}  // namespace assay
