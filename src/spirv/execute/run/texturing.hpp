// The steps that take derivatives and read textures.
#pragma once

#include <algorithm>

#include "pipeline/mipmap.hpp"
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
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) {
      machine.slot(step, 0)(lane, k) = level_of_gradients(
          texture_of(machine, step), pair(machine, step, 0, lane, k), pair(machine, step, 2, lane, k));
    });
    return step + 1;
  }

  /// Of a texture with one level, and with no offset.
  static const Step<F>* plain_sample(Machine<F>& machine, const Step<F>* step) {
    const Texture<F>& texture = texture_of(machine, step);
    const auto u = machine.slot(step, step->operation->results.size());
    const auto v = machine.slot(step, step->operation->results.size() + 1);
    if constexpr (Exact<F> && block_vectors<F> <= 2) {
      sample_in_groups(machine, step, u, v);
      return step + 1;
    } else {
      return write_each(machine, step,
                        [&](std::size_t lane, int k, int channels, Vec4<F>& color)
                            ASSAY_INLINE_LAMBDA { texture.sample(u(lane, k), v(lane, k), channels, color); });
    }
  }

  static const Step<F>* sample(Machine<F>& machine, const Step<F>* step) {
    const bool has_offset = step->operation->operands.size() > 3;
    return write_each(machine, step, [&](std::size_t lane, int k, int channels, Vec4<F>& color) {
      const Vec2<F> offset = pair(machine, step, has_offset ? 3 : 0, lane, k);
      sample_mipmapped(texture_of(machine, step), pair(machine, step, 0, lane, k),
                       operand(machine, step, 2, lane, k), has_offset ? &offset : nullptr, channels, color);
    });
  }

  static const Step<F>* fetch(Machine<F>& machine, const Step<F>* step) {
    const Texture<F>& texture = texture_of(machine, step);
    const auto position = machine.template slot<Vec2<F>>(step, step->operation->results.size());
    const auto level = machine.slot(step, step->operation->results.size() + 2);
    return write_each(machine, step,
                      [&](std::size_t lane, int k, int channels, Vec4<F>& color) ASSAY_INLINE_LAMBDA {
                        fetch_mipmapped(texture, position(lane, k), level(lane, k), channels, color);
                      });
  }

  static const Step<F>* gather(Machine<F>& machine, const Step<F>* step) {
    return write_each(machine, step, [&](std::size_t lane, int k, int /*channels*/, Vec4<F>& color) {
      color = gather_texels(texture_of(machine, step), pair(machine, step, 0, lane, k),
                            pair(machine, step, 2, lane, k), static_cast<int>(step->operation->detail));
    });
  }

  static const Step<F>* level_size(Machine<F>& machine, const Step<F>* step) {
    const Texture<F>& texture = texture_of(machine, step);
    return write_each(machine, step, [&](std::size_t lane, int k, int channels, Vec4<F>& size) {
      at_each_level(texture, operand(machine, step, 0, lane, k), channels, size, [&](int level) {
        const Vec2<F> extent = level_extent(texture, level);
        return Vec4<F>{extent.x, extent.y, F(0.0F), F(0.0F)};
      });
    });
  }

  static const Step<F>* level_count(Machine<F>& machine, const Step<F>* step) {
    std::fill_n(machine.slot(step, 0).first, block_vectors<F>,
                F(static_cast<float>(texture_of(machine, step).level_count())));
    return step + 1;
  }

 private:
  static const Texture<F>& texture_of(const Machine<F>& machine, const Step<F>* step) {
    return machine.textures[step->operation->immediate];
  }
  ASSAY_INLINE static const F& operand(const Machine<F>& machine, const Step<F>* step, std::size_t index,
                                       std::size_t lane, int k) {
    return machine.slot(step, step->operation->results.size() + index)(lane, k);
  }
  ASSAY_INLINE static Vec2<F> pair(const Machine<F>& machine, const Step<F>* step, std::size_t index,
                                   std::size_t lane, int k) {
    return {operand(machine, step, index, lane, k), operand(machine, step, index + 1, lane, k)};
  }

  /// The sampler is faster when it takes several vectors at once.
  static void sample_in_groups(const Machine<F>& machine, const Step<F>* step, Cursor<F, F> u,
                               Cursor<F, F> v) {
    const auto channels = static_cast<int>(step->operation->results.size());
    std::array<F, most_reads> x;
    std::array<F, most_reads> y;
    std::array<F, 4 * most_reads> colors;
    for (Blocks left = machine.blocks_of(step); !left.empty();) {
      const Blocks group = left.first(std::min<std::size_t>(left.size(), most_reads / block_vectors<F>));
      left = left.subspan(group.size());
      int count = 0;
      each_vector<F>(group, [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
        x[count] = u(lane, k);
        y[count++] = v(lane, k);
      });
      texture_of(machine, step).sample_each(x.data(), y.data(), colors.data(), count, channels);
      const F* next = colors.data();
      for (int c = 0; c < channels; ++c) {
        const Cursor<F, F> out = machine.slot(step, c);
        each_vector<F>(group,
                       [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA { out.write(lane, k, *next++); });
      }
    }
  }

  /// read(lane, k, channels, out) gives the step's results.
  ASSAY_INLINE static const Step<F>* write_each(const Machine<F>& machine, const Step<F>* step,
                                                const auto& read) {
    const auto channels = static_cast<int>(step->operation->results.size());
    std::array<Cursor<F, F>, 4> out{};
    for (int c = 0; c < channels; ++c) out[c] = machine.slot(step, c);
    Vec4<F> color{};
    each_vector<F>(machine.blocks_of(step), [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
      read(lane, k, channels, color);
      ASSAY_UNROLL
      for (int c = 0; c < 4; ++c) {
        if (c < channels) out[c].write(lane, k, color[c]);
      }
    });
    return step + 1;
  }
};

}  // namespace assay::spirv
