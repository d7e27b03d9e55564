// Making and measuring the pictures of the stage tests.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"
#include "tests/support/render.hpp"

namespace assay::test {

inline Image painted(Size size, const Painter& painter) { return painted(size, Format::rgba32f, painter); }

/// Renders `body` into "frame", which starts transparent. `source` becomes the image "source".
inline Image render_frame(Size size, std::string_view body, Image source = Image({1, 1}, Format::rgba8),
                          Format format = Format::rgba32f) {
  const std::string toml = fmt::format(
      "size = [{}, {}]\noutput = 'frame'\nimage.source = {{ solid = [0, 0, 0] }}\n"
      "image.frame = {{ format = '{}', clear = [0, 0, 0, 0] }}\n{}",
      size.width, size.height, name_of(format), body);
  return render_toml(toml, {.inputs = {{"source", std::make_shared<Image>(std::move(source))}}});
}

inline std::string load_error(std::string_view toml) {
  return error_of([&] { render_toml(toml, {.size = Size{8, 8}}); });
}

/// Looks straight down: +x is right and +z is down, with the origin in the middle of the image.
inline std::string from_above(double world_height) {
  return fmt::format("camera = {{ eye = [0, 50, 0], up = [0, 0, -1], ortho_height = {} }}\n", world_height);
}

/// The pixels that have some weight, in pixel coordinates.
struct Blob {
  int count = 0;
  double x = 0;  // the weighted centre
  double y = 0;
  int width = 0;
  int height = 0;
};

inline Blob blob_of(const Image& image, const std::function<double(const Color&)>& weight_of) {
  Blob blob;
  double total = 0;
  std::array<int, 4> box = {image.width(), -1, image.height(), -1};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const double weight = weight_of(image.pixel(x, y));
      if (weight <= 0) continue;
      ++blob.count;
      total += weight;
      blob.x += weight * (x + 0.5);
      blob.y += weight * (y + 0.5);
      box = {std::min(box[0], x), std::max(box[1], x), std::min(box[2], y), std::max(box[3], y)};
    }
  }
  if (blob.count == 0) return {};
  return {blob.count, blob.x / total, blob.y / total, box[1] - box[0] + 1, box[3] - box[2] + 1};
}

inline Blob covered(const Image& image) {
  return blob_of(image, [](const Color& color) { return color[3] > 0 ? 1 : 0; });
}

}  // namespace assay::test
