#include "number/native.hpp"
// The codec's operations on Native must be declared first.
#include "image/codec.hpp"
#include "scene/patterns/row_store.hpp"

namespace assay {
namespace {

void store_row(const Color* colors, Image& image, int y) {
  using Access = LaneAccess<Native>;
  with_format(image.format(), [&]<Format format>() {
    for (int x = 0; x < image.width(); x += lanes<Native>) {
      const auto texel =
          Codec<format, Native>::encode(make_vec<Native, 4>([&](int channel) ASSAY_INLINE_LAMBDA {
            return Access::gather(&colors[x][channel], Access::lane_index() << 2);
          }));
      for (int plane = 0; plane < std::ssize(texel); ++plane)
        Access::store(texel[plane], image.row(y, plane) + x);
    }
  });
}

}  // namespace

extern "C" const RowStore* ASSAY_KERNEL_ENTRY() {
  static constexpr RowStore kernels{store_row};
  return &kernels;
}

}  // namespace assay
