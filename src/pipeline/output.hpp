// Shaded fragments into the target: read, blend and store in the target's own format, block by block.
#pragma once

#include "image/codec.hpp"
#include "pipeline/blend.hpp"
#include "pipeline/block.hpp"
#include "pipeline/draw_job.hpp"
#include "pipeline/nvidia/output_unit.hpp"

namespace assay {

template <Format format, Exact F>
struct Output {
  using Texels = Codec<format, F>;
  using Texel = typename Texels::Texel;
  using Layout = BlockLayout<F>;

  ASSAY_INLINE static Texel replaced(const Vec4<F>& color, Profile profile) {
    return profile == Profile::nvidia ? nvidia::OutputUnit<format, F>::store(color) : Texels::encode(color);
  }

  ASSAY_INLINE static Texel blended(const Blend& state, Vec4<F> source, const Texel& stored,
                                    Profile profile) {
    if (profile == Profile::nvidia) return nvidia::OutputUnit<format, F>::blend(state, source, stored);
    if (!is_float(format)) source = saturate(source);
    Vec4<F> target;
    Texels::decode(stored, 4, target);
    return Texels::encode(blend(state, source, target));
  }

  /// Blocks may overlap, and take effect in order.
  template <bool blends>
  static void write(const DrawJob& job, BlockShape shape, std::span<const Block> blocks,
                    const Fragment<F>* fragment) {
    std::uint32_t* const origin = job.target.row(0);
    const std::ptrdiff_t stride = job.target.stride();
    const std::ptrdiff_t plane_stride = job.target.plane_stride();
    const Blend state = job.draw.blend;
    const Profile profile = job.profile;
    for (const Block& block : blocks) {
      std::uint32_t* const corner = origin + block.y * stride + block.x;
      for (int element = 0; element < Layout::elements; ++element, ++fragment) {
        const Mask<F> live = fragment->live;
        if (!any(live)) continue;
        const bool reads = blends || !all(live);
        Texel stored{};
        ASSAY_UNROLL
        for (int plane = 0; plane < Texels::words; ++plane) {
          if (reads) stored[plane] = Layout::load(corner + plane * plane_stride, stride, shape, element);
        }
        const Texel texel =
            blends ? blended(state, fragment->color, stored, profile) : replaced(fragment->color, profile);
        ASSAY_UNROLL
        for (int plane = 0; plane < Texels::words; ++plane) {
          const Word<F> word = reads ? select(live, texel[plane], stored[plane]) : texel[plane];
          Layout::store(word, corner + plane * plane_stride, stride, shape, element);
        }
      }
    }
  }
};

template <Exact F>
using WriteFragments = void (*)(const DrawJob&, BlockShape, std::span<const Block>, const Fragment<F>*);

template <Exact F>
WriteFragments<F> fragment_writer(Format target, const Blend& state) {
  return with_format(target, [&]<Format format>() -> WriteFragments<F> {
    return state.replaces() ? Output<format, F>::template write<false>
                            : Output<format, F>::template write<true>;
  });
}

}  // namespace assay
