// An image that is known only to within a low and a high for each channel of each pixel.
#pragma once

#include <memory>
#include <vector>

#include "image/image.hpp"

namespace assay {

/// Both bounds are inclusive, and in the image's own format. A channel that has no bounds holds NaN in a
/// float format, and a low above its high in the others.
class Envelope {
 public:
  /// Pixels that are known exactly.
  explicit Envelope(std::shared_ptr<const Image> pixels) : exact_(std::move(pixels)) {}
  /// Bounds of zero, to be written.
  Envelope(Size size, Format format);

  [[nodiscard]] bool is_exact() const { return exact_ != nullptr; }
  [[nodiscard]] const Image& low() const { return exact_ ? *exact_ : bounds_[0]; }
  [[nodiscard]] const Image& high() const { return exact_ ? *exact_ : bounds_[1]; }
  [[nodiscard]] Size size() const { return low().size(); }
  [[nodiscard]] Format format() const { return low().format(); }

  /// Low and high, to write. The first call copies exact pixels, so make it before threads share this.
  std::array<Image, 2>& bounds();

  /// Whether a fragment may have been stored since the pixels were last replaced.
  [[nodiscard]] bool is_drawn(int x, int y) const {
    return !exact_ && (drawn_[run_of(x, y)] >> x % 16 & 1) != 0;
  }
  /// Bit i is pixel x + i, which must not pass the next multiple of 16.
  void mark_drawn(int x, int y, std::uint32_t bits) { drawn_[run_of(x, y)] |= bits << (x & 15); }
  void forget_drawn();

 private:
  [[nodiscard]] std::size_t run_of(int x, int y) const { return y * runs_in_row_ + (x >> 4); }

  std::shared_ptr<const Image> exact_;
  std::array<Image, 2> bounds_;
  std::vector<std::uint16_t> drawn_;
  std::size_t runs_in_row_ = 0;
};

}  // namespace assay
