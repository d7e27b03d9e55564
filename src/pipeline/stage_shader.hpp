// How a built-in stage writes its shader, and the Program that runs one.
//
//   struct ExampleShader {
//     static constexpr std::string_view name = "example";
//     struct Uniforms { ... };                    // std140, as in the GLSL twin
//
//     template <class F>
//     struct Varyings {
//       F rho;
//       Vec4<F> color;
//       void each(auto visit) {                   // every member, in order
//         visit("rho", rho, Interpolation::perspective);
//         visit("color", color, Interpolation::flat);
//       }
//     };
//     template <class F>
//     static Vec4<F> vertex(const Uniforms&, const VertexInput<F>&, Varyings<F>& out);
//
//     // A full-screen shader has only this, without the last parameter.
//     template <class F>
//     static Vec4<F> fragment(const Uniforms&, const FragmentInput<F>&, const Varyings<F>&);
//   };
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "base/fail.hpp"
#include "frame/draw.hpp"
#include "pipeline/program.hpp"

namespace assay {

/// texture.hpp has the one for exact types. Every specialisation has
///   void sample(const F& u, const F& v, int channels, Vec4<F>& out, int level = 0) const;
///   void texel(const F& x, const F& y, int channels, Vec4<F>& out, int level = 0) const;
/// which set at least the first `channels` of `out`. `texel` takes whole numbers, and wraps them.
template <class F>
class Texture;

/// The first N channels: F for one, else a vector.
template <int N, class F>
ASSAY_INLINE auto first_channels(const Vec4<F>& color) {
  if constexpr (N == 1) {
    return color.x;
  } else {
    return make_vec<F, N>([&](int i) ASSAY_INLINE_LAMBDA { return color[i]; });
  }
}

/// GLSL's textureLod(source, uv, 0).
template <int N = 4, class F>
ASSAY_INLINE auto texture(const Texture<F>& source, const Vec2<F>& uv, Site<F> /*caller*/ = {}) {
  Vec4<F> color;
  source.sample(uv.x, uv.y, N, color);
  return first_channels<N>(color);
}

template <class F>
struct VertexInput {
  const Vec4<F>* attributes;  // by location
  const Texture<F>* textures;
};

template <class F>
struct FragmentInput {
  Vec2<F> coord;  // gl_FragCoord.xy
  Vec2<F> uv;     // coord * (1 / size of the target)
  const Texture<F>* textures;
};

template <class S>
concept HasVertexStage = requires { typename S::template Varyings<float>; };

/// Calls visit(name, component or -1, value, interpolation) for each float of a Varyings struct.
template <class F>
ASSAY_INLINE void each_varying(auto& varyings, const auto& visit) {
  varyings.each([&]<class T>(const char* name, T& value, Interpolation interpolation) {
    if constexpr (std::is_same_v<T, F>) {
      visit(name, -1, value, interpolation);
    } else {
      constexpr int components = sizeof(T) / sizeof(F);  // NOLINT(bugprone-sizeof-expression)
      ASSAY_UNROLL
      for (int i = 0; i < components; ++i) visit(name, i, value[i], interpolation);
    }
  });
}

/// The Shader that stands for S in a draw. The stage adds `code`.
template <class S>
Shader describe_shader() {
  Shader shader{.name = std::string(S::name)};
  if constexpr (HasVertexStage<S>) {
    typename S::template Varyings<float> varyings{};
    each_varying<float>(
        varyings, [&](std::string name, int component, const float& value, Interpolation interpolation) {
          // The fragment shader reads them in place.
          if (&value != reinterpret_cast<const float*>(&varyings) + shader.varyings.size())
            fail("the {} shader lists its varying '{}' out of order", S::name, name);
          if (component >= 0) name += {'.', "xyzw"[component]};
          shader.varyings.push_back({std::move(name), interpolation});
        });
  }
  return shader;
}

template <class S>
ASSAY_INLINE std::size_t varying_count() {
  std::size_t count = 0;
  if constexpr (HasVertexStage<S>) {
    typename S::template Varyings<float> varyings{};
    each_varying<float>(varyings, [&](const char*, int, float, Interpolation) { ++count; });
  }
  return count;
}

/// One call of the vertex shader. give(k, value) takes each of its varyings.
template <class S, class F>
ASSAY_INLINE Vec4<F> shade_vertex(const typename S::Uniforms& uniforms, const VertexInput<F>& in,
                                  const auto& give) {
  typename S::template Varyings<F> varyings;
  const Vec4<F> position = S::vertex(uniforms, in, varyings);
  int k = 0;
  each_varying<F>(varyings, [&](const char*, int, const F& value, Interpolation) { give(k++, value); });
  return position;
}

/// One call of the fragment shader. It reads its varyings where they lie, which is in the order of `each`.
template <class S, class F>
ASSAY_INLINE Vec4<F> shade_fragment(const typename S::Uniforms& uniforms, const Vec2<F>& coord,
                                    const Vec2<float>& inverse_size, const Texture<F>* textures,
                                    [[maybe_unused]] const void* varyings) {
  const FragmentInput<F> in{coord, target_uv(coord, splat<F>(inverse_size)), textures};
  if constexpr (HasVertexStage<S>) {
    return S::fragment(uniforms, in, *static_cast<const S::template Varyings<F>*>(varyings));
  } else {
    return S::fragment(uniforms, in);
  }
}

/// A draw's uniforms may stop short of the end of the block.
template <class Uniforms>
void read_uniforms(const Draw& draw, Uniforms& uniforms) {
  std::copy_n(draw.uniforms.begin(), std::min(draw.uniforms.size(), sizeof uniforms),
              reinterpret_cast<std::byte*>(&uniforms));
}

template <class S, class F>
class StageProgram final : public Program<F> {
 public:
  /// The textures must outlive the program.
  StageProgram(const Draw& draw, const Texture<F>* textures) : textures_(textures) {
    read_uniforms(draw, uniforms_);
  }

  void shade(const VertexBatch<F>& batch) override { dispatch(batch); }
  void shade(const FragmentBatch<F>& batch) override { dispatch(batch); }

 private:
  // A stage's helpers would pass vectors through memory. Inlining them pays only on the exact types.
  [[gnu::flatten]] void dispatch(const auto& batch)
    requires Exact<F>
  {
    run(batch);
  }
  void dispatch(const auto& batch) { run(batch); }

  void run([[maybe_unused]] const VertexBatch<F>& batch) {
    if constexpr (HasVertexStage<S>) {
      F* next = batch.varyings;
      for (int i = 0; i < batch.elements(); ++i) {
        batch.positions[i] =
            shade_vertex<S, F>(uniforms_, {batch.attributes + i * batch.location_count, textures_},
                               [&](int, const F& value) { *next++ = value; });
      }
    }
  }

  void run(const FragmentBatch<F>& batch) {
    static_assert(elements_abreast<F> == 1);
    const F* varyings = batch.varyings;
    for (Fragment<F>& fragment : batch.fragments) {
      if (any(fragment.live)) {
        fragment.color =
            shade_fragment<S>(uniforms_, fragment.coord, batch.inverse_size, textures_, varyings);
      }
      varyings += varying_count<S>();
    }
  }

  S::Uniforms uniforms_{};
  const Texture<F>* textures_;
};

}  // namespace assay
