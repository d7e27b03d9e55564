// The commands recorded since the last submission, with the memory and descriptors that they use.
#pragma once

#include <span>

#include "gpu/vulkan/device.hpp"

namespace assay::vulkan {

/// Memory that both the host and the device see. It is reused once the next batch has begun.
struct Staged {
  VkBuffer buffer = nullptr;
  VkDeviceSize offset = 0;
  std::byte* bytes = nullptr;
};

class Commands {
 public:
  explicit Commands(const Device& device);

  /// The command buffer, outside any render pass and after a barrier on everything before.
  VkCommandBuffer after_barrier();
  /// The command buffer, inside a new render pass.
  VkCommandBuffer begin_rendering(const VkRenderingInfo& info);
  /// The command buffer if a render pass on these attachments is open, else null.
  [[nodiscard]] VkCommandBuffer rendering_to(VkImageView color, VkImageView depth) const;

  Staged stage(std::size_t size);
  Staged stage(std::span<const std::byte> bytes);
  VkDescriptorSet allocate_set(VkDescriptorSetLayout layout);

  /// Submits if another draw or upload could run out of descriptors, or hold too much memory.
  void make_room();
  /// Runs the commands, and waits for them.
  void submit();

 private:
  const Device& device_;
  const Instance& vk_;
  VkQueue queue_ = nullptr;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer buffer_ = nullptr;
  bool recording_ = false;
  VkImageView color_attachment_ = nullptr;  // both null outside a render pass
  VkImageView depth_attachment_ = nullptr;

  Owned<VkDescriptorPool> descriptors_;
  std::uint32_t sets_ = 0;

  std::vector<Buffer> staging_;  // the last one is being filled
  std::size_t staging_offset_ = 0;
  std::size_t staged_bytes_ = 0;
};

}  // namespace assay::vulkan
