// One draw call, as plain data. Backends know draws, never effects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/mesh.hpp"
#include "frame/shader.hpp"
#include "frame/state.hpp"

namespace assay {

/// An index into the list that Backend::create was given.
using ImageId = std::size_t;

struct TextureBinding {
  /// One image, or a mip chain from the largest level down, in one format.
  std::vector<ImageId> levels;
  Sampler sampler;
};

struct Draw {
  std::string pass;
  std::shared_ptr<const Shader> shader;
  std::vector<std::byte> uniforms;  // std140
  std::vector<TextureBinding> textures;

  /// Without a mesh, the draw covers its target once and has no vertex stage.
  std::shared_ptr<const Mesh> mesh;
  std::size_t instance_count = 1;
  AttributeBuffer instances;  // instance_count elements, or no layout
  Cull cull = Cull::none;

  ImageId target = 0;
  Blend blend;
  /// A depth image of the target's size. A fragment passes where its depth is less.
  std::optional<ImageId> depth;
  bool depth_write = true;

  /// A depth test has to wait for its shader.
  [[nodiscard]] bool tests_depth_late() const { return !mesh || shader->discards || shader->writes_depth; }

  /// Its fragments must be shaded in whole 2x2 quads.
  [[nodiscard]] bool needs_quads() const {
    const auto has_levels = [](const TextureBinding& texture) { return texture.levels.size() > 1; };
    return shader->uses_derivatives || (shader->selects_levels && std::ranges::any_of(textures, has_levels));
  }
};

}  // namespace assay
