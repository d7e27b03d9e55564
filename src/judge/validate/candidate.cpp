#include "judge/validate/candidate.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// `decode` gives the light that an sRGB code stands for.
Color saved_pixel(const Image& image, int x, int y, bool decode) {
  Color color = image.pixel(x, y);
  if (image.format() == Format::rgba8_srgb && !decode) {
    for (int c = 0; c < 3; ++c) color[c] = static_cast<float>(image.code(x, y, c)) / 255;
  }
  if (info_of(image.format()).channels == 1) color[1] = color[2] = color[0];
  return color;
}

}  // namespace

bool keeps_precision(Format file, Format target) {
  if (is_float(target) && !is_float(file)) return false;
  return is_float(file) || info_of(file).bits[0] >= info_of(target).bits[0];
}

Image converted(const Image& pixels, Format format) {
  if (pixels.format() == format) return pixels.clone();
  const bool by_codes = !is_float(pixels.format()) && !is_float(format);
  Image result(pixels.size(), by_codes && format == Format::rgba8_srgb ? Format::rgba8 : format);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) result.set_pixel(x, y, saved_pixel(pixels, x, y, !by_codes));
  }
  result.reinterpret(format);
  return result;
}

Envelope as_saved(const Envelope& envelope, Format file) {
  Envelope saved(envelope.size(), file);
  for (int y = 0; y < envelope.size().height; ++y) {
    for (int x = 0; x < envelope.size().width; ++x) {
      Color low = saved_pixel(envelope.low(), x, y, true);
      Color high = saved_pixel(envelope.high(), x, y, true);
      for (int c = 0; c < info_of(file).channels; ++c) {
        const auto top = static_cast<float>((1 << info_of(file).bits[c]) - 1);
        const bool bounded = low[c] <= high[c];
        low[c] = bounded ? std::floor(low[c] * top) / top : 1;
        high[c] = bounded ? std::ceil(high[c] * top) / top : 0;
      }
      saved.bounds()[0].set_pixel(x, y, low);
      saved.bounds()[1].set_pixel(x, y, high);
      if (envelope.is_drawn(x, y)) saved.mark_drawn(x, y, 1);
    }
  }
  return saved;
}

}  // namespace assay
