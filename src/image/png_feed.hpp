// Inflating is most of the time of reading a PNG. libdeflate does it twice as fast as the zlib inside libpng,
// which has no hook for it. So libpng is fed the same file, with its pixel data as uncompressed blocks.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>

namespace assay {

class PngFeed {
 public:
  /// Throws unless the file is complete and every chunk's CRC is right. The chunks made here have none.
  /// `file` must outlive the feed.
  explicit PngFeed(std::string_view file);

  /// Until this is called, the feed ends at the start of the pixel data. Throws if that data is damaged,
  /// or does not fit. Each byte of `room` must stay as it is until it has been taken.
  void inflate_into(std::span<char> room);
  /// False past the end.
  bool take(unsigned char* to, std::size_t size);

 private:
  void add_pixel_chunk(std::string_view start, std::string_view rest);

  std::string compressed_;
  std::string_view after_pixels_;
  std::deque<std::string> chunk_starts_;
  std::deque<std::string_view> pieces_;
};

}  // namespace assay
