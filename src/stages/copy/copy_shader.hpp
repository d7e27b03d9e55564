// One image drawn into another.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct CopyShader {
  static constexpr std::string_view name = "copy";

  struct alignas(16) Uniforms {
    Vec2<float> inverse_size;  // of the target; the twin's way to in.uv
    /// Zero skips the arithmetic, in which a GPU may flush a denormal.
    std::int32_t adjusts;
    alignas(16) Vec4<float> subtract;
    Vec4<float> tint;
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    const Vec4<F> color = named("color", texture(in.textures[0], in.uv));
    if (u.adjusts == 0) return color;
    return (color - splat<F>(u.subtract)) * splat<F>(u.tint);
  }
};

}  // namespace assay
