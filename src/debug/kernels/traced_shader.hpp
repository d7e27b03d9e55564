// One stage of a draw's shader over Traced, fed from the renderer's own batches.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "debug/kernels/traced_texture.hpp"
#include "debug/probe.hpp"

namespace assay::debug {

inline constexpr int block_elements = block_pixels / lanes<Native>;

/// Splits the "color.x" of a varying into its name and component.
inline std::pair<std::string, int> name_and_component(const std::string& varying) {
  if (varying.size() < 3 || varying[varying.size() - 2] != '.') return {varying, -1};
  const std::size_t component = std::string_view("xyzw").find(varying.back());
  if (component == std::string_view::npos) return {varying, -1};
  return {varying.substr(0, varying.size() - 2), static_cast<int>(component)};
}

class TracedShader {
 public:
  /// Traced values are large, and more elements than this fall out of the first-level cache.
  static constexpr int elements_at_once = 4 * block_elements;

  TracedShader(const DrawJob& job, const Texture<Native>* textures, tracing::Context settings)
      : context(std::move(settings)),
        shader_(*job.draw.shader),
        varying_count_(job.draw.mesh ? shader_.varyings.size() : 0),
        covers_target_(!job.draw.mesh),
        positioned_(shader_.reads_position || shader_.writes_depth) {
    for (std::size_t slot = 0; slot < job.textures.size(); ++slot)
      textures_.emplace_back(textures[slot], static_cast<int>(slot));
    for (const Varying& varying : shader_.varyings)
      varying_names_.push_back(name_and_component(varying.name));
    enter();
    program_ = make_traced_program(job.draw, textures_.data());
  }

  /// Shades whole blocks of the batch, from element `first`. If `only` is one of them, the rest are dead,
  /// and its inputs are named. The results hold until the next call.
  std::span<const Fragment<Traced>> shade(const FragmentBatch<Native>& batch, int first, int count,
                                          int only = -1) {
    enter();
    fragments_.resize(count);
    varyings_.resize(count * varying_count_);
    for (int i = 0; i < count; ++i) {
      const Fragment<Native>& from = batch.fragments[first + i];
      Fragment<Traced>& to = fragments_[i];
      to.coord = {exact(from.coord.x), exact(from.coord.y)};
      to.live = truth(only < 0 || only == first + i ? from.live : tracing::Flags(false));
      if (positioned_) {
        to.depth = exact(from.depth);
        to.inverse_w = exact(from.inverse_w);
        to.front_facing = truth(from.front_facing);
      } else if (only >= 0) {
        to.inverse_w = 1.0F;  // a shader may name a position that it never reads
      }
      for (std::size_t k = 0; k < varying_count_; ++k) {
        const Native value = batch.varyings[varying_place<Native>(first + i, k, varying_count_)];
        const float rounding = shader_.varyings[k].interpolation == Interpolation::flat ? 0.0F : 0x1p-24F;
        varyings_[i * varying_count_ + k] =
            tracing::Cell{to_bits(value), value * rounding,
                          context.tape != nullptr ? tracing::Bits(0U) : tag_of_input(value)};
      }
    }
    if (only >= 0) name_inputs(only - first, batch.inverse_size);
    program_->shade(FragmentBatch<Traced>{batch.shape, fragments_, varyings_.data(), batch.inverse_size});
    return fragments_;
  }

  /// Hands a shaded fragment back to the renderer.
  ASSAY_INLINE void lower(const Fragment<Traced>& from, Fragment<Native>& to) const {
    to.live = from.live.truth();
    ASSAY_UNROLL
    for (int c = 0; c < 4; ++c)
      to.color[c] = context.half ? tracing::round_to_half(from.color[c].value()) : from.color[c].value();
    if (shader_.writes_depth) to.depth = from.depth.value();
  }

  /// Shades one element of the batch, and gives its position and then its varyings.
  std::span<const Traced> shade(const VertexBatch<Native>& batch, int element) {
    enter();
    attributes_.resize(batch.location_count);
    for (int location = 0; location < batch.location_count; ++location) {
      for (int c = 0; c < 4; ++c) {
        attributes_[location][c] = exact(batch.attributes[element * batch.location_count + location][c]);
        if (context.tape != nullptr) name_input(attribute_name(location), c, attributes_[location][c]);
      }
    }
    const TracedWord vertex = tracing::Cell{batch.vertex_index[element], 0.0F, 0U};
    const TracedWord instance = tracing::Cell{batch.instance_index[element], 0.0F, 0U};
    Vec4<Traced> position{};
    varyings_.resize(4 + varying_count_);
    program_->shade(VertexBatch<Traced>{lanes<Native>, attributes_.data(), batch.location_count, &vertex,
                                        &instance, &position, varyings_.data() + 4});
    for (int c = 0; c < 4; ++c) varyings_[c] = position[c];
    return varyings_;
  }

  [[nodiscard]] const std::pair<std::string, int>& varying_name(std::size_t k) const {
    return varying_names_[k];
  }

  tracing::Context context;

 private:
  ASSAY_INLINE static Traced exact(Native value) { return tracing::Cell{to_bits(value), 0.0F, 0U}; }
  ASSAY_INLINE static TracedMask truth(tracing::Flags flags) {
    return tracing::Cell{tracing::as_bits(flags), 0.0F, 0U};
  }

  void enter() {
    tracing::current = &context;
    context.place = {};
  }

  const char* attribute_name(int location) {
    return attribute_names_.try_emplace(location, "location " + std::to_string(location))
        .first->second.c_str();
  }

  void name_input(const char* name, int component, Traced& value) {
    if (context.tape != nullptr)
      value.tag = context.tape->add({.operation = Operation::input, .bits = context.in_lane(value.bits)});
    tracing::give_name(name, component, ValueType::real, value, tracing::Flags(true), {});
  }

  [[gnu::noinline]] void name_inputs(int element, Vec2<float> inverse_size) {
    Vec2<Traced>& coord = fragments_[element].coord;
    for (int c = 0; c < 2; ++c) name_input("coord", c, coord[c]);
    if (covers_target_) {
      Vec2<Traced> uv = target_uv(coord, splat<Traced>(inverse_size));
      for (int c = 0; c < 2; ++c) name_input("uv", c, uv[c]);
    }
    for (std::size_t k = 0; k < varying_count_; ++k) {
      name_input(varying_names_[k].first.c_str(), varying_names_[k].second,
                 varyings_[element * varying_count_ + k]);
    }
  }

  const Shader& shader_;
  std::size_t varying_count_;
  bool covers_target_;
  bool positioned_;
  std::vector<std::pair<std::string, int>> varying_names_;
  std::map<int, std::string> attribute_names_;
  std::vector<Texture<Traced>> textures_;
  std::unique_ptr<Program<Traced>> program_;
  std::vector<Fragment<Traced>> fragments_;
  std::vector<Vec4<Traced>> attributes_;
  std::vector<Traced> varyings_;
};

}  // namespace assay::debug
