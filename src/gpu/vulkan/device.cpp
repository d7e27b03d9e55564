#include "gpu/vulkan/device.hpp"

#include <array>

#include "base/fail.hpp"

namespace assay::vulkan {

VkFormat format_of(const gpu::TextureInfo& info) {
  if (info.depth) return VK_FORMAT_D32_SFLOAT;
  switch (info.format) {
    case Format::r8: return VK_FORMAT_R8_UNORM;
    case Format::rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
    case Format::rgba8_srgb: return VK_FORMAT_R8G8B8A8_SRGB;
    case Format::rgb10a2: return VK_FORMAT_A2B10G10R10_UNORM_PACK32;
    case Format::rgba16: return VK_FORMAT_R16G16B16A16_UNORM;
    case Format::r11g11b10f: return VK_FORMAT_B10G11R11_UFLOAT_PACK32;
    case Format::r16f: return VK_FORMAT_R16_SFLOAT;
    case Format::rg16f: return VK_FORMAT_R16G16_SFLOAT;
    case Format::rgba16f: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::r32f: return VK_FORMAT_R32_SFLOAT;
    case Format::rgba32f: return VK_FORMAT_R32G32B32A32_SFLOAT;
  }
  return VK_FORMAT_UNDEFINED;
}

Device::Device(const Adapter& adapter) : adapter_(adapter) {
  // Users' shaders may need any feature, so all that the device has are enabled.
  VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                       .pNext = &v13};
  VkPhysicalDeviceVulkan11Features v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                       .pNext = &v12};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
  vk().GetPhysicalDeviceFeatures2(adapter.handle, &features);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = adapter.queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue};
  VkDevice device = nullptr;
  check(vk().CreateDevice(adapter.handle, &info, nullptr, &device));
  device_ = {device, [destroy = vk().DestroyDevice](VkDevice old) { destroy(old, nullptr); }};
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, Place place) const {
  using Choices = std::array<VkMemoryPropertyFlags, 2>;
  constexpr VkMemoryPropertyFlags mapped =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const Choices best_first = place == Place::host
                                 ? Choices{mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, mapped}
                                 : Choices{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
  VkPhysicalDeviceMemoryProperties memory;
  vk().GetPhysicalDeviceMemoryProperties(adapter_.handle, &memory);
  for (const VkMemoryPropertyFlags wanted : best_first) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const bool allowed = (requirements.memoryTypeBits >> type) & 1;
      if (!allowed || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
      return make(vk().AllocateMemory, vk().FreeMemory,
                  {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                   .allocationSize = requirements.size,
                   .memoryTypeIndex = type});
    }
  }
  fail("{} has no suitable kind of memory", adapter_.device.name);
}

Buffer Device::make_buffer(std::size_t size, Place place) const {
  Buffer buffer{.size = size};
  buffer.handle = make(vk().CreateBuffer, vk().DestroyBuffer,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                        .size = size,
                        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT});
  VkMemoryRequirements requirements;
  vk().GetBufferMemoryRequirements(handle(), buffer.handle.get(), &requirements);
  buffer.memory = allocate(requirements, place);
  check(vk().BindBufferMemory(handle(), buffer.handle.get(), buffer.memory.get(), 0));
  if (place == Place::host) {
    void* mapped = nullptr;
    check(vk().MapMemory(handle(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped));
    buffer.bytes = static_cast<std::byte*>(mapped);
  }
  return buffer;
}

DeviceImage Device::make_image(const gpu::TextureInfo& info) const {
  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (info.depth) {
    require(info, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, "test depth in");
    usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  } else {
    require(info, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, "read");
    usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (info.target) {
      require(info, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, "draw into");
      usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
  }
  DeviceImage image;
  image.handle = make(vk().CreateImage, vk().DestroyImage,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                       .imageType = VK_IMAGE_TYPE_2D,
                       .format = format_of(info),
                       .extent = extent_of(info.size),
                       .mipLevels = static_cast<std::uint32_t>(info.levels),
                       .arrayLayers = 1,
                       .samples = VK_SAMPLE_COUNT_1_BIT,
                       .usage = usage});
  VkMemoryRequirements requirements;
  vk().GetImageMemoryRequirements(handle(), image.handle.get(), &requirements);
  image.memory = allocate(requirements, Place::device);
  check(vk().BindImageMemory(handle(), image.handle.get(), image.memory.get(), 0));
  image.view = make(vk().CreateImageView, vk().DestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = image.handle.get(),
                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                     .format = format_of(info),
                     .subresourceRange = all_levels(info)});
  return image;
}

void Device::require(const gpu::TextureInfo& info, VkFormatFeatureFlags features,
                     std::string_view action) const {
  VkFormatProperties properties;
  vk().GetPhysicalDeviceFormatProperties(adapter_.handle, format_of(info), &properties);
  if ((properties.optimalTilingFeatures & features) != features) {
    fail("{} cannot {} {} images", adapter_.device.name, action, name_of(info.format));
  }
}

}  // namespace assay::vulkan
