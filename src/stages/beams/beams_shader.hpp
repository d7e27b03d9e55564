// Round line segments, one instance each, whose width lies in the XZ plane.
#pragma once

#include "stages/common/geometry.hpp"
#include "stages/common/noise.hpp"

namespace assay {

// NOLINTNEXTLINE(performance-enum-size): it is an int in the uniform block
enum class BeamStyle : std::int32_t {
  standard,
  no_blur,
  glow,
  tubular,
  modern,
  animated_linear,
  animated_radial,
  smooth_glow,
  plasma,
};

struct alignas(16) BeamUniforms {
  Projection projection;
  /// What moves with time: x alone, in turns, for the animated styles; two points of the noise for plasma.
  Vec4<float> phase;
  BeamStyle style;
  float inverse_blur_width;  // 1 / (1 - blur threshold)
  std::int32_t premultiplies;
};

/// Most beams look the same all along, and draw faster without the varyings of those that do not.
template <bool Lengthwise>
struct BeamsShader {
  static constexpr std::string_view name = Lengthwise ? "beams:lengthwise" : "beams";
  using Uniforms = BeamUniforms;

  template <class F>
  struct Varyings {
    F rho;  // 0 on the centre line, 1 on the outline
    Vec4<F> color;
    F across;  // rho in the body, with a sign for the side
    F along;   // world units from the segment's start; for plasma, radii along the whole beam
    F faded;   // the share of alpha that a beam with no target has lost
    void each(auto visit) {
      visit("rho", rho, Interpolation::perspective);
      visit("color", color, Interpolation::flat);
      if constexpr (Lengthwise) {
        visit("across", across, Interpolation::perspective);
        visit("along", along, Interpolation::perspective);
        visit("faded", faded, Interpolation::perspective);
      }
    }
  };

  template <class F>
  static Vec4<F> vertex(const Uniforms& u, const VertexInput<F>& in, Varyings<F>& out) {
    const Vec4<F>& corner = in.attributes[0];   // along and across in radii, which end, rho
    const Vec4<F>& heading = in.attributes[3];  // a unit vector in XZ, then `along` at each end
    const Mask<F> at_end = corner.z > 0.5F;
    const Vec4<F> joint = select(at_end, in.attributes[2], in.attributes[1]);  // position and radius

    const Vec2<F> local = corner.xy() * joint.w;
    const Vec3<F> world{joint.x + (local.x * heading.x - local.y * heading.y), joint.y,
                        joint.z + (local.x * heading.y + local.y * heading.x)};
    out.rho = corner.w;
    out.color = in.attributes[4];
    if constexpr (Lengthwise) {
      const Vec4<F>& fading = in.attributes[5];  // `faded` at each end, then `along` for each world unit
      out.across = corner.y;
      out.along = select(at_end, heading.w, heading.z) + local.x * fading.z;
      out.faded = select(at_end, fading.y, fading.x);
    }
    return project(u.projection, named("world", world));
  }

  /// 0.5 + 0.5 sin(2π turns). GPUs promise a sine only between -π and π.
  template <class F>
  static F pulse(const F& turns) {
    return 0.5F + 0.5F * sin((fract(turns + 0.5F) - 0.5F) * 6.2831853F);
  }

  template <class F>
  ASSAY_INLINE static Vec3<F> whiten(const Vec3<F>& color, const F& heat) {
    return color + (max(max(color.x, color.y), color.z) - color) * heat;
  }

  template <class F>
  ASSAY_INLINE static F filament(const F& across, const F& center) {
    const F near = saturate(1.0F - abs(across - center) * 3.0F);
    return near * near * near;
  }

  /// Three bright threads that wander across the beam.
  template <class F>
  static F filaments(const Uniforms& u, const Varyings<F>& v) {
    const Vec2<F> slow = value_noise(Vec2<F>{v.along * 0.3F - u.phase.x, u.phase.y}) * 0.5F;
    const Vec2<F> fast = value_noise(Vec2<F>{v.along * 0.9F - u.phase.z, u.phase.w}) * 0.2F;
    return filament(v.across, slow.x + fast.x) + filament(v.across, slow.y + fast.y) +
           filament(v.across, fast.x - fast.y - (slow.x + slow.y) * 0.5F);
  }

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& /*in*/, const Varyings<F>& v) {
    const F rho = saturate(v.rho);
    const F inward = 1.0F - rho;
    Vec3<F> color = v.color.xyz();
    F alpha = saturate(inward * u.inverse_blur_width);
    switch (u.style) {
      case BeamStyle::standard: break;
      case BeamStyle::no_blur: alpha = 1.0F; break;
      case BeamStyle::glow: alpha = inward; break;
      case BeamStyle::tubular: alpha = rho * alpha; break;
      case BeamStyle::modern: alpha = select(rho < 0.25F, F(1.0F), (rho - 0.25F) * 1.3333334F); break;
      case BeamStyle::animated_linear:
        if constexpr (Lengthwise) color = color * pulse(v.along * 4.0F + u.phase.x);
        break;
      case BeamStyle::animated_radial: color = color * pulse(u.phase.x - rho); break;
      case BeamStyle::smooth_glow: {
        const F core = named("core", ease(saturate(1.25F - rho * 4.0F)));
        const F halo = inward * inward;
        color = whiten(color, core * 0.85F);
        alpha = halo + (1.0F - halo) * core;
        break;
      }
      case BeamStyle::plasma:
        if constexpr (Lengthwise) {
          const F energy = named("energy", saturate(filaments(u, v) * (1.0F - rho * rho)));
          const F halo = inward * inward * 0.6F;
          color = whiten(color, energy * energy * 0.85F);
          alpha = halo + (1.0F - halo) * energy;
        }
        break;
    }
    alpha = named("alpha", v.color.w * alpha);
    if constexpr (Lengthwise) alpha = alpha * (1.0F - v.faded);
    if (u.premultiplies != 0) color = color * alpha;
    return vec4(color, alpha);
  }
};

}  // namespace assay
