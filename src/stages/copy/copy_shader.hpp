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
    /// Turns the image upside down, for shaders that count from the bottom.
    std::int32_t flips;
    alignas(16) Vec4<float> subtract;
    Vec4<float> tint;
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in) {
    const Vec2<F> uv{in.uv.x, u.flips != 0 ? 1.0F - in.uv.y : in.uv.y};
    const Vec4<F> color = named("color", texture(in.textures[0], uv));
    if (u.adjusts == 0) return color;
    return (color - splat<F>(u.subtract)) * splat<F>(u.tint);
  }
};

}  // namespace assay
