// The Vulkan loader, and the devices that it finds.
#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "gpu/gpu_backend.hpp"

// clang-format off
#define ASSAY_VULKAN_FUNCTIONS(X)                                                                         \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)             \
  X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRendering) X(CmdBindDescriptorSets)                    \
  X(CmdBindIndexBuffer) X(CmdBindPipeline) X(CmdBindVertexBuffers)                       X(CmdCopyBuffer) \
  X(CmdCopyBufferToImage) X(CmdCopyImage) X(CmdCopyImageToBuffer) X(CmdDraw) X(CmdDrawIndexed)            \
  X(CmdEndRendering) X(CmdPipelineBarrier) X(CmdSetScissor) X(CmdSetViewport) X(CreateBuffer)             \
  X(CreateCommandPool) X(CreateDebugUtilsMessengerEXT) X(CreateDescriptorPool)                            \
  X(CreateDescriptorSetLayout) X(CreateDevice) X(CreateGraphicsPipelines) X(CreateImage)                  \
  X(CreateImageView) X(CreatePipelineLayout) X(CreateSampler) X(CreateShaderModule) X(DestroyBuffer)      \
  X(DestroyCommandPool) X(DestroyDebugUtilsMessengerEXT) X(DestroyDescriptorPool)                         \
  X(DestroyDescriptorSetLayout) X(DestroyDevice) X(DestroyImage) X(DestroyImageView) X(DestroyInstance)   \
  X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroySampler) X(DestroyShaderModule)                    \
  X(EndCommandBuffer) X(EnumeratePhysicalDevices) X(FreeMemory) X(GetBufferMemoryRequirements)            \
  X(GetDeviceQueue) X(GetImageMemoryRequirements) X(GetPhysicalDeviceFeatures2)                           \
  X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceMemoryProperties)                               \
  X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2)                                          \
  X(GetPhysicalDeviceQueueFamilyProperties) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle)                  \
  X(ResetCommandPool) X(ResetDescriptorPool) X(UpdateDescriptorSets)
// clang-format on

namespace assay::vulkan {

/// A handle that is destroyed with its last owner.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Throws unless the result is a success.
void check(VkResult result);

/// An instance and its functions, which are named as in Vulkan without the `vk`.
class Instance {
 public:
  /// Null where there is no loader or no driver.
  static std::shared_ptr<Instance> open(bool validation);

  [[nodiscard]] VkInstance handle() const { return instance_.get(); }
  /// Throws what the validation layer has reported since the last call.
  void throw_reports();

#define ASSAY_DECLARE(name) PFN_vk##name name = nullptr;
  ASSAY_VULKAN_FUNCTIONS(ASSAY_DECLARE)
#undef ASSAY_DECLARE

 private:
  void collect_reports();

  std::string reports_;
  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
};

struct Adapter {
  GpuDevice device;
  std::shared_ptr<Instance> instance;
  VkPhysicalDevice handle = nullptr;
  std::uint32_t queue_family = 0;
  VkPhysicalDeviceLimits limits{};
};

/// The devices that have Vulkan 1.3 and can draw.
std::vector<Adapter> find_adapters(bool validation);

}  // namespace assay::vulkan
