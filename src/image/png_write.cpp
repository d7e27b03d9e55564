// PNG output. Rows are packed and filtered on all cores with one fixed filter, which costs a few percent
// in size and is many times faster than choosing one for each row.
#include <libdeflate.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "image/containers.hpp"
#include "image/file_form.hpp"
#include "number/half.hpp"

namespace assay {
namespace {

constexpr int png_strip_rows = 32;

/// The 8-bit code of a value, plus 256 if the value was clamped.
std::uint16_t rounded_code(float value) {
  if (!(value >= 0 && value <= 1)) return value > 1 ? 511 : 256;
  // The product is exact, and the sum has no fraction bits left, so it rounds to nearest even.
  return static_cast<std::uint16_t>(std::bit_cast<std::uint64_t>(value * 255.0 + 0x1p52));
}

const std::uint16_t* rounded_codes_of_halves() {
  static const std::vector<std::uint16_t> table = [] {
    std::vector<std::uint16_t> codes(1 << 16);
    for (std::uint32_t bits = 0; bits < codes.size(); ++bits) codes[bits] = rounded_code(from_half(bits));
    return codes;
  }();
  return table.data();
}

/// From rgba16f or rgba32f.
Image rounded_to_rgba8(const Image& image, int threads, bool& clamped) {
  Image result(image.size(), Format::rgba8);
  std::atomic<bool> any_clamped = false;
  parallel_for(image.height(), threads, [&](int y, int) {
    const std::uint16_t* halves = image.format() == Format::rgba16f ? rounded_codes_of_halves() : nullptr;
    const std::ptrdiff_t plane = image.plane_stride();
    const std::uint32_t* from = image.row(y);
    std::uint32_t* to = result.row(y);
    std::uint32_t seen = 0;
    for (int x = 0, width = image.width(); x < width; ++x) {
      std::uint32_t word = 0;
#pragma GCC unroll 4
      for (int c = 0; c < 4; ++c) {
        const std::uint32_t code = halves != nullptr
                                       ? halves[from[x + c / 2 * plane] >> (c % 2 * 16) & 0xffff]
                                       : rounded_code(std::bit_cast<float>(from[x + c * plane]));
        seen |= code;
        word |= (code & 255) << (8 * c);
      }
      to[x] = word;
    }
    if (seen > 255) any_clamped = true;
  });
  clamped = any_clamped;
  return result;
}

bool is_opaque(const Image& image) {
  const bool wide = image.format() == Format::rgba16;
  const std::uint32_t alpha = wide ? 0xffff0000 : 0xff000000;
  std::uint32_t common = alpha;
  for (int y = 0; y < image.height() && common == alpha; ++y) {
    const std::uint32_t* row = image.row(y, wide ? 1 : 0);
    for (int x = 0, width = image.width(); x < width; ++x) common &= row[x];
  }
  return common == alpha;
}

/// The first `channels` of each pixel, high byte first. It may write 3 bytes past the row's end.
void pack_png_row(const Image& image, int y, int channels, std::uint8_t* to) {
  const int width = image.width();
  const std::uint32_t* from = image.row(y);
  if (image.format() != Format::rgba16) {
    for (int x = 0; x < width; ++x) std::memcpy(to + x * channels, from + x, 4);
    return;
  }
  for (int x = 0; x < width; ++x) {
    for (int c = 0; c < channels; ++c) {
      const std::uint32_t code = from[x + c / 2 * image.plane_stride()] >> (c % 2 * 16);
      *to++ = static_cast<std::uint8_t>(code >> 8);
      *to++ = static_cast<std::uint8_t>(code);
    }
  }
}

/// Each row as its difference from the one above, behind the number of that filter.
void filter_png_rows(const Image& image, int first, int end, int channels, std::size_t row_bytes,
                     std::uint8_t* to) {
  std::vector<std::uint8_t> above(row_bytes + 3);
  std::vector<std::uint8_t> row(row_bytes + 3);
  if (first > 0) pack_png_row(image, first - 1, channels, above.data());
  for (int y = first; y < end; ++y) {
    pack_png_row(image, y, channels, row.data());
    *to++ = 2;
    to = std::transform(row.data(), row.data() + row_bytes, above.data(), to, std::minus<std::uint8_t>());
    row.swap(above);
  }
}

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
  file.append(big_endian(data.size())).append(type).append(data);
  file +=
      big_endian(libdeflate_crc32(libdeflate_crc32(0, type.data(), type.size()), data.data(), data.size()));
}

/// From rgba8, rgba8_srgb or rgba16.
std::string png_of_codes(const Image& image, bool grey, const WriteOptions& options) {
  const int channels = grey ? 1 : is_opaque(image) ? 3 : 4;
  const int depth = info_of(image.format()).bits[0];
  const std::size_t row_bytes = image.width() * channels * depth / 8;
  const std::size_t size = (row_bytes + 1) * image.height();
  const auto release = [size](std::uint8_t* pages) { free_pages(pages, size); };
  const std::unique_ptr<std::uint8_t, decltype(release)> filtered(
      static_cast<std::uint8_t*>(allocate_pages(size)), release);
  parallel_for((image.height() + png_strip_rows - 1) / png_strip_rows, options.threads, [&](int strip, int) {
    const int first = strip * png_strip_rows;
    filter_png_rows(image, first, std::min(first + png_strip_rows, image.height()), channels, row_bytes,
                    filtered.get() + first * (row_bytes + 1));
  });

  const char color_type = static_cast<char>(channels == 1 ? 0 : channels == 3 ? 2 : 6);
  std::string file = "\x89PNG\r\n\x1a\n";
  append_png_chunk(file, "IHDR",
                   big_endian(image.width()) + big_endian(image.height()) +
                       std::string{static_cast<char>(depth), color_type, 0, 0, 0});
  for (const auto& [key, text] : options.metadata) append_png_chunk(file, "tEXt", (key + '\0').append(text));
  append_png_chunk(file, "IDAT", zlib_compress(filtered.get(), size));
  append_png_chunk(file, "IEND", "");
  return file;
}

}  // namespace

EncodedImage encode_png(const Image& image, const WriteOptions& options) {
  const FileForm form(image, options.threads);
  const bool grey = info_of(image.format()).channels == 1;
  EncodedImage encoded;
  encoded.bytes = is_float(image.format())
                      ? png_of_codes(rounded_to_rgba8(*form, options.threads, encoded.clamped), grey, options)
                      : png_of_codes(*form, grey, options);
  return encoded;
}

}  // namespace assay
