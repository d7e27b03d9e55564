#include "judge/image_pair.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include "number/half.hpp"

namespace assay {

ImagePair::ImagePair(const Image& reference, const Image& candidate, const Selection& selection, int threads)
    : reference_(reference, threads),
      candidate_(candidate, threads),
      selection_(selection),
      steps_(reference.format(), candidate.format()) {}

int ImagePair::stored_row(Side side, int y) const {
  return side == Side::candidate && selection_.flip_y ? size().height - 1 - y : y;
}

void ImagePair::read(Side side, int x, int y, int count, Color* colors) const {
  const Image& image = side == Side::reference ? *reference_ : *candidate_;
  const std::uint32_t* words = image.row(stored_row(side, y)) + x;
  const std::ptrdiff_t plane = image.plane_stride();
  const auto convert = [&](auto value_of) {
    for (int i = 0; i < count; ++i)
      colors[i] = {value_of(i, 0), value_of(i, 1), value_of(i, 2), value_of(i, 3)};
  };
  const auto sixteen_bits = [&](int i, int c) { return words[i + c / 2 * plane] >> (c % 2 * 16) & 0xffff; };
  // Division is correctly rounded, so an 8-bit code and its 16-bit equal give the same float.
  switch (image.format()) {
    case Format::rgba32f:
      convert([&](int i, int c) { return std::bit_cast<float>(words[i + c * plane]); });
      break;
    case Format::rgba16f: convert([&](int i, int c) { return from_half(sixteen_bits(i, c)); }); break;
    case Format::rgba16:
      convert([&](int i, int c) { return static_cast<float>(sixteen_bits(i, c)) / 65535; });
      break;
    default:
      convert([&](int i, int c) {
        return static_cast<float>(static_cast<int>(words[i] >> (8 * c) & 255)) / 255;
      });
  }
  for (int i = 0; selection_.ignore_alpha && i < count; ++i) colors[i][3] = 1;
}

Color ImagePair::at(Side side, int x, int y) const {
  Color color{};
  read(side, x, y, 1, &color);
  return color;
}

bool ImagePair::same_bits(int x, int y, int count) const {
  const Format format = file_format(reference_->format());
  if (format != file_format(candidate_->format())) return false;
  for (int plane = 0; plane < info_of(format).words(); ++plane) {
    const std::uint32_t* words = reference_->row(y, plane) + x;
    if (!std::equal(words, words + count, candidate_->row(stored_row(Side::candidate, y), plane) + x))
      return false;
  }
  return true;
}

std::int64_t PixelMarks::count(Mark mark) const {
  std::int64_t total = 0;
  for (const std::vector<Mark>& row : rows_) {
    int in_row = 0;  // std::count's wider sum is several times slower
    for (const Mark other : row) in_row += other == mark ? 1 : 0;
    total += in_row;
  }
  return total;
}

double channel_difference(float reference, float candidate) {
  const double difference = std::fabs(static_cast<double>(reference) - candidate);
  if (!std::isnan(difference)) return difference;
  const bool same = reference == candidate || (std::isnan(reference) && std::isnan(candidate));
  return same ? 0 : std::numeric_limits<double>::infinity();
}

double color_difference(const Color& reference, const Color& candidate) {
  double largest = 0;
  for (int c = 0; c < 4; ++c) largest = std::max(largest, channel_difference(reference[c], candidate[c]));
  return largest;
}

}  // namespace assay
