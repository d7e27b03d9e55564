// Instanced, textured and lit triangles.
#pragma once

#include "stages/common/geometry.hpp"
#include "stages/common/lighting.hpp"

namespace assay {

struct MeshShader {
  static constexpr std::string_view name = "mesh";

  struct alignas(16) Material {
    Vec3<float> rim;
    float softness;
    Vec2<float> tiling;
    float specular;
    float sharpness;  // a quarter of the shininess
    float glow;
    std::int32_t lit;
    std::int32_t textured;
    std::int32_t uses_view;  // has a highlight, a rim or softness
    std::int32_t premultiplies;
  };

  struct Uniforms {
    Projection projection;
    Material material;
    Lighting lighting;
  };

  template <class F>
  struct Varyings {
    Vec3<F> world;
    Vec3<F> normal;
    Vec2<F> uv;
    Vec3<F> color;
    F alpha;
    void each(auto visit) {
      visit("world", world, Interpolation::perspective);
      visit("normal", normal, Interpolation::perspective);
      visit("uv", uv, Interpolation::perspective);
      visit("color", color, Interpolation::perspective);
      visit("alpha", alpha, Interpolation::flat);
    }
  };

  /// A vertex has a position, normal, texture coordinate and colour. An instance has three rows that place
  /// it, three columns that turn its normals, and a colour.
  template <class F>
  static Vec4<F> vertex(const Uniforms& u, const VertexInput<F>& in, Varyings<F>& out) {
    const Vec4<F>& normal = in.attributes[1];
    const Vec4<F>* turn = in.attributes + 7;
    const Vec4<F>& tint = in.attributes[10];
    out.world = named("world", place(in.attributes + 4, in.attributes[0].xyz()));
    out.normal = turn[0].xyz() * normal.x + turn[1].xyz() * normal.y + turn[2].xyz() * normal.z;
    out.uv = in.attributes[2].xy() * splat<F>(u.material.tiling);
    out.color = in.attributes[3].xyz() * tint.xyz();
    out.alpha = tint.w;
    return project(u.projection, out.world);
  }

  /// Close to Blinn's cos^shininess, with no pow for GPUs to disagree on.
  template <class F>
  ASSAY_INLINE static F highlight(const Uniforms& u, const Vec3<F>& normal, const Vec3<F>& to_eye) {
    const Vec3<F> to_sun = splat<F>(u.lighting.to_sun);
    const F lobe = saturate(1.0F - (1.0F - dot(normal, unit(to_eye + to_sun))) * u.material.sharpness);
    const F squared = lobe * lobe;
    return squared * squared * saturate(dot(normal, to_sun) * 4.0F) * u.material.specular;
  }

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in, const Varyings<F>& v) {
    const Material& material = u.material;
    const Vec4<F> surface = [&] {
      if (material.textured == 0) return vec4(v.color, v.alpha);
      const Vec4<F> texel = texture(in.textures[0], v.uv);
      return vec4(v.color, v.alpha) * texel;
    }();
    Vec3<F> color = named("albedo", surface.xyz());
    F alpha = surface.w;

    const Vec3<F> normal = named("normal", unit(v.normal));
    F shine = 0.0F;
    if (material.uses_view != 0) {
      const Vec3<F> to_eye = unit(splat<F>(u.lighting.eye) - v.world);
      const F facing = named("facing", saturate(abs(dot(normal, to_eye))));
      const F edge = 1.0F - facing;
      const F squared = facing * facing;
      color = color + splat<F>(material.rim) * (edge * edge * edge);
      alpha = alpha * (1.0F - (1.0F - squared * squared) * material.softness);
      if (material.specular != 0) shine = named("highlight", highlight(u, normal, to_eye));
    }
    if (material.lit != 0) {
      const Vec3<F> light = light_at(u.lighting, v.world, normal, F(1.0F)) + F(material.glow);
      color = fogged(u.lighting, v.world, color * light + splat<F>(u.lighting.sun) * shine);
    }
    if (material.premultiplies != 0) color = color * alpha;
    return vec4(color, alpha);
  }
};

}  // namespace assay
