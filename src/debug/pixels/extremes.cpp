#include "debug/pixels/extremes.hpp"

#include <algorithm>

namespace assay::debug {

void find_extremes(const Image& image, Extreme kind, const std::function<void(Pixel)>& visit) {
  const FormatInfo& format = info_of(image.format());
  const int width = image.width();
  std::vector<std::uint32_t> row_marks(width);
  std::uint32_t* const marks = row_marks.data();
  for (int y = 0; y < image.height(); ++y) {
    std::uint32_t any_marked = 0;
    for (int c = 0; c < format.channels; ++c) {
      const int bits = format.bits[c] - (format.bits[c] >= 16 ? 1 : 0);  // without the sign
      const int exponent_bits = format.bits[c] == 32 ? 8 : 5;
      const std::uint32_t magnitude = (1U << bits) - 1;
      const std::uint32_t infinite = magnitude & ~(magnitude >> exponent_bits);
      const std::uint32_t least = kind == Extreme::saturated ? infinite - 1 : infinite;
      const std::uint32_t span = (kind == Extreme::saturated ? infinite : magnitude) - least;
      const int shift = format.first_bit(c) % 32;
      const std::uint32_t* words = image.row(y, format.first_bit(c) / 32);
      for (int x = 0; x < width; ++x) {
        const std::uint32_t marked = (words[x] >> shift & magnitude) - least <= span ? 1 : 0;
        marks[x] |= marked;
        any_marked |= marked;
      }
    }
    for (int x = 0; any_marked != 0 && x < width; ++x) {
      if (marks[x] != 0) visit({x, y});
      marks[x] = 0;
    }
  }
}

}  // namespace assay::debug
