// Transforms as rows, summed in a stated order: GLSL leaves the order of `dot` and `mat4 * vec4` open,
// and one bit of a position can move a vertex to another sub-pixel.
#pragma once

#include "pipeline/stage_shader.hpp"

namespace assay {

/// World space to clip space.
struct Projection {
  Vec4<float> rows[4];
};

template <class F>
ASSAY_INLINE F affine(const Vec4<F>& row, const Vec3<F>& p) {
  return row.x * p.x + row.y * p.y + row.z * p.z + row.w;
}

template <class F>
ASSAY_INLINE Vec3<F> place(const Vec4<F>* rows, const Vec3<F>& p) {
  return make_vec<F, 3>([&](int i) { return affine(rows[i], p); });
}

template <class F>
ASSAY_INLINE Vec4<F> project(const Projection& projection, const Vec3<F>& world) {
  return make_vec<F, 4>([&](int i) { return affine(splat<F>(projection.rows[i]), world); });
}

}  // namespace assay
