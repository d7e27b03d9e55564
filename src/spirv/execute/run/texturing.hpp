// The steps that take derivatives and read textures.
#pragma once

#include <algorithm>

#include "pipeline/mipmap.hpp"
#include "spirv/execute/run/abreast.hpp"
#include "spirv/execute/run/quads.hpp"

namespace assay::spirv {

template <class F>
struct TextureSteps {
  static const Step<F>* difference(Machine<F>& machine, const Step<F>* step) {
    for (const std::size_t lane : machine.region().blocks) {
      const BlockOf<F> change =
          quad_difference(machine.slot(step, 1), machine.region(), lane, step->operation->detail);
      std::ranges::copy(change, &machine.slot(step, 0)(lane, 0));
    }
    return step + 1;
  }

  static const Step<F>* implicit_level(Machine<F>& machine, const Step<F>* step) {
    for (const std::size_t lane : machine.region().blocks) {
      const auto change = [&](std::size_t operand, std::uint32_t axis) {
        return quad_difference(machine.slot(step, 1 + operand), machine.region(), lane,
                               step->operation->detail | axis);
      };
      const BlockOf<F> changes[] = {change(0, 0), change(1, 0), change(0, Difference::along_y),
                                    change(1, Difference::along_y)};
      for (int k = 0; k < block_vectors<F>; ++k) {
        machine.slot(step, 0)(lane, k) = level_of_gradients(
            texture_of(machine, step), {changes[0][k], changes[1][k]}, {changes[2][k], changes[3][k]});
      }
    }
    return step + 1;
  }

  static const Step<F>* gradient_level(Machine<F>& machine, const Step<F>* step) {
    const auto along_x = operand<Vec2<F>>(machine, step, 0);
    const auto along_y = operand<Vec2<F>>(machine, step, 2);
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) {
      machine.slot(step, 0)(lane, k) =
          level_of_gradients(texture_of(machine, step), along_x(lane, k), along_y(lane, k));
    });
    return step + 1;
  }

  /// Of a texture with one level, and with no offset.
  static const Step<F>* plain_sample(Machine<F>& machine, const Step<F>* step) {
    const auto u = operand(machine, step, 0);
    const auto v = operand(machine, step, 1);
    return write_each(machine, step,
                      [&](const Texture<Number>& texture, const Stride& at, int channels, Vec4<Number>& color)
                          ASSAY_INLINE_LAMBDA { texture.sample(at.read(u), at.read(v), channels, color); });
  }

  static const Step<F>* sample(Machine<F>& machine, const Step<F>* step) {
    const bool has_offset = step->operation->operands.size() > 3;
    const auto uv = operand<Vec2<F>>(machine, step, 0);
    const auto level = operand(machine, step, 2);
    const auto offsets = operand<Vec2<F>>(machine, step, has_offset ? 3 : 0);
    return write_each(
        machine, step,
        [&](const Texture<Number>& texture, const Stride& at, int channels, Vec4<Number>& color) {
          const Vec2<Number> offset = at.read(offsets);
          sample_mipmapped(texture, at.read(uv), at.read(level), has_offset ? &offset : nullptr, channels,
                           color);
        });
  }

  static const Step<F>* fetch(Machine<F>& machine, const Step<F>* step) {
    const auto position = operand<Vec2<F>>(machine, step, 0);
    const auto level = operand(machine, step, 2);
    return write_each(machine, step,
                      [&](const Texture<Number>& texture, const Stride& at, int channels, Vec4<Number>& color)
                          ASSAY_INLINE_LAMBDA {
                            fetch_mipmapped(texture, at.read(position), at.read(level), channels, color);
                          });
  }

  static const Step<F>* gather(Machine<F>& machine, const Step<F>* step) {
    const auto uv = operand<Vec2<F>>(machine, step, 0);
    const auto offset = operand<Vec2<F>>(machine, step, 2);
    return write_each(
        machine, step,
        [&](const Texture<Number>& texture, const Stride& at, int /*channels*/, Vec4<Number>& color) {
          color =
              gather_texels(texture, at.read(uv), at.read(offset), static_cast<int>(step->operation->detail));
        });
  }

  static const Step<F>* level_size(Machine<F>& machine, const Step<F>* step) {
    const auto level = operand(machine, step, 0);
    return write_each(
        machine, step,
        [&](const Texture<Number>& texture, const Stride& at, int channels, Vec4<Number>& size) {
          at_each_level(texture, at.read(level), channels, size, [&](int n) {
            const Vec2<Number> extent = level_extent(texture, n);
            return Vec4<Number>{extent.x, extent.y, Number(0.0F), Number(0.0F)};
          });
        });
  }

  static const Step<F>* level_count(Machine<F>& machine, const Step<F>* step) {
    std::fill_n(machine.slot(step, 0).first, block_vectors<F>,
                F(static_cast<float>(texture_of(machine, step).level_count())));
    return step + 1;
  }

 private:
  using Stride = Abreast<F>::Stride;
  using Number = Stride::Number;

  static const Texture<F>& texture_of(const Machine<F>& machine, const Step<F>* step) {
    return machine.textures[step->operation->immediate];
  }
  template <class T = F>
  ASSAY_INLINE static Cursor<F, T> operand(const Machine<F>& machine, const Step<F>* step,
                                           std::size_t index) {
    return machine.template slot<T>(step, step->operation->results.size() + index);
  }

  /// read(texture, stride, channels, out) gives the step's results.
  ASSAY_INLINE static const Step<F>* write_each(const Machine<F>& machine, const Step<F>* step,
                                                const auto& read) {
    const auto& texture = Stride::view(&texture_of(machine, step));
    const auto channels = static_cast<int>(step->operation->results.size());
    std::array<Cursor<F, F>, 4> out{};
    for (int c = 0; c < channels; ++c) out[c] = machine.slot(step, c);
    Vec4<Number> color{};
    Stride::each(machine.blocks_of(step), [&](const Stride& at) ASSAY_INLINE_LAMBDA {
      read(texture, at, channels, color);
      ASSAY_UNROLL
      for (int c = 0; c < 4; ++c) {
        if (c < channels) at.write(out[c], color[c]);
      }
    });
    return step + 1;
  }
};

}  // namespace assay::spirv
