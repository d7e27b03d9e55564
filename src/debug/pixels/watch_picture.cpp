#include "debug/pixels/watch_picture.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <algorithm>

#include "base/limits.hpp"
#include "number/builtins.hpp"

namespace assay::debug {
namespace {

constexpr std::uint32_t magenta_word = 0xffff00ff;

/// A pixel's components, and which of them the shader assigned.
struct WatchedPixel {
  Color values{};
  bool assigned = false;
  bool finite = true;

  WatchedPixel(const WatchedValue& watched, int x, int y) {
    for (int c = 0; c < watched.components; ++c) {
      const float value = from_bits(watched.values.row(y, c)[x]);
      if (value == WatchProbe::unassigned) continue;
      values[c] = value;
      assigned = true;
      finite = finite && std::isfinite(value);
    }
  }
};

std::uint32_t opaque(const Vec3<float>& color) {
  const auto code = [](float x) { return round_to_int(saturate(x) * 255); };
  return code(color.x) | code(color.y) << 8 | code(color.z) << 16 | 0xff000000;
}

/// It brightens all the way, so it reads in grey too.
Vec3<float> ramp(float t) {
  constexpr std::array<Vec3<float>, 5> stops = {{{0.05F, 0.03F, 0.25F},
                                                 {0.13F, 0.3F, 0.62F},
                                                 {0.1F, 0.6F, 0.58F},
                                                 {0.5F, 0.8F, 0.3F},
                                                 {1, 0.95F, 0.35F}}};
  const float place = saturate(t) * (stops.size() - 1);
  const auto first = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[first], stops[first + 1], place - static_cast<float>(first));
}

void fill_rectangle(Image& image, Rect rect, std::uint32_t word) {
  for (int y = std::max(rect.top, 0); y < std::min(rect.bottom, image.height()); ++y) {
    for (int x = std::max(rect.left, 0); x < std::min(rect.right, image.width()); ++x) image.row(y)[x] = word;
  }
}

/// `alignment` is 0 for the left edge, 1 for the centre and 2 for the right edge.
void draw_label(Image& image, std::string text, int alignment, int top, int scale) {
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  constexpr std::size_t most_strokes = 24;  // in one character
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
  std::vector<std::array<Corner, 4>> strokes(text.size() * most_strokes);
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  const int margin = 2 * scale;
  const int left =
      margin + (image.width() - 2 * margin - stb_easy_font_width(text.data()) * scale) * alignment / 2;
  const auto scaled = [&](float length) { return static_cast<int>(length) * scale; };
  for (const std::array<Corner, 4>& stroke : strokes) {
    fill_rectangle(image,
                   {left + scaled(stroke[0].x), top + scaled(stroke[0].y), left + scaled(stroke[2].x),
                    top + scaled(stroke[2].y)},
                   0xffffffff);
  }
}

}  // namespace

Image unassigned_image(Size size) {
  Image image(size, Format::rgba32f);
  std::fill_n(image.row(0), 4 * image.plane_stride(), to_bits(WatchProbe::unassigned));
  return image;
}

WatchSummary summarise(const WatchedValue& watched) {
  WatchSummary summary{{infinity, -infinity}};
  for (int y = 0; y < watched.values.height(); ++y) {
    for (int x = 0; x < watched.values.width(); ++x) {
      const WatchedPixel pixel(watched, x, y);
      if (!pixel.assigned) continue;
      ++summary.assigned_pixels;
      summary.non_finite_pixels += pixel.finite ? 0 : 1;
      for (int c = 0; c < watched.components; ++c) {
        if (std::isfinite(pixel.values[c]))
          summary.range = {min(summary.range.low, pixel.values[c]), max(summary.range.high, pixel.values[c])};
      }
    }
  }
  if (summary.range.low > summary.range.high) summary.range = {};
  return summary;
}

Image plain_values(const WatchedValue& watched) {
  Image image(watched.values.size(), Format::rgba32f);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      WatchedPixel pixel(watched, x, y);
      if (watched.components == 1) pixel.values[1] = pixel.values[2] = pixel.values[0];
      if (watched.components < 4) pixel.values[3] = pixel.assigned ? 1 : 0;
      for (int c = 0; c < 4; ++c) image.row(y, c)[x] = to_bits(pixel.values[c]);
    }
  }
  return image;
}

Image false_colors(const WatchedValue& watched, ValueRange range) {
  const auto [width, height] = watched.values.size();
  const int scale = 1 + width / 640;
  Image image({width, std::min(height + 22 * scale, limits::image_side)}, Format::rgba8);
  const double span = double{range.high} - range.low;
  const auto share = [&](float value) {
    return span > 0 ? static_cast<float>((double{value} - range.low) / span) : 0.5F;
  };
  const auto color_of = [&](const Vec3<float>& t) {
    return opaque(watched.components == 1 ? ramp(t.x)
                                          : Vec3<float>{t.x, t.y, watched.components > 2 ? t.z : 0});
  };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const WatchedPixel pixel(watched, x, y);
      const std::uint32_t stripes = (x + y) / 4 % 2 == 0 ? 0xff202020 : 0xff303030;
      const Vec3<float> t{share(pixel.values[0]), share(pixel.values[1]), share(pixel.values[2])};
      image.row(y)[x] = !pixel.assigned ? stripes : pixel.finite ? color_of(t) : magenta_word;
    }
  }

  fill_rectangle(image, {0, height, width, image.height()}, 0xff000000);
  for (int x = 0; x < width; ++x) {
    const float t = (static_cast<float>(x) + 0.5F) / static_cast<float>(width);
    fill_rectangle(image, {x, height + 2 * scale, x + 1, height + 10 * scale}, color_of({t, t, t}));
  }
  const int top = height + 12 * scale;
  draw_label(image, fmt::format("{:.4g}", range.low), 0, top, scale);
  if (width >= 240) draw_label(image, watched.name, 1, top, scale);
  draw_label(image, fmt::format("{:.4g}", range.high), 2, top, scale);
  return image;
}

}  // namespace assay::debug
