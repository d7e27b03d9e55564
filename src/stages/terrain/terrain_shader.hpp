// A grid of snow, pressed down in the vertex stage by a trail. Each instance is one square patch of it.
#pragma once

#include "stages/blur4/four_way.hpp"
#include "stages/common/geometry.hpp"
#include "stages/common/lighting.hpp"

namespace assay {

struct TerrainShader {
  static constexpr std::string_view name = "terrain";
  enum Slot : std::uint8_t { trail_slot, edge_noise_slot, grain_slot, shadow_slot };

  struct alignas(16) Grid {
    Vec3<float> origin;  // the corner of least x and z, on the ground
    float cells;
    Vec2<float> window_center;
    float inverse_window;
    float height;
    float cell_size;
    float inverse_cell_size;
  };

  struct alignas(16) Surface {
    Vec3<float> snow;
    float grain_frequency;  // tiles for each world unit
    Vec3<float> ground;
    float grain_strength;  // 0 without grain
    /// Rows from a world position to the shadow mask.
    Vec4<float> shadow_u;
    Vec4<float> shadow_v;
    float shadow_spread;
    std::int32_t shadowed;
  };

  struct Uniforms {
    Projection projection;
    Grid grid;
    FourWayBlur blur;  // no taps without a blur
    Surface surface;
    Lighting lighting;
  };

  template <class F>
  struct Varyings {
    Vec3<F> world;
    Vec2<F> slope;  // of the height, along x and z
    F trail;
    void each(auto visit) {
      visit("world", world, Interpolation::perspective);
      visit("slope", slope, Interpolation::perspective);
      visit("trail", trail, Interpolation::perspective);
    }
  };

  template <class F>
  static F trail_at(const Uniforms& u, const Texture<F>* textures, const Vec2<F>& ground) {
    const Vec2<F> from_center = (ground - splat<F>(u.grid.window_center)) * F(u.grid.inverse_window);
    // The margin keeps the border of a grid that the window just covers inside, however it rounds.
    const Mask<F> inside = max(abs(from_center.x), abs(from_center.y)) < 0.50001F;
    if (!any(inside)) return 0.0F;

    const Vec2<F> uv = from_center + 0.5F;
    F trail = u.blur.taps == 0 ? texture<1>(textures[trail_slot], uv)
                               : four_way_sum<1>(u.blur, textures[trail_slot], uv);
    if (u.blur.has_noise != 0) {
      const Vec2<F> anchored = ground * F(u.grid.inverse_window) + 0.5F;
      trail = trail * edge_mask<1>(u.blur, textures[edge_noise_slot], anchored);
    }
    return select(inside, trail, F(0.0F));
  }

  template <class F>
  static Vec4<F> vertex(const Uniforms& u, const VertexInput<F>& in, Varyings<F>& out) {
    const Grid& grid = u.grid;
    // Whole numbers, so patches meet exactly. What a patch has past the last cell collapses onto it.
    const Vec2<F> corner = in.attributes[0].xy() + in.attributes[1].xy();
    const Vec2<F> index{min(corner.x, F(grid.cells)), min(corner.y, F(grid.cells))};
    const Vec2<F> ground = splat<F>(grid.origin.xz()) + index * F(grid.cell_size);
    const F trail = named("trail", trail_at(u, in.textures, ground));

    // The slope is that towards the next vertex, or at the far border from the last one.
    const Vec2<F> side =
        make_vec<F, 2>([&](int i) { return select(index[i] > grid.cells - 0.5F, F(-1.0F), F(1.0F)); });
    const Vec2<F> beside = ground + side * F(grid.cell_size);
    const Vec2<F> neighbours{trail_at(u, in.textures, Vec2<F>{beside.x, ground.y}),
                             trail_at(u, in.textures, Vec2<F>{ground.x, beside.y})};
    out.slope = named("slope", (trail - neighbours) * side * (F(grid.height) * grid.inverse_cell_size));
    out.world = {ground.x, grid.origin.y + named("height", grid.height * (1.0F - trail)), ground.y};
    out.trail = trail;
    return project(u.projection, out.world);
  }

  /// Four taps on a turned square, which softens the mask's texels.
  template <class F>
  static F shadow_at(const Surface& surface, const Texture<F>& mask, const Vec3<F>& world) {
    const Vec2<F> uv{affine(splat<F>(surface.shadow_u), world), affine(splat<F>(surface.shadow_v), world)};
    Vec2<F> arm = Vec2<F>{1.0F, 0.375F} * F(surface.shadow_spread);
    F sum = 0.0F;
    for (int tap = 0; tap < 4; ++tap) {
      sum = sum + texture<1>(mask, uv + arm);
      arm = {-arm.y, arm.x};
    }
    return sum * 0.25F;
  }

  template <class F>
  static Vec4<F> fragment(const Uniforms& u, const FragmentInput<F>& in, const Varyings<F>& v) {
    const Surface& surface = u.surface;
    Vec2<F> slope = v.slope;
    if (surface.grain_strength != 0) {
      const Vec2<F> grain = texture<2>(in.textures[grain_slot], v.world.xz() * F(surface.grain_frequency));
      slope = slope + (grain - 0.5F) * F(surface.grain_strength);
    }
    const Vec3<F> normal = named("normal", normalize(Vec3<F>{-slope.x, 1.0F, -slope.y}));
    F sunlit = 1.0F;
    if (surface.shadowed != 0)
      sunlit = named("sunlit", 1.0F - shadow_at(surface, in.textures[shadow_slot], v.world));

    const Vec3<F> albedo =
        named("albedo", mix(splat<F>(surface.ground), splat<F>(surface.snow), saturate(1.0F - v.trail)));
    return vec4(fogged(u.lighting, v.world, albedo * light_at(u.lighting, v.world, normal, sunlit)), 1.0F);
  }
};

}  // namespace assay
