// A logical device, and the objects and memory made from it.
#pragma once

#include <cstddef>

#include "gpu/driver.hpp"
#include "gpu/vulkan/instance.hpp"

namespace assay::vulkan {

struct Buffer {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  std::size_t size = 0;
  std::byte* bytes = nullptr;  // null unless the host can see it
};

struct DeviceImage {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

class Device {
 public:
  explicit Device(const Adapter& adapter);

  [[nodiscard]] Instance& vk() const { return *adapter_.instance; }
  [[nodiscard]] const Adapter& adapter() const { return adapter_; }
  [[nodiscard]] VkDevice handle() const { return device_.get(); }

  template <class Handle>
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  /// The result must not outlive the device.
  template <class Handle>
  Owned<Handle> own(Handle object, Destroy<Handle> destroy) const {
    return {object, [device = handle(), destroy](Handle old) { destroy(device, old, nullptr); }};
  }

  template <class Info, class Handle>
  Owned<Handle> make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                 Handle*),
                     Destroy<Handle> destroy, const std::type_identity_t<Info>& info) const {
    Handle object = nullptr;
    check(create(handle(), &info, nullptr, &object));
    return own(object, destroy);
  }

  enum class Place : std::uint8_t { host, device };
  [[nodiscard]] Buffer make_buffer(std::size_t size, Place place) const;
  [[nodiscard]] DeviceImage make_image(const gpu::TextureInfo& info) const;

  /// Throws "DEVICE cannot ACTION FORMAT images" if the format lacks a feature.
  void require(const gpu::TextureInfo& info, VkFormatFeatureFlags features, std::string_view action) const;

 private:
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, Place place) const;

  Adapter adapter_;
  Owned<VkDevice> device_;
};

VkFormat format_of(const gpu::TextureInfo& info);

inline VkImageAspectFlags aspect_of(const gpu::TextureInfo& info) {
  return info.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

inline VkImageSubresourceRange all_levels(const gpu::TextureInfo& info) {
  return {aspect_of(info), 0, static_cast<std::uint32_t>(info.levels), 0, 1};
}

inline VkExtent3D extent_of(Size size) {
  return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

}  // namespace assay::vulkan
