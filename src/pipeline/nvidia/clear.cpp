#include "pipeline/nvidia/clear.hpp"

#include "pipeline/nvidia/output_unit.hpp"

namespace assay::nvidia {

void store_clear_color(Image& image, const Color& color) {
  with_format(image.format(), [&]<Format format>() {
    int plane = 0;
    for (const std::uint32_t word :
         OutputUnit<format, float>::store({color[0], color[1], color[2], color[3]})) {
      *image.row(0, plane++) = word;
    }
  });
}

}  // namespace assay::nvidia
