// Shaded fragments into the target: read, blend and store in the target's own format, block by block.
#pragma once

#include "base/prefetch.hpp"
#include "image/codec.hpp"
#include "pipeline/blend.hpp"
#include "pipeline/block.hpp"
#include "pipeline/draw_job.hpp"
#include "pipeline/nvidia/output_unit.hpp"

namespace assay {

template <Format format, Exact F>
struct Output {
  using Texels = Codec<format, F>;
  using Texel = Texels::Texel;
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

  /// Blocks may overlap, and take effect in order. `named` is the draw's blend in named_blends, or past their
  /// end.
  template <Profile profile, std::size_t named>
  static void write(const DrawJob& job, BlockShape shape, std::span<const Block> blocks,
                    const Fragment<F>* fragments) {
    // Without a blend there is so little to do that it pays to have the shape as a constant.
    if constexpr (named == 0 && lanes<F> >= 8) {
      if (shape == BlockShape::row)
        return write_blocks<profile, named>(job, BlockShape::row, blocks, fragments);
      shape = BlockShape::square;
    }
    write_blocks<profile, named>(job, shape, blocks, fragments);
  }

 private:
  template <Profile profile, std::size_t named>
  ASSAY_INLINE static void write_blocks(const DrawJob& job, BlockShape shape, std::span<const Block> blocks,
                                        const Fragment<F>* fragment) {
    std::uint32_t* const origin = job.target.row(0);
    const std::ptrdiff_t stride = job.target.stride();
    const std::ptrdiff_t plane_stride = job.target.plane_stride();
    constexpr bool blends = named != 0;
    const Blend state =
        named < named_blends.size() ? named_blends[named % named_blends.size()] : job.draw.blend;
    for (const Block& block : blocks) {
      // The offset alone, since a block that covers nothing may lie below the image.
      const std::ptrdiff_t place = block.y * stride + block.x;
      for (int element = 0; element < Layout::elements; ++element, ++fragment) {
        const Mask<F> live = fragment->live;
        if (!any(live)) continue;
        std::uint32_t* const corner = origin + place;
        ASSAY_UNROLL
        for (int plane = 0; plane < Texels::words; ++plane) {
          if (shape == BlockShape::row && element == 0) prefetch_ahead(corner + plane * plane_stride);
        }
        const auto load = [&] ASSAY_INLINE_LAMBDA {
          Texel stored;
          ASSAY_UNROLL
          for (int plane = 0; plane < Texels::words; ++plane)
            stored[plane] = Layout::load(corner + plane * plane_stride, stride, shape, element);
          return stored;
        };
        Texel texel =
            blends ? blended(state, fragment->color, load(), profile) : replaced(fragment->color, profile);
        if (shape == BlockShape::square || !all(live)) {
          const Texel stored = load();
          ASSAY_UNROLL
          for (int plane = 0; plane < Texels::words; ++plane)
            texel[plane] = select(live, texel[plane], stored[plane]);
        }
        ASSAY_UNROLL
        for (int plane = 0; plane < Texels::words; ++plane)
          Layout::store(texel[plane], corner + plane * plane_stride, stride, shape, element);
      }
    }
  }
};

template <Exact F>
using WriteFragments = void (*)(const DrawJob&, BlockShape, std::span<const Block>, const Fragment<F>*);

/// The commonest blends are compiled with their factors as constants, where the vectors are wide enough to
/// care.
template <Exact F>
WriteFragments<F> fragment_writer(Format target, const Blend& state, Profile profile) {
  return with_format(target, [&]<Format format>() {
    const auto choose = [&]<Profile chosen>() -> WriteFragments<F> {
      using Writer = Output<format, F>;
      if (state.replaces()) return Writer::template write<chosen, 0>;
      if constexpr (lanes<F> >= 8 && (chosen == Profile::ideal || format == Format::rgba8)) {
        if (state == named_blends[1]) return Writer::template write<chosen, 1>;
        if (state == named_blends[2]) return Writer::template write<chosen, 2>;
        if (state == named_blends[3]) return Writer::template write<chosen, 3>;
      }
      return Writer::template write<chosen, named_blends.size()>;
    };
    return profile == Profile::nvidia ? choose.template operator()<Profile::nvidia>()
                                      : choose.template operator()<Profile::ideal>();
  });
}

}  // namespace assay
