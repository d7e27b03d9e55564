// PGM and PPM, which are a header and bare samples. stb_image would ignore the header's maximum and
// swap the bytes of 16-bit samples.
#include <algorithm>
#include <charconv>

#include "base/fail.hpp"
#include "image/containers.hpp"

namespace assay {
namespace {

int take_netpbm_number(std::string_view& rest) {
  const auto skip_to = [&](std::size_t position) { rest.remove_prefix(std::min(position, rest.size())); };
  for (skip_to(rest.find_first_not_of(" \t\r\n")); rest.starts_with('#');
       skip_to(rest.find_first_not_of(" \t\r\n"))) {
    skip_to(rest.find_first_of("\r\n"));
  }
  int number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  if (error != std::errc())
    fail("damaged PPM: {}", rest.empty() ? "the file is truncated" : "expected a number");
  skip_to(end - rest.data());
  return number;
}

}  // namespace

Image decode_netpbm(std::string_view bytes) {
  const bool binary = bytes[1] >= '5';
  const int channels = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
  std::string_view rest = bytes.substr(2);
  const Size size = {take_netpbm_number(rest), take_netpbm_number(rest)};
  const std::uint32_t maximum = take_netpbm_number(rest);
  if (maximum < 1 || maximum > 65535) fail("damaged PPM: its maximum is not within 1 to 65535");
  const bool wide = maximum > 255;
  const std::uint32_t full = wide ? 65535 : 255;
  Image image(size, wide ? Format::rgba16 : Format::rgba8);

  const std::size_t raster_bytes = std::size_t{wide ? 2U : 1U} * channels * size.width * size.height;
  if (binary && rest.size() <= raster_bytes) fail("damaged PPM: the file is truncated");
  // One white space ends the header, but programs on Windows write two.
  const std::size_t gap = rest.starts_with("\r\n") && rest.size() > raster_bytes + 1 ? 2 : 1;
  const auto* next = reinterpret_cast<const std::uint8_t*>(rest.data()) + (binary ? gap : 0);
  const auto take_sample = [&] {
    std::uint32_t sample = binary ? *next++ : take_netpbm_number(rest);
    if (binary && wide) sample = sample << 8 | *next++;
    if (sample > maximum) fail("damaged PPM: a sample is above the header's maximum");
    return maximum == full ? sample : (sample * full + maximum / 2) / maximum;
  };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const std::uint32_t red = take_sample();
      const std::uint32_t green = channels == 3 ? take_sample() : red;
      const std::uint32_t blue = channels == 3 ? take_sample() : red;
      image.row(y)[x] = wide ? red | green << 16 : red | green << 8 | blue << 16 | full << 24;
      if (wide) image.row(y, 1)[x] = blue | full << 16;
    }
  }
  return image;
}

}  // namespace assay
