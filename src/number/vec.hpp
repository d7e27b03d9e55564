// GLSL's vectors over any number type. Of floats, they have the size of their GLSL namesakes.
#pragma once

#include <concepts>
#include <functional>

#include "number/scalar.hpp"

namespace assay {

template <class F, int N>
struct Vec;
template <class F>
using Vec2 = Vec<F, 2>;
template <class F>
using Vec3 = Vec<F, 3>;
template <class F>
using Vec4 = Vec<F, 4>;

/// The vector whose component i is component(i).
template <class F, int N>
ASSAY_INLINE Vec<F, N> make_vec(const auto& component) {
  Vec<F, N> result;
  ASSAY_UNROLL
  for (int i = 0; i < N; ++i) result[i] = component(i);
  return result;
}

/// Either side of a vector operator: a vector, or one scalar for every component.
template <class F, int N>
struct Operand {
  Vec<F, N> value;

  ASSAY_INLINE Operand(const Vec<F, N>& vector, Site<F> /*caller*/ = {}) : value(vector) {}
  template <class Scalar>
    requires std::same_as<Scalar, F> || std::same_as<Scalar, float>
  ASSAY_INLINE Operand(const Scalar& scalar, Site<F> /*caller*/ = {}) {
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) value[i] = scalar;
  }
};

// Friends, not templates, so that scalars convert. A macro, so that Vec stays a plain aggregate.
#define ASSAY_VECTOR_OPERATOR(N, op)                                                    \
  ASSAY_INLINE friend Vec operator op(const Operand<F, N>& a, const Operand<F, N>& b) { \
    Vec result;                                                                         \
    ASSAY_UNROLL                                                                        \
    for (int i = 0; i < (N); ++i) result[i] = a.value[i] op b.value[i];                 \
    return result;                                                                      \
  }
#define ASSAY_VECTOR_MEMBERS(N, component)                                         \
  ASSAY_INLINE F& operator[](int i) { return component; }                          \
  ASSAY_INLINE const F& operator[](int i) const { return component; }              \
  ASSAY_VECTOR_OPERATOR(N, +)                                                      \
  ASSAY_VECTOR_OPERATOR(N, -)                                                      \
  ASSAY_VECTOR_OPERATOR(N, *)                                                      \
  ASSAY_VECTOR_OPERATOR(N, /)                                                      \
  ASSAY_INLINE friend Vec operator-(const Operand<F, N>& a) {                      \
    return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return -a.value[i]; }); \
  }

template <class F>
struct Vec<F, 2> {
  F x, y;
  ASSAY_VECTOR_MEMBERS(2, i == 0 ? x : y)
};

template <class F>
struct Vec<F, 3> {
  F x, y, z;
  ASSAY_VECTOR_MEMBERS(3, i == 0 ? x : i == 1 ? y : z)
  [[nodiscard]] ASSAY_INLINE Vec2<F> xy() const { return {x, y}; }
  [[nodiscard]] ASSAY_INLINE Vec2<F> xz() const { return {x, z}; }
};

template <class F>
struct Vec<F, 4> {
  F x, y, z, w;
  ASSAY_VECTOR_MEMBERS(4, i == 0 ? x : i == 1 ? y : i == 2 ? z : w)
  [[nodiscard]] ASSAY_INLINE Vec2<F> xy() const { return {x, y}; }
  [[nodiscard]] ASSAY_INLINE Vec2<F> zw() const { return {z, w}; }
  [[nodiscard]] ASSAY_INLINE Vec3<F> xyz() const { return {x, y, z}; }
};

#undef ASSAY_VECTOR_MEMBERS
#undef ASSAY_VECTOR_OPERATOR

template <class F>
ASSAY_INLINE Vec4<F> vec4(const Vec3<F>& xyz, const Like<F>& w) {
  return {xyz.x, xyz.y, xyz.z, w};
}

/// A vector of uniforms, in every lane of F.
template <class F, int N>
ASSAY_INLINE Vec<F, N> splat(const Vec<float, N>& uniform) {
  return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return F(uniform[i]); });
}

}  // namespace assay
