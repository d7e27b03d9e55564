// Runs a built-in stage's shaders on several vectors at once.
#pragma once

#include <memory>

#include "pipeline/stage_shader.hpp"
#include "pipeline/wide_texture.hpp"

namespace assay {

template <class S>
class WideProgram final : public Program<Lanes> {
 public:
  WideProgram(const Draw& draw, const Texture<Lanes>* textures)
      : textures_(textures, textures + draw.textures.size()) {
    read_uniforms(draw, uniforms_);
  }

  [[gnu::flatten]] void shade([[maybe_unused]] const VertexBatch<Lanes>& batch) override {
    if constexpr (HasVertexStage<S>) {
      const std::size_t locations = batch.location_count;
      attributes_.resize(locations);
      for (int first = 0; first < batch.elements(); first += wide_parts) {
        // Past the end, the last vector is shaded again.
        std::array<std::size_t, wide_parts> elements;
        for (int i = 0; i < wide_parts; ++i) elements[i] = std::min(first + i, batch.elements() - 1);
        for (std::size_t location = 0; location < locations; ++location) {
          attributes_[location] = make_vec<Wide, 4>([&](int c) ASSAY_INLINE_LAMBDA {
            return Wide::of([&](int i) ASSAY_INLINE_LAMBDA {
              return batch.attributes[elements[i] * locations + location][c];
            });
          });
        }
        const Vec4<Wide> position = shade_vertex<S, Wide>(
            uniforms_, {attributes_.data(), textures_.data()}, [&](int k, const Wide& value) {
              ASSAY_UNROLL
              for (int i = 0; i < wide_parts; ++i)
                batch.varyings[elements[i] * varying_count<S>() + k] = value.parts[i];
            });
        ASSAY_UNROLL
        for (int i = 0; i < wide_parts; ++i) store_part(position, i, batch.positions[elements[i]]);
      }
    }
  }

  [[gnu::flatten]] void shade(const FragmentBatch<Lanes>& batch) override {
    const Vec2<float> inverse_size = batch.inverse_size;
    const Lanes* varyings = batch.varyings;
    Fragment<Lanes>* const end = std::to_address(batch.fragments.end());
    for (Fragment<Lanes>* group = batch.fragments.data(); group < end; group += wide_parts) {
      const Vec2<Wide> coord = make_vec<Wide, 2>([&](int axis) ASSAY_INLINE_LAMBDA {
        return Wide::of([&](int i) ASSAY_INLINE_LAMBDA { return group[i].coord[axis]; });
      });
      const Vec4<Wide> color =
          shade_fragment<S, Wide>(uniforms_, coord, inverse_size, textures_.data(), varyings);
      varyings += wide_parts * varying_count<S>();
      ASSAY_UNROLL
      for (int i = 0; i < wide_parts; ++i) store_part(color, i, group[i].color);
    }
  }

 private:
  ASSAY_INLINE static void store_part(const Vec4<Wide>& vector, int i, Vec4<Lanes>& out) {
    ASSAY_UNROLL
    for (int c = 0; c < 4; ++c) out[c].raw.raw = vector[c].parts[i].raw.raw;
  }

  S::Uniforms uniforms_{};
  std::vector<Vec4<Wide>> attributes_;
  std::vector<Texture<Wide>> textures_;
};

}  // namespace assay
