// Flattens meshes onto the ground, as a mask: what presses the snow, or what shades it.
#pragma once

#include "stages/common/geometry.hpp"

namespace assay {

struct CaptureShader {
  static constexpr std::string_view name = "capture";

  /// Each is a row that acts on a world position.
  struct Uniforms {
    Vec4<float> clip_x;
    Vec4<float> clip_y;
    Vec4<float> gap;  // 0 or less where the mask is full, 1 or more where it is empty
  };

  template <class F>
  struct Varyings {
    F gap;
    void each(auto visit) { visit("gap", gap, Interpolation::perspective); }
  };

  /// The attributes are MeshShader's. Depth is constant, so that nothing under the ground is clipped.
  template <class F>
  static Vec4<F> vertex(const Uniforms& u, const VertexInput<F>& in, Varyings<F>& out) {
    const Vec3<F> world = named("world", place(in.attributes + 4, in.attributes[0].xyz()));
    out.gap = affine(splat<F>(u.gap), world);
    return {affine(splat<F>(u.clip_x), world), affine(splat<F>(u.clip_y), world), 0.5F, 1.0F};
  }

  template <class F>
  static Vec4<F> fragment(const Uniforms& /*u*/, const FragmentInput<F>& /*in*/, const Varyings<F>& v) {
    return {named("mask", 1.0F - saturate(v.gap)), 0.0F, 0.0F, 1.0F};
  }
};

}  // namespace assay
