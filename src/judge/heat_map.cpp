#include "judge/heat_map.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "judge/image_pair.hpp"
#include "number/scalar.hpp"

namespace assay {
namespace {

std::uint32_t opaque_word(float red, float green, float blue) {
  const auto code = [](float value) { return static_cast<std::uint32_t>(saturate(value) * 255); };
  return code(red) | code(green) << 8 | code(blue) << 16 | 0xff000000;
}

std::uint32_t dim_grey(const Color& color) {
  const float grey = 0.06F + 0.24F * saturate(0.25F * color[0] + 0.625F * color[1] + 0.125F * color[2]);
  return opaque_word(grey, grey, grey);
}

}  // namespace

std::uint32_t heat_color(float heat) {
  return opaque_word(0.6F + 1.2F * heat, 1.4F * heat - 0.3F, 2.2F * heat - 1.55F);
}

Image draw_heat_map(const ImagePair& pair, const PixelMarks& marks, double largest_error,
                    const Image* flip_errors, int threads) {
  constexpr float faintest_flip = 0.01F;
  constexpr std::uint32_t tolerated_color = 0xffc8782c;
  const int width = pair.size().width;
  Image map(pair.size(), Format::rgba8);
  parallel_for(map.height(), threads, [&](int y, int) {
    std::vector<Color> reference(width);
    std::vector<Color> candidate(width);
    pair.read(Side::reference, 0, y, width, reference.data());
    if (!marks.row_is_equal(y)) pair.read(Side::candidate, 0, y, width, candidate.data());
    const auto color_at = [&](int x) -> std::uint32_t {
      if (!pair.selection().includes(x, y)) return (x + y) % 8 < 4 ? 0xff100808 : 0xff301c1c;
      const Mark mark = marks.at(x, y);
      const double error = is_failing(mark) ? color_difference(reference[x], candidate[x]) : 0;
      if (std::isinf(error)) return unmeasurable_color;
      const float flip = flip_errors != nullptr ? from_bits(flip_errors->row(y)[x]) : 0;
      if (flip >= faintest_flip) return heat_color(flip);
      if (mark == Mark::equal) return dim_grey(reference[x]);
      if (mark == Mark::tolerated) return tolerated_color;
      return heat_color(flip_errors != nullptr ? flip : static_cast<float>(std::sqrt(error / largest_error)));
    };
    for (int x = 0; x < width; ++x) map.row(y)[x] = color_at(x);
  });
  return map;
}

}  // namespace assay
