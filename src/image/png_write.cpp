// PNG output, strip by strip on all cores. One fixed filter makes files about a fifth larger than the best
// choice for each row would, and much faster both to write and to read.
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "image/containers.hpp"
#include "image/deflate_strip.hpp"
#include "image/file_form.hpp"
#include "image/png_bytes.hpp"
#include "number/half.hpp"

namespace assay {
namespace {

constexpr int png_strip_bytes = 100'000;

/// The 8-bit code of a value, plus 256 if the value was clamped.
std::uint16_t rounded_code(float value) {
  if (value < 0 || value > 1 || is_nan(value)) return value > 1 ? 511 : 256;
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
std::vector<std::uint8_t> filtered_png_rows(const Image& image, int first, int end, int channels,
                                            std::size_t row_bytes) {
  std::vector<std::uint8_t> above(row_bytes + 3);
  std::vector<std::uint8_t> row(row_bytes + 3);
  std::vector<std::uint8_t> filtered((end - first) * (row_bytes + 1));
  std::uint8_t* to = filtered.data();
  if (first > 0) pack_png_row(image, first - 1, channels, above.data());
  for (int y = first; y < end; ++y) {
    pack_png_row(image, y, channels, row.data());
    *to++ = 2;
    to = std::transform(row.data(), row.data() + row_bytes, above.data(), to, std::minus<>());
    row.swap(above);
  }
  return filtered;
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
  file.append(big_endian(data.size())).append(type).append(data);
  file +=
      big_endian(libdeflate_crc32(libdeflate_crc32(0, type.data(), type.size()), data.data(), data.size()));
}

/// One zlib stream, in a chunk for each strip of rows.
void append_png_pixels(std::string& file, const Image& image, int channels, int threads) {
  struct Strip {
    std::string chunk;
    std::uint32_t checksum = 0;
    std::size_t bytes = 0;
  };
  const int pixel_bytes = channels * info_of(image.format()).bits[0] / 8;
  const int row_bytes = pixel_bytes * image.width();
  const int strip_rows = 1 + png_strip_bytes / row_bytes;
  std::vector<Strip> strips((image.height() + strip_rows - 1) / strip_rows);
  parallel_for(static_cast<int>(strips.size()), threads, [&](int i, int) {
    const int end = std::min((i + 1) * strip_rows, image.height());
    const std::vector<std::uint8_t> rows = filtered_png_rows(image, i * strip_rows, end, channels, row_bytes);
    strips[i] = {"", libdeflate_adler32(1, rows.data(), rows.size()), rows.size()};
    append_png_chunk(strips[i].chunk, "IDAT", deflate_strip(rows, pixel_bytes));
  });

  append_png_chunk(file, "IDAT", zlib_header);
  std::size_t size = file.size() + 64;
  for (const Strip& strip : strips) size += strip.chunk.size();
  file.reserve(size);
  uLong checksum = 1;
  for (const Strip& strip : strips) {
    file += strip.chunk;
    checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.bytes));
  }
  append_png_chunk(file, "IDAT", std::string(final_deflate_block) + big_endian(checksum));
}

/// From rgba8, rgba8_srgb or rgba16.
std::string png_of_codes(const Image& image, bool grey, const WriteOptions& options) {
  const int channels = grey ? 1 : is_opaque(image) ? 3 : 4;
  const int depth = info_of(image.format()).bits[0];
  const char color_type = static_cast<char>(channels == 1 ? 0 : channels == 3 ? 2 : 6);
  std::string file(png_signature);
  append_png_chunk(file, "IHDR",
                   big_endian(image.width()) + big_endian(image.height()) +
                       std::string{static_cast<char>(depth), color_type, 0, 0, 0});
  for (const auto& [key, text] : options.metadata) append_png_chunk(file, "tEXt", (key + '\0').append(text));
  append_png_pixels(file, image, channels, options.threads);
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
