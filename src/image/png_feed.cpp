#include "image/png_feed.hpp"

#include <libdeflate.h>

#include <memory>

#include "base/fail.hpp"
#include "image/deflate_strip.hpp"
#include "image/png_bytes.hpp"

namespace assay {

PngFeed::PngFeed(std::string_view file) {
  if (!png_signature.starts_with(file.substr(0, 8)))
    fail("damaged PNG: its line ends were converted, as if it were text");
  compressed_.reserve(file.size());
  std::string_view type;
  for (std::size_t at = 8; type != "IEND";) {
    const std::size_t length = at + 12 <= file.size() ? from_big_endian(file.substr(at)) : 0;
    if (at + 12 + length > file.size()) fail("damaged PNG: the file is truncated");
    type = file.substr(at + 4, 4);
    if (libdeflate_crc32(0, type.data(), 4 + length) != from_big_endian(file.substr(at + 8 + length))) {
      fail("damaged PNG: the chunk at byte {} fails its CRC", at);
    }
    if (type == "IDAT") {
      if (pieces_.empty()) pieces_.push_back(file.substr(0, at));
      compressed_ += file.substr(at + 8, length);
      after_pixels_ = file.substr(at + 12 + length);
    }
    at += 12 + length;
  }
  if (pieces_.empty()) fail("damaged PNG: it has no pixel data");
  add_pixel_chunk(zlib_header, "");
}

void PngFeed::inflate_into(std::span<char> room) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::size_t used = 0;
  std::size_t size = 0;
  if (libdeflate_zlib_decompress_ex(decompressor.get(), compressed_.data(), compressed_.size(), room.data(),
                                    room.size(), &used, &size) != LIBDEFLATE_SUCCESS) {
    fail("damaged PNG: its pixel data does not inflate");
  }
  const std::string_view rows(room.data(), size);
  constexpr std::size_t longest_block = 65535;
  for (std::size_t at = 0; at < size; at += longest_block) {
    const std::string_view block = rows.substr(at, longest_block);
    const auto low = static_cast<char>(block.size());
    const auto high = static_cast<char>(block.size() >> 8);
    add_pixel_chunk(std::string{0, low, high, static_cast<char>(~low), static_cast<char>(~high)}, block);
  }
  add_pixel_chunk(final_deflate_block, std::string_view(compressed_).substr(used - 4, 4));  // the checksum
  pieces_.push_back(after_pixels_);
}

void PngFeed::add_pixel_chunk(std::string_view start, std::string_view rest) {
  chunk_starts_.push_back(big_endian(start.size() + rest.size()).append("IDAT").append(start));
  pieces_.insert(pieces_.end(), {chunk_starts_.back(), rest, "none"});
}

bool PngFeed::take(unsigned char* to, std::size_t size) {
  while (size > 0 && !pieces_.empty()) {
    std::string_view& piece = pieces_.front();
    const std::size_t count = piece.copy(reinterpret_cast<char*>(to), size);
    to += count;
    size -= count;
    piece.remove_prefix(count);
    if (piece.empty()) pieces_.pop_front();
  }
  return size == 0;
}

}  // namespace assay
