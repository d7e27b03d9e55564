// Draws with Vulkan 1.3. Every image stays in the general layout, and a barrier separates render passes.
#pragma once

#include <optional>
#include <utility>

#include "gpu/vulkan/commands.hpp"
#include "gpu/vulkan/program.hpp"

namespace assay::vulkan {

class Driver {
 public:
  using Adapter = vulkan::Adapter;
  using Program = vulkan::Program;
  using Buffer = vulkan::Buffer;

  struct Texture {
    gpu::TextureInfo info;
    DeviceImage image;
    /// Left for the next render pass to do as it loads, which is how an engine clears.
    std::optional<Color> pending_clear;
  };

  static constexpr std::string_view missing =
      "found no device with Vulkan 1.3. Install the Vulkan loader and your GPU's driver. On Debian and "
      "Ubuntu, libvulkan1 and mesa-vulkan-drivers also give a software device";

  static std::vector<Adapter> adapters(const GpuOptions& options) {
    return find_adapters(options.validation);
  }

  explicit Driver(const Adapter& adapter) : device_(adapter), commands_(device_) {}

  Texture make_texture(const gpu::TextureInfo& info);
  Buffer make_buffer(std::span<const std::byte> bytes);
  Program make_program(const ShaderCode& code) { return {device_, code}; }

  void clear(Texture& texture, const Color& color);
  void upload(Texture& texture, const Image& pixels);
  void download(Texture& texture, Image& pixels);
  void copy_to_level(Texture& source, Texture& chain, int level);
  void draw(const Draw& draw, const gpu::DrawObjects<Driver>& objects);
  void finish();

 private:
  VkCommandBuffer render_to(Texture* color, Texture* depth);
  void apply_clear(Texture& texture);
  VkSampler sampler_for(const Sampler& sampler);
  VkDescriptorSet bind(const Draw& draw, const gpu::DrawObjects<Driver>& objects, const Pipeline& pipeline);

  Device device_;
  Commands commands_;
  std::vector<std::pair<Sampler, Owned<VkSampler>>> samplers_;
};

}  // namespace assay::vulkan
