#include "image/file_form.hpp"

#include "base/parallel.hpp"

namespace assay {
namespace {

constexpr std::uint32_t half_one = 0x3c00;
constexpr std::uint32_t float_one = 0x3f800000;

constexpr std::uint32_t ten_bits_to_sixteen(std::uint32_t code) {
  return ((code & 1023) * 65535 + 511) / 1023;
}

/// The words of the file format, from the one word of a narrower format.
std::array<std::uint32_t, 4> widen_word(Format format, std::uint32_t word) {
  switch (format) {
    case Format::r8: return {word * 0x010101 | 0xff000000};
    case Format::rgb10a2:
      return {ten_bits_to_sixteen(word) | ten_bits_to_sixteen(word >> 10) << 16,
              ten_bits_to_sixteen(word >> 20) | (word >> 30) * 0x5555 << 16};
    // These small floats are halves without the sign and the last bits.
    case Format::r11g11b10f:
      return {(word & 0x7ff) << 4 | (word >> 11 & 0x7ff) << 20, word >> 22 << 5 | half_one << 16};
    case Format::r16f: return {word * 0x10001, word | half_one << 16};
    case Format::rg16f: return {word, half_one << 16};
    default: return {word, word, word, float_one};
  }
}

}  // namespace

FileForm::FileForm(const Image& image, int threads) : original_(&image) {
  const Format format = image.format();
  if (format == file_format(format) || format == Format::rgba8_srgb) return;
  converted_ = Image(image.size(), file_format(format));
  const int planes = info_of(converted_.format()).words();
  parallel_for(image.height(), threads, [&](int y, int) {
    for (int x = 0; x < image.width(); ++x) {
      const std::array<std::uint32_t, 4> words = widen_word(format, image.row(y)[x]);
      for (int plane = 0; plane < planes; ++plane) converted_.row(y, plane)[x] = words[plane];
    }
  });
}

}  // namespace assay
