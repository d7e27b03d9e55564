#include "image/image.hpp"

#include <algorithm>
#include <cstring>

#include "base/fail.hpp"
#include "base/limits.hpp"
#include "base/platform.hpp"
#include "image/codec.hpp"

namespace assay {
namespace {

std::ptrdiff_t row_words(Size size) {
  const std::ptrdiff_t words = (size.width + 15) / 16 * 16;
  // Rows a multiple of 1 KiB apart would fall into the same few cache sets.
  return words % 256 == 0 ? words + 16 : words;
}

std::ptrdiff_t plane_words(Size size) { return row_words(size) * ((size.height + 3) / 4 * 4) + 48; }

}  // namespace

std::size_t Image::bytes_for(Size size, Format format) {
  return static_cast<std::size_t>(plane_words(size)) * info_of(format).words() * sizeof(std::uint32_t);
}

void Image::Release::operator()(std::uint32_t* words) const noexcept { free_pages(words, bytes); }

Image::Image(Size size, Format format) : size_(size), format_(format) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limits::image_side) {
    fail("an image of {}x{} is outside the limit of 1 to {} pixels a side", size.width, size.height,
         limits::image_side);
  }
  stride_ = row_words(size);
  plane_stride_ = plane_words(size);
  const std::size_t bytes = bytes_for(size, format);
  words_ = {static_cast<std::uint32_t*>(allocate_pages(bytes)), Release{bytes}};
}

Image Image::clone() const {
  Image copy(size_, format_);
  std::memcpy(copy.words_.get(), words_.get(), bytes_for(size_, format_));
  return copy;
}

std::uint32_t Image::code(int x, int y, int channel) const {
  const FormatInfo& info = info_of(format_);
  if (channel >= info.channels) return 0;
  const int first = info.first_bit(channel);
  return (row(y, first / 32)[x] >> (first % 32)) & (~0U >> (32 - info.bits[channel]));
}

Color Image::pixel(int x, int y) const {
  return with_format(format_, [&]<Format format>() {
    typename Codec<format, float>::Texel texel;
    for (int plane = 0; plane < std::ssize(texel); ++plane) texel[plane] = row(y, plane)[x];
    Vec4<float> color;
    Codec<format, float>::decode(texel, 4, color);
    return Color{color.x, color.y, color.z, color.w};
  });
}

void Image::set_pixel(int x, int y, const Color& color) {
  with_format(format_, [&]<Format format>() {
    const auto texel = Codec<format, float>::encode({color[0], color[1], color[2], color[3]});
    for (int plane = 0; plane < std::ssize(texel); ++plane) row(y, plane)[x] = texel[plane];
  });
}

void Image::read_packed(const std::byte* top_row, std::ptrdiff_t pitch) {
  const int bytes = info_of(format_).bytes();
  for (int y = 0; y < height(); ++y) {
    for (int plane = 0; plane < info_of(format_).words(); ++plane) {
      const std::byte* from = top_row + y * pitch + 4 * plane;
      std::uint32_t* to = row(y, plane);
      if (bytes == 4) {
        std::memcpy(to, from, sizeof *to * width());
      } else if (bytes > 4) {
        for (int x = 0; x < width(); ++x) std::memcpy(to + x, from + x * bytes, 4);
      } else {
        std::fill_n(to, width(), 0);
        for (int x = 0; x < width(); ++x) std::memcpy(to + x, from + x * bytes, bytes);
      }
    }
  }
}

void Image::write_packed(std::byte* top_row, std::ptrdiff_t pitch) const {
  const int bytes = info_of(format_).bytes();
  for (int y = 0; y < height(); ++y) {
    for (int plane = 0; plane < info_of(format_).words(); ++plane) {
      std::byte* to = top_row + y * pitch + 4 * plane;
      const std::uint32_t* from = row(y, plane);
      if (bytes == 4) {
        std::memcpy(to, from, sizeof *from * width());
      } else if (bytes > 4) {
        for (int x = 0; x < width(); ++x) std::memcpy(to + x * bytes, from + x, 4);
      } else {
        for (int x = 0; x < width(); ++x) std::memcpy(to + x * bytes, from + x, bytes);
      }
    }
  }
}

bool Image::operator==(const Image& other) const {
  if (size_ != other.size_ || format_ != other.format_) return false;
  for (int plane = 0; plane < info_of(format_).words(); ++plane) {
    for (int y = 0; y < height(); ++y) {
      if (!std::equal(row(y, plane), row(y, plane) + width(), other.row(y, plane))) return false;
    }
  }
  return true;
}

}  // namespace assay
