// Pixels in memory. Files are image/file.hpp's business.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "image/format.hpp"

namespace assay {

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

using Color = std::array<float, 4>;

/// One row-major plane of 32-bit words for each word of the format, top row first. Unused bits are 0.
/// Rows are padded to 16 pixels and planes to 4 rows, and 32 words may be read from any pixel onward,
/// so that vector code needs no edge cases. The padding's contents mean nothing.
class Image {
 public:
  Image() = default;
  /// All bits zero. Throws if a side is not within 1 to limits::image_side.
  Image(Size size, Format format);

  [[nodiscard]] Image clone() const;
  /// The same bits under another name, such as rgba8 as rgba8_srgb. The word counts must agree.
  void reinterpret(Format format) { format_ = format; }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] Format format() const { return format_; }
  /// Words from one row to the next, and from one plane to the next.
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] std::ptrdiff_t plane_stride() const { return plane_stride_; }

  std::uint32_t* row(int y, int plane = 0) { return words_.get() + plane * plane_stride_ + y * stride_; }
  [[nodiscard]] const std::uint32_t* row(int y, int plane = 0) const {
    return words_.get() + plane * plane_stride_ + y * stride_;
  }

  /// One channel's stored bits: the code of a unorm or sRGB format, the bit pattern of a float one.
  [[nodiscard]] std::uint32_t code(int x, int y, int channel) const;
  /// The value that a shader reads, so sRGB is decoded.
  [[nodiscard]] Color pixel(int x, int y) const;
  /// Stores as the `ideal` profile does.
  void set_pixel(int x, int y, const Color& color);

  /// Rows as GPUs lay them out: whole pixels of info_of(format).bytes(), `pitch` bytes apart.
  /// A negative pitch runs bottom up.
  void read_packed(const std::byte* top_row, std::ptrdiff_t pitch);
  void write_packed(std::byte* top_row, std::ptrdiff_t pitch) const;

  /// Same size, format and pixel bits.
  bool operator==(const Image& other) const;

  static std::size_t bytes_for(Size size, Format format);

 private:
  struct Release {
    std::size_t bytes;
    void operator()(std::uint32_t* words) const noexcept;
  };

  Size size_;
  Format format_ = Format::rgba8;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t plane_stride_ = 0;
  std::unique_ptr<std::uint32_t, Release> words_;
};

}  // namespace assay
