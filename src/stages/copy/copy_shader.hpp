// One image drawn into another.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

struct CopyShader {
  static constexpr std::string_view name = "copy";

  struct Uniforms {
    Vec2<float> inverse_size;  // of the target; the twin's way to in.uv
  };

  template <class F>
  static Vec4<F> fragment(const Uniforms& /*uniforms*/, const FragmentInput<F>& in) {
    return texture(in.textures[0], in.uv);
  }
};

}  // namespace assay
