// Filling a shader's texture slots by name, with the draws that make their mip levels.
#pragma once

#include "scene/stage.hpp"
#include "spirv/compile/program.hpp"

namespace assay {

struct TextureSlots {
  std::vector<TextureBinding> bindings;
  /// To run before the shader's own draw.
  std::vector<Draw> preparation;
  /// Of every texture that the pass gives, by the shader's name for it.
  std::map<std::string, Size> sizes;
};

/// From the pass's `textures` and `samplers`. A shader that counts from the bottom left gets upside-down
/// copies: unlike 1 - v in the shader, that adds no rounding, and holds for fetches, gathers and offsets too.
TextureSlots bind_texture_slots(PassSetup& setup, const spirv::UserProgram& program);

}  // namespace assay
