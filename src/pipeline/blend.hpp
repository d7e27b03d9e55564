// The blend equation, over any number type. Clamping and storing are output.hpp's.
#pragma once

#include "frame/state.hpp"
#include "number/builtins.hpp"

namespace assay {

/// `value` times a blend factor, for N channels from `first`.
template <int first, int N, Number F>
ASSAY_INLINE std::array<F, N> blend_term(const Vec4<F>& value, BlendFactor factor, const Vec4<F>& source,
                                         const Vec4<F>& target) {
  const auto times = [&](const auto& factor_of) ASSAY_INLINE_LAMBDA {
    std::array<F, N> term;
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) term[i] = value[first + i] * factor_of(first + i);
    return term;
  };
  using enum BlendFactor;
  switch (factor) {
    case zero: return times([](int) ASSAY_INLINE_LAMBDA { return 0.0F; });
    case source_color: return times([&](int c) ASSAY_INLINE_LAMBDA { return source[c]; });
    case one_minus_source_color: return times([&](int c) ASSAY_INLINE_LAMBDA { return 1.0F - source[c]; });
    case source_alpha: return times([&](int) ASSAY_INLINE_LAMBDA { return source.w; });
    case one_minus_source_alpha: return times([&](int) ASSAY_INLINE_LAMBDA { return 1.0F - source.w; });
    case target_color: return times([&](int c) ASSAY_INLINE_LAMBDA { return target[c]; });
    case one_minus_target_color: return times([&](int c) ASSAY_INLINE_LAMBDA { return 1.0F - target[c]; });
    case target_alpha: return times([&](int) ASSAY_INLINE_LAMBDA { return target.w; });
    case one_minus_target_alpha: return times([&](int) ASSAY_INLINE_LAMBDA { return 1.0F - target.w; });
    default: return times([](int) ASSAY_INLINE_LAMBDA { return 1.0F; });
  }
}

template <int first, int N, Number F>
ASSAY_INLINE void blend_channels(BlendEquation equation, const Vec4<F>& source, const Vec4<F>& target,
                                 Vec4<F>& result) {
  const auto set = [&](const auto& value_of) ASSAY_INLINE_LAMBDA {
    ASSAY_UNROLL
    for (int i = 0; i < N; ++i) result[first + i] = value_of(i);
  };
  using Operation = BlendOperation;
  if (equation.operation == Operation::min)
    return set([&](int i) ASSAY_INLINE_LAMBDA { return min(source[first + i], target[first + i]); });
  if (equation.operation == Operation::max)
    return set([&](int i) ASSAY_INLINE_LAMBDA { return max(source[first + i], target[first + i]); });
  const std::array<F, N> s = blend_term<first, N>(source, equation.source, source, target);
  const std::array<F, N> t = blend_term<first, N>(target, equation.target, source, target);
  if (equation.operation == Operation::add)
    return set([&](int i) ASSAY_INLINE_LAMBDA { return s[i] + t[i]; });
  if (equation.operation == Operation::subtract)
    return set([&](int i) ASSAY_INLINE_LAMBDA { return s[i] - t[i]; });
  set([&](int i) ASSAY_INLINE_LAMBDA { return t[i] - s[i]; });
}

template <Number F>
ASSAY_INLINE Vec4<F> blend(const Blend& state, const Vec4<F>& source, const Vec4<F>& target) {
  Vec4<F> result;
  blend_channels<0, 3>(state.color, source, target, result);
  blend_channels<3, 1>(state.alpha, source, target, result);
  return result;
}

}  // namespace assay
