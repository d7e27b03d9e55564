#include "gpu/vulkan/commands.hpp"

#include <algorithm>
#include <array>

namespace assay::vulkan {
namespace {

constexpr std::uint32_t sets_in_a_batch = 256;
constexpr std::uint32_t textures_in_a_set = 64;
constexpr std::size_t bytes_in_a_batch = std::size_t{64} << 20;
constexpr std::size_t smallest_staging_buffer = std::size_t{1} << 20;
constexpr std::size_t staging_alignment = 256;  // no device asks for more

}  // namespace

Commands::Commands(const Device& device) : device_(device), vk_(device.vk()) {
  const std::uint32_t family = device.adapter().queue_family;
  vk_.GetDeviceQueue(device.handle(), family, 0, &queue_);
  pool_ = device.make(vk_.CreateCommandPool, vk_.DestroyCommandPool,
                      {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family});
  const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = pool_.get(),
                                         .commandBufferCount = 1};
  check(vk_.AllocateCommandBuffers(device.handle(), &info, &buffer_));

  const std::array<VkDescriptorPoolSize, 2> sizes = {{
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets_in_a_batch * ShaderCode::first_texture_binding},
      {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, sets_in_a_batch * textures_in_a_set},
  }};
  descriptors_ = device.make(vk_.CreateDescriptorPool, vk_.DestroyDescriptorPool,
                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                              .maxSets = sets_in_a_batch,
                              .poolSizeCount = sizes.size(),
                              .pPoolSizes = sizes.data()});
}

VkCommandBuffer Commands::after_barrier() {
  if (!recording_) {
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vk_.BeginCommandBuffer(buffer_, &info));
    recording_ = true;
  }
  if (color_attachment_ || depth_attachment_) vk_.CmdEndRendering(buffer_);
  color_attachment_ = depth_attachment_ = nullptr;

  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vk_.CmdPipelineBarrier(buffer_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                         nullptr, 0, nullptr);
  return buffer_;
}

VkCommandBuffer Commands::begin_rendering(const VkRenderingInfo& info) {
  vk_.CmdBeginRendering(after_barrier(), &info);
  if (info.colorAttachmentCount > 0) color_attachment_ = info.pColorAttachments->imageView;
  if (info.pDepthAttachment) depth_attachment_ = info.pDepthAttachment->imageView;
  return buffer_;
}

VkCommandBuffer Commands::rendering_to(VkImageView color, VkImageView depth) const {
  return color == color_attachment_ && depth == depth_attachment_ ? buffer_ : nullptr;
}

Staged Commands::stage(std::size_t size) {
  size = (size + staging_alignment - 1) / staging_alignment * staging_alignment;
  if (staging_.empty() || staging_offset_ + size > staging_.back().size) {
    // Buffers grow until one holds a whole batch, and later batches then allocate nothing.
    staging_.push_back(
        device_.make_buffer(std::max(staged_bytes_ + size, smallest_staging_buffer), Device::Place::host));
    staging_offset_ = 0;
  }
  const Buffer& buffer = staging_.back();
  const Staged staged{buffer.handle.get(), staging_offset_, buffer.bytes + staging_offset_};
  staging_offset_ += size;
  staged_bytes_ += size;
  return staged;
}

Staged Commands::stage(std::span<const std::byte> bytes) {
  const Staged staged = stage(bytes.size());
  std::ranges::copy(bytes, staged.bytes);
  return staged;
}

VkDescriptorSet Commands::allocate_set(VkDescriptorSetLayout layout) {
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = descriptors_.get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  VkDescriptorSet set = nullptr;
  check(vk_.AllocateDescriptorSets(device_.handle(), &info, &set));
  ++sets_;
  return set;
}

void Commands::make_room() {
  if (sets_ == sets_in_a_batch || staged_bytes_ >= bytes_in_a_batch) submit();
}

void Commands::submit() {
  if (recording_) {
    check(vk_.EndCommandBuffer(after_barrier()));
    recording_ = false;
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    check(vk_.QueueSubmit(queue_, 1, &info, nullptr));
    check(vk_.QueueWaitIdle(queue_));
    check(vk_.ResetCommandPool(device_.handle(), pool_.get(), 0));
  }
  check(vk_.ResetDescriptorPool(device_.handle(), descriptors_.get(), 0));
  if (!staging_.empty()) staging_.erase(staging_.begin(), staging_.end() - 1);
  sets_ = 0;
  staging_offset_ = staged_bytes_ = 0;
  device_.vk().throw_reports();
}

}  // namespace assay::vulkan
