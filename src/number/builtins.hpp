// GLSL's built-ins that are formulas over the primitives. The C++ stages and users' shaders share them,
// so the order of operations here is part of the numerical contract.
#pragma once

#include "number/vec.hpp"

namespace assay {

template <Number F>
ASSAY_INLINE F clamp(const F& x, const Like<F>& low, const Like<F>& high, Site<F> /*caller*/ = {}) {
  return min(max(x, low), high);
}

template <Number F>
ASSAY_INLINE F mix(const Like<F>& a, const Like<F>& b, const F& t, Site<F> /*caller*/ = {}) {
  return a * (1.0F - t) + b * t;
}

template <Number F>
ASSAY_INLINE F step(const Like<F>& edge, const F& x, Site<F> /*caller*/ = {}) {
  return select(x < edge, F(0.0F), F(1.0F));
}

template <Number F>
ASSAY_INLINE F smoothstep(const Like<F>& from, const Like<F>& to, const F& x, Site<F> /*caller*/ = {}) {
  const F t = saturate((x - from) / (to - from));
  return t * t * (3.0F - 2.0F * t);
}

template <Number F>
ASSAY_INLINE F sign(const F& x, Site<F> /*caller*/ = {}) {
  return select(x > 0.0F, F(1.0F), select(x < 0.0F, F(-1.0F), F(0.0F)));
}

template <Number F>
ASSAY_INLINE F fract(const F& x, Site<F> /*caller*/ = {}) {
  return x - floor(x);
}

/// GLSL's, with the sign of y.
template <Number F>
ASSAY_INLINE F mod(const F& x, const Like<F>& y, Site<F> /*caller*/ = {}) {
  return x - y * floor(x / y);
}

/// HLSL's, with the sign of x.
template <Number F>
ASSAY_INLINE F fmod(const F& x, const Like<F>& y, Site<F> /*caller*/ = {}) {
  return x - y * trunc(x / y);
}

/// Worst error 1.48 ULP, for every positive x.
template <Number F>
ASSAY_INLINE F inversesqrt(const F& x, Site<F> /*caller*/ = {}) {
  return 1.0F / sqrt(x);
}

template <Number F, int N>
ASSAY_INLINE F dot(const Vec<F, N>& a, const Vec<F, N>& b, Site<F> /*caller*/ = {}) {
  F sum = a[0] * b[0];
  ASSAY_UNROLL
  for (int i = 1; i < N; ++i) sum = sum + a[i] * b[i];
  return sum;
}

template <Number F, int N>
ASSAY_INLINE F length(const Vec<F, N>& v, Site<F> /*caller*/ = {}) {
  return sqrt(dot(v, v));
}

template <Number F, int N>
ASSAY_INLINE F distance(const Vec<F, N>& a, const Vec<F, N>& b, Site<F> /*caller*/ = {}) {
  return length(a - b);
}

template <Number F, int N>
ASSAY_INLINE Vec<F, N> normalize(const Vec<F, N>& v, Site<F> /*caller*/ = {}) {
  return v * inversesqrt(dot(v, v));
}

template <Number F>
ASSAY_INLINE Vec3<F> cross(const Vec3<F>& a, const Vec3<F>& b, Site<F> /*caller*/ = {}) {
  return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

template <Number F, int N>
ASSAY_INLINE Vec<F, N> reflect(const Vec<F, N>& incident, const Vec<F, N>& normal, Site<F> /*caller*/ = {}) {
  return incident - normal * (2.0F * dot(normal, incident));
}

template <Number F, int N>
ASSAY_INLINE Vec<F, N> mix(const Vec<F, N>& a, const Vec<F, N>& b, const Like<F>& t,
                           Site<F> /*caller*/ = {}) {
  return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return mix(a[i], b[i], t); });
}

template <Number F, int N>
ASSAY_INLINE Vec<F, N> saturate(const Vec<F, N>& v, Site<F> /*caller*/ = {}) {
  return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return saturate(v[i]); });
}

template <Number F, int N>
ASSAY_INLINE Vec<F, N> select(const Mask<F>& mask, const Vec<F, N>& yes, const Vec<F, N>& no,
                              Site<F> /*caller*/ = {}) {
  return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return select(mask, yes[i], no[i]); });
}

}  // namespace assay
