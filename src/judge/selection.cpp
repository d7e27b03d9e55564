#include "judge/selection.hpp"

#include <algorithm>

#include "base/fail.hpp"

namespace assay {
namespace {

bool mask_shows(const Image& mask, int x, int y) {
  if (mask.format() == Format::rgba8) {  // the usual mask, without the cost of decoding
    const std::uint32_t word = mask.row(y)[x];
    return (word & 0xffffff) != 0 && word >> 24 != 0;
  }
  const Color color = mask.pixel(x, y);
  return (color[0] != 0 || color[1] != 0 || color[2] != 0) && color[3] != 0;
}

}  // namespace

bool Selection::includes(int x, int y) const {
  if (region &&
      (x < region->x || y < region->y || x - region->x >= region->width || y - region->y >= region->height)) {
    return false;
  }
  return !mask || mask_shows(*mask, x, y);
}

std::int64_t Selection::count_in(Size size) const {
  const Region box = region.value_or(Region{0, 0, size.width, size.height});
  if (std::min(box.x, box.y) < 0 || std::min(box.width, box.height) < 1 || box.width > size.width - box.x ||
      box.height > size.height - box.y) {
    fail("the region {},{},{},{} is empty or reaches outside the {}x{} image", box.x, box.y, box.width,
         box.height, size.width, size.height);
  }
  if (!mask) return std::int64_t{box.width} * box.height;
  if (mask->size() != size) {
    fail("the mask is {}x{}, but the image is {}x{}", mask->width(), mask->height(), size.width, size.height);
  }
  std::int64_t count = 0;
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) count += mask_shows(*mask, x, y) ? 1 : 0;
  }
  if (count == 0) fail("the mask leaves no pixel to judge: black and transparent pixels are ignored");
  return count;
}

Image flipped_vertically(const Image& image) {
  Image flipped(image.size(), image.format());
  for (int plane = 0; plane < info_of(image.format()).words(); ++plane) {
    for (int y = 0; y < image.height(); ++y) {
      std::copy_n(image.row(y, plane), image.width(), flipped.row(image.height() - 1 - y, plane));
    }
  }
  return flipped;
}

}  // namespace assay
