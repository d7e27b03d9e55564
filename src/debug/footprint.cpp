#include "debug/footprint.hpp"

#include <algorithm>
#include <cmath>

#include "cpu/envelope_kernels.hpp"
#include "pipeline/nvidia/texture_unit.hpp"
#include "pipeline/texel_fetch.hpp"

namespace assay::debug {

Footprint::Footprint(const DrawJob& job, const TapeFetch& fetch)
    : image_(*job.textures[fetch.slot][fetch.level]),
      sampler_(job.draw.textures[fetch.slot].sampler),
      profile_(job.profile),
      normalised_(fetch.filtered),
      linear_(fetch.filtered && sampler_.filter == Filter::linear) {}

Tap Footprint::tap(double x, double y, double weight) const {
  const auto wrapped = [&](double whole, int side) {
    return wrap_coordinate(bounded_coordinate(static_cast<float>(whole)), static_cast<float>(side),
                           sampler_.wrap);
  };
  const float column = wrapped(x, image_.width());
  const float row = wrapped(y, image_.height());
  const Pixel texel{static_cast<int>(column), static_cast<int>(row)};
  const bool border = sampler_.wrap == Wrap::border && (column != x || row != y);
  return {texel, border, weight, border ? sampler_.border : image_.pixel(texel.x, texel.y)};
}

std::vector<Tap> Footprint::taps_at(double x, double y) const {
  if (!linear_ || !std::isfinite(x + y)) return {tap(std::floor(x + 0.5), std::floor(y + 0.5), 1)};
  const double across = x - std::floor(x);
  const double down = y - std::floor(y);
  std::vector<Tap> taps;
  for (int corner = 0; corner < 4; ++corner) {
    const int right = corner % 2;
    const int below = corner / 2;
    const double weight = (right != 0 ? across : 1 - across) * (below != 0 ? down : 1 - down);
    taps.push_back(tap(std::floor(x) + right, std::floor(y) + below, weight));
  }
  return taps;
}

std::vector<Tap> Footprint::taps(float u, float v) const {
  const auto place = [&](float coordinate, int side) -> double {
    const auto extent = static_cast<float>(side);
    const bool ideal = profile_ == Profile::ideal;
    if (!normalised_) return coordinate;
    if (!linear_) return ideal ? floor(coordinate * extent) : nvidia::nearest_texel(coordinate, extent);
    return bounded_coordinate(ideal ? fma(coordinate, extent, -0.5F)
                                    : nvidia::bilinear_position(coordinate, extent));
  };
  const double x = place(u, image_.width());
  const double y = place(v, image_.height());
  std::vector<Tap> result = taps_at(x, y);
  if (linear_ && profile_ == Profile::nvidia) {
    const auto weights = nvidia::bilinear_weights(static_cast<float>(x - std::floor(x)),
                                                  static_cast<float>(y - std::floor(y)));
    for (std::size_t i = 0; i < result.size(); ++i) result[i].weight = weights[i];
  }
  std::erase_if(result, [](const Tap& one) { return one.weight == 0; });
  return result;
}

double Footprint::exact(double u, double v, int channel) const {
  const auto to_texels = [&](double coordinate, int side) {
    return normalised_ ? coordinate * side - 0.5 : coordinate;
  };
  double sum = 0;
  for (const Tap& one : taps_at(to_texels(u, image_.width()), to_texels(v, image_.height()))) {
    sum += one.weight == 0 ? 0 : one.weight * one.color[channel];
  }
  return sum;
}

std::array<float, 2> Footprint::range(std::array<float, 2> u, std::array<float, 2> v, int channel) const {
  static const EnvelopeKernels* const kernels = envelope_kernels(available_simd().front());
  return kernels->fetch(image_, sampler_, normalised_, u, v, channel);
}

}  // namespace assay::debug
