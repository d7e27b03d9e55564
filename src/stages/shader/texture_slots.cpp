#include "stages/shader/texture_slots.hpp"

#include <algorithm>

#include "stages/common/twin.hpp"
#include "stages/copy/copy_shader.hpp"
#include "stages/shader/uniform_values.hpp"

namespace assay {
namespace {

/// Applies what an effect file's sampler_state says, where the scene says nothing.
void apply_sampler_block(const spirv::SamplerBlock& block, const Value& texture, Sampler& sampler) {
  static const std::map<std::string_view, Wrap> wraps{
      {"CLAMP", Wrap::clamp}, {"WRAP", Wrap::repeat}, {"MIRROR", Wrap::mirror}, {"BORDER", Wrap::border}};
  const auto state = [&](const std::string& name) {
    const auto found = block.states.find(name);
    return found == block.states.end() ? std::string_view() : found->second;
  };
  const std::string_view filter = state("MAGFILTER").empty() ? state("FILTER") : state("MAGFILTER");
  const bool point = filter == "POINT" || filter.contains("MAG_POINT") || filter.ends_with("MAG_MIP_POINT");
  if (point && !texture["filter"].given()) sampler.filter = Filter::nearest;
  const bool mip_point = state("MIPFILTER") == "POINT" || state("FILTER").ends_with("POINT");
  if (mip_point && !texture["mip_filter"].given()) sampler.mip_filter = Filter::nearest;

  const std::string_view across = state("ADDRESSU");
  const std::string_view down = state("ADDRESSV");
  if (texture["wrap"].given() || across.empty()) return;
  if (!wraps.contains(across) || (!down.empty() && down != across)) {
    texture.fail("the shader's sampler has AddressU = {} and AddressV = {}; set one `wrap` for both", across,
                 down);
  }
  sampler.wrap = wraps.at(across);
}

class SlotBinder {
 public:
  SlotBinder(PassSetup& setup, const spirv::UserProgram& program)
      : setup_(setup),
        program_(program),
        textures_(setup.keys()["textures"]),
        samplers_(setup.keys()["samplers"]) {}

  TextureSlots bind() && {
    check_names();
    for (const Value& texture : textures_.items()) {
      slots_.sizes[texture.key()] = setup_.image(setup_.find_image(texture["image"])).size;
    }
    for (const spirv::TextureSlot& slot : program_.textures) {
      const Value texture = texture_for(slot);
      TextureBinding binding = setup_.texture(texture);
      std::vector<ImageId>& levels = levels_[{binding.levels[0], texture["mipmaps"].flag()}];
      if (levels.empty()) levels = make_levels(binding.levels[0], texture);
      slots_.bindings.push_back({levels, sampler_for(slot, texture, binding.sampler)});
    }
    return std::move(slots_);
  }

 private:
  void check_names() const {
    std::set<std::string> textures = program_.declared_textures;
    std::set<std::string> samplers;
    for (const auto& [name, block] : program_.sampler_blocks) textures.insert(block.texture);
    for (const spirv::TextureSlot& slot : program_.textures) samplers.insert(slot.sampler);
    textures.erase("");
    samplers.erase("");
    require_known(textures_, textures, "texture");
    require_known(samplers_, samplers, "separate sampler in use called");
  }

  [[nodiscard]] const spirv::SamplerBlock* block_of(const spirv::TextureSlot& slot) const {
    const auto found = program_.sampler_blocks.find(slot.sampler.empty() ? slot.texture : slot.sampler);
    return found == program_.sampler_blocks.end() ? nullptr : &found->second;
  }

  /// A Direct3D 9 sampler also goes by the name of its texture.
  [[nodiscard]] Value texture_for(const spirv::TextureSlot& slot) const {
    const spirv::SamplerBlock* block = block_of(slot);
    if (textures_[slot.texture].given()) return textures_[slot.texture];
    if (block != nullptr && slot.sampler.empty() && textures_[block->texture].given())
      return textures_[block->texture];
    textures_.fail("the shader reads the texture \"{}\", which `textures` does not give", slot.texture);
  }

  [[nodiscard]] Sampler sampler_for(const spirv::TextureSlot& slot, const Value& texture,
                                    Sampler sampler) const {
    const spirv::SamplerBlock* block = block_of(slot);
    if (block != nullptr) apply_sampler_block(*block, texture, sampler);
    const Value own = samplers_[slot.sampler];
    if (own["filter"].given()) sampler.filter = own["filter"].choice<Filter>();
    if (own["wrap"].given()) sampler.wrap = own["wrap"].choice<Wrap>();

    const auto undescribed = [&](const spirv::TextureSlot& other) {
      return other.texture == slot.texture && !other.sampler.empty() && block_of(other) == nullptr &&
             !samplers_[other.sampler].given();
    };
    if (undescribed(slot) && std::ranges::count_if(program_.textures, undescribed) > 1) {
      texture.fail(
          "the shader reads \"{}\" through several samplers; say how they differ, as in "
          "samplers.{} = {{ filter = \"nearest\" }}",
          slot.texture, slot.sampler);
    }
    return sampler;
  }

  std::vector<ImageId> make_levels(ImageId source, const Value& texture) {
    const auto level_name = [&](std::size_t level) {
      return fmt::format("{}.level{}", texture.key(), level);
    };
    Size size = setup_.image(source).size;
    const bool flips = program_.origin == spirv::Corner::bottom_left && size.height > 1;
    std::vector<ImageId> levels{flips ? add_copy(source, level_name(0), size, true) : source};
    while (texture["mipmaps"].flag() && size != Size{1, 1}) {
      size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
      levels.push_back(add_copy(levels.back(), level_name(levels.size()), size, false));
    }
    return levels;
  }

  ImageId add_copy(ImageId source, std::string name, Size size, bool flips) {
    Draw draw{.pass = setup_.draw().pass,
              .textures = {{{source}, {.filter = flips ? Filter::nearest : Filter::linear}}}};
    draw.target = setup_.add_image({std::move(name), size, setup_.image(source).format});
    const Vec2<float> inverse_size{1 / static_cast<float>(size.width), 1 / static_cast<float>(size.height)};
    slots_.preparation.push_back(
        with_shader<CopyShader>(draw, {.inverse_size = inverse_size, .flips = flips ? 1 : 0}));
    return draw.target;
  }

  PassSetup& setup_;
  const spirv::UserProgram& program_;
  Value textures_;
  Value samplers_;
  TextureSlots slots_;
  /// By source, and whether it has mipmaps.
  std::map<std::pair<ImageId, bool>, std::vector<ImageId>> levels_;
};

}  // namespace

TextureSlots bind_texture_slots(PassSetup& setup, const spirv::UserProgram& program) {
  return SlotBinder(setup, program).bind();
}

}  // namespace assay
