// Small images made from a formula. Link `assay_image`.
#pragma once

#include <cmath>
#include <functional>

#include "image/image.hpp"

namespace assay::test {

using Painter = std::function<Color(int x, int y)>;

inline Image painted(Size size, Format format, const Painter& painter) {
  Image image(size, format);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.set_pixel(x, y, painter(x, y));
  }
  return image;
}

inline Image filled(Size size, Format format, const Color& color) {
  return painted(size, format, [&](int, int) { return color; });
}

inline Color from_codes(int red, int green, int blue, int alpha = 255) {
  const auto value = [](int code) { return static_cast<float>(code) / 255; };
  return {value(red), value(green), value(blue), value(alpha)};
}

/// Smooth, opaque, without symmetry, and different in each channel.
inline Color waves(float x, float y) {
  return {0.5F + 0.45F * std::sin(0.31F * x + 0.002F * y * y),
          0.5F + 0.4F * std::sin(0.23F * y + 0.003F * x * x), 0.4F + 0.35F * std::sin(0.005F * x * y + 1), 1};
}

}  // namespace assay::test
