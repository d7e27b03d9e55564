#include "api/frames.hpp"

#include "base/fail.hpp"
#include "base/float_environment.hpp"
#include "image/file.hpp"

namespace assay {
namespace {

int pixel_bytes(Format format) {
  if (static_cast<std::size_t>(format) >= format_table.size())
    fail("{} is not a Format", static_cast<int>(format));
  return info_of(format).bytes();
}

void swap_red_and_blue(Image& image) {
  const FormatInfo& info = info_of(image.format());
  if (info.channels != 4 || info.words() != 1) fail("there is no blue-first form of {}", info.name);
  const int blue = info.first_bit(2);
  const std::uint32_t mask = (1U << info.bits[0]) - 1;
  for (int y = 0; y < image.height(); ++y) {
    std::uint32_t* row = image.row(y);
    for (int x = 0; x < image.width(); ++x) {
      const std::uint32_t change = (row[x] ^ (row[x] >> blue)) & mask;
      row[x] ^= change | (change << blue);
    }
  }
}

}  // namespace

Image to_image(const FrameView& frame) {
  if (frame.pixels == nullptr) fail("the frame's pixels are null");
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{frame.width} * pixel_bytes(frame.format);
  Image image({frame.width, frame.height}, frame.format);
  const std::ptrdiff_t pitch =
      frame.row_pitch != 0 ? static_cast<std::ptrdiff_t>(frame.row_pitch) : row_bytes;
  if (pitch < row_bytes) {
    fail("a row of {} {} pixels takes {} bytes, but row_pitch is {}", frame.width, name_of(frame.format),
         row_bytes, pitch);
  }
  const auto* first = static_cast<const std::byte*>(frame.pixels);
  const bool upward = frame.rows == RowOrder::bottom_first;
  image.read_packed(upward ? first + (frame.height - 1) * pitch : first, upward ? -pitch : pitch);
  if (frame.channels == ChannelOrder::bgra) swap_red_and_blue(image);
  return image;
}

Frame to_frame(const Image& image) {
  const std::ptrdiff_t pitch = std::ptrdiff_t{image.width()} * pixel_bytes(image.format());
  Frame frame{image.width(), image.height(), image.format(), std::vector<std::byte>(pitch * image.height())};
  image.write_packed(frame.bytes.data(), pitch);
  return frame;
}

std::array<float, 4> Frame::pixel(int x, int y) const {
  const DefaultFloatEnvironment environment;
  const std::size_t end = (static_cast<std::size_t>(y) * width + x + 1) * pixel_bytes(format);
  if (x < 0 || y < 0 || x >= width || y >= height || end > bytes.size()) {
    fail("pixel {},{} is outside a frame of {}x{}", x, y, width, height);
  }
  thread_local Image one({1, 1}, Format::rgba32f);  // allocating an image takes a system call
  one.reinterpret(format);
  one.read_packed(&bytes[end - pixel_bytes(format)], 0);
  return one.pixel(0, 0);
}

Frame read_frame(const std::filesystem::path& path) {
  const DefaultFloatEnvironment environment;
  return to_frame(read_image(path));
}

bool write_frame(const std::filesystem::path& path, const FrameView& frame) {
  const DefaultFloatEnvironment environment;
  return write_image(path, to_image(frame));
}

}  // namespace assay
