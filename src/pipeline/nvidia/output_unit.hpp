// NVIDIA's output unit: rounding a colour into a target, and blending.
#pragma once

#include "image/codec.hpp"
#include "pipeline/blend.hpp"
#include "pipeline/nvidia/texture_unit.hpp"

namespace assay::nvidia {

/// Truncates to `kept_bits` fraction bits, then rounds to a code with ties down.
template <Exact F>
ASSAY_INLINE F to_unorm(F value, int bits, int kept_bits) {
  const auto steps = static_cast<float>(1 << kept_bits);
  const float codes_a_step = static_cast<float>((1 << bits) - 1) / steps;
  const F truncated = floor(saturate(value) * steps);
  if (bits + kept_bits <= 24) return ceil(fma(truncated, F(codes_a_step), F(-0.5F)));
  return 0.0F - floor_of_product(truncated, -codes_a_step, 0.5F);
}

/// Toward zero, but to the odd neighbour if that loses anything.
template <Exact F>
ASSAY_INLINE F round_to_odd(F x) {
  return select(x == trunc(x), x, fma(floor(x * 0.5F), F(2.0F), F(1.0F)));
}

/// a·b + c·d for halves. The products are aligned to the larger sum of exponents, and keep 15 bits.
template <Exact F>
ASSAY_INLINE F sum_of_half_products(F a, F b, F c, F d) {
  const F largest = larger(binade(a) * binade(b), binade(c) * binade(d));
  const F step = smaller(larger(largest, F(0x1p-48F)), F(0x1p30F)) * 0x1p-13F;
  const F inverse_step = inverse_of_power(step);
  const F sum = (round_to_odd(a * b * inverse_step) + round_to_odd(c * d * inverse_step)) * step;
  return to_half_precision<Rounding::nearest_even>(sum);
}

template <int first, int N, Exact F>
ASSAY_INLINE void blend_half_channels(BlendEquation equation, const Vec4<F>& source, const Vec4<F>& target,
                                      Vec4<F>& result) {
  using enum BlendOperation;
  if (equation.operation == min || equation.operation == max) {
    return blend_channels<first, N>(equation, source, target, result);
  }
  const auto factors = [&](BlendFactor factor, bool negated) ASSAY_INLINE_LAMBDA {
    const F sign = negated ? -1.0F : 1.0F;
    return blend_term<first, N, F>({sign, sign, sign, sign}, factor, source, target);
  };
  const std::array<F, N> of_source = factors(equation.source, equation.operation == reverse_subtract);
  const std::array<F, N> of_target = factors(equation.target, equation.operation == subtract);
  for (int i = 0; i < N; ++i) {
    result[first + i] =
        sum_of_half_products(source[first + i], to_half_precision<Rounding::nearest_even>(of_source[i]),
                             target[first + i], to_half_precision<Rounding::nearest_even>(of_target[i]));
  }
}

/// The blender for small floats and sRGB, which works in halves. Inputs are rounded toward zero.
template <Exact F>
[[gnu::noinline]] Vec4<F> blend_halves(const Blend& state, Vec4<F> source, Vec4<F> target) {
  for (int c = 0; c < 4; ++c) source[c] = from_half(to_half(source[c]));
  target.w = to_half_precision<Rounding::toward_zero>(target.w);  // sRGB's alpha alone is no half yet
  Vec4<F> result;
  blend_half_channels<0, 3>(state.color, source, target, result);
  blend_half_channels<3, 1>(state.alpha, source, target, result);
  return result;
}

template <Format format, Exact F>
struct OutputUnit {
  using Texels = Codec<format, F>;
  using Texel = Texels::Texel;

  ASSAY_INLINE static Texel store(const Vec4<F>& color) {
    if constexpr (is_float(format)) {
      return Texels::encode(color);
    } else if constexpr (format == Format::rgba8_srgb) {
      return Texels::pack(
          [&](int c) ASSAY_INLINE_LAMBDA { return c < 3 ? srgb_code(color[c]) : srgb_alpha_code(color.w); });
    } else {
      return pack_unorm([&](int c) ASSAY_INLINE_LAMBDA { return to_unorm(color[c], bits, bits + 4); });
    }
  }

  ASSAY_INLINE static Texel blend(const Blend& state, const Vec4<F>& source, const Texel& stored) {
    const Vec4<F> target = load(stored);
    if constexpr (format == Format::rgba8_srgb) {
      return store(blend_halves(state, load(store(source)), target));
    } else if constexpr (is_float(format)) {
      return store(bits == 32 ? assay::blend(state, source, target) : blend_halves(state, source, target));
    } else {
      // The source is first rounded as if it were stored. The blend is exact, and then rounded to nearest.
      const Vec4<F> rounded = make_vec<F, 4>([&](int c) ASSAY_INLINE_LAMBDA {
        return to_unorm(source[c], bits, bits + 4) * (1.0F / largest_code);
      });
      const Vec4<F> result = assay::blend(state, rounded, target);
      return pack_unorm([&](int c) ASSAY_INLINE_LAMBDA { return saturate(result[c]) * largest_code; });
    }
  }

 private:
  static constexpr int bits = Texels::info.bits[0];
  static constexpr auto largest_code = static_cast<float>(Texels::largest_code(0));

  ASSAY_INLINE static Vec4<F> load(const Texel& texel) {
    Vec4<F> color;
    TextureUnit<format, F>::fetch(texel, 4, color);
    return color;
  }

  /// Every channel is worked out with red's bits. A 2-bit alpha is then taken from the top 4 of those.
  ASSAY_INLINE static Texel pack_unorm(const auto& code_of) {
    return Texels::pack([&](int c) ASSAY_INLINE_LAMBDA {
      const Word<F> code = round_to_int(code_of(c));
      return Texels::info.bits[c] == 2 ? round_to_int(from_int(code >> 6) * 0.2F) : code;
    });
  }

  ASSAY_INLINE static Word<F> srgb_code(F value) {
    return gather(srgb_codes.data(), round_to_int(floor(saturate(value) * static_cast<float>(srgb_steps))));
  }

  ASSAY_INLINE static Word<F> srgb_alpha_code(F alpha) {
    const F half = select(alpha < 0.5F, to_half_precision<Rounding::toward_zero>(alpha),
                          to_half_precision<Rounding::nearest_away>(saturate(alpha)));
    return round_to_int(to_unorm(half, 8, 16));
  }
};

}  // namespace assay::nvidia
