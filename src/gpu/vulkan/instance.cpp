#include "gpu/vulkan/instance.hpp"

#include <optional>
#include <utility>

#include "base/fail.hpp"
#include "base/platform.hpp"

namespace assay::vulkan {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL append_report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data,
                                             void* reports) {
  static_cast<std::string*>(reports)->append("\n").append(data->pMessage);
  return VK_FALSE;
}

VkResult create_instance(PFN_vkGetInstanceProcAddr find, bool validation, VkInstance& instance) {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "assay",
                                      .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};
  if (validation) {
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &extension;
  }
  return reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"))(&info, nullptr, &instance);
}

std::optional<std::uint32_t> graphics_family(const Instance& vk, VkPhysicalDevice device) {
  std::uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  for (std::uint32_t i = 0; i < count; ++i) {
    if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) return i;
  }
  return std::nullopt;
}

GpuDevice describe(const Instance& vk, VkPhysicalDevice device) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it in
  VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
  vk.GetPhysicalDeviceProperties2(device, &all);
  const VkPhysicalDeviceLimits& limits = all.properties.limits;
  // Mesa's software driver calls itself llvmpipe under both APIs, but people know this one as lavapipe.
  const char* const family = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? "lavapipe" : driver.driverName;
  return {.api = GpuApi::vulkan,
          .name = all.properties.deviceName,
          .driver = *driver.driverInfo ? fmt::format("{} {}", family, driver.driverInfo) : family,
          .software = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
          .subpixel_bits = static_cast<int>(limits.subPixelPrecisionBits),
          .subtexel_bits = static_cast<int>(limits.subTexelPrecisionBits),
          .mipmap_bits = static_cast<int>(limits.mipmapPrecisionBits),
          .max_image_side = static_cast<int>(limits.maxImageDimension2D)};
}

}  // namespace

void check(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: fail("the Vulkan device is out of memory");
    case VK_ERROR_DEVICE_LOST: fail("the Vulkan device was lost; a shader that never ends can do that");
    default:
      if (result < 0) fail("the Vulkan driver failed with VkResult {}", static_cast<int>(result));
  }
}

std::shared_ptr<Instance> Instance::open(bool validation) {
  const auto find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      find_library_function("vulkan", 1, "vkGetInstanceProcAddr"));
  if (!find) return nullptr;
  VkInstance handle = nullptr;
  const VkResult result = create_instance(find, validation, handle);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    fail("the Vulkan validation layer is missing. On Debian and Ubuntu, install vulkan-validationlayers");
  }
  if (result != VK_SUCCESS) return nullptr;

  auto vk = std::make_shared<Instance>();
#define ASSAY_LOAD(name) vk->name = reinterpret_cast<PFN_vk##name>(find(handle, "vk" #name));
  ASSAY_VULKAN_FUNCTIONS(ASSAY_LOAD)
#undef ASSAY_LOAD
  vk->instance_ = {handle, [destroy = vk->DestroyInstance](VkInstance old) { destroy(old, nullptr); }};
  if (!vk->CmdBeginRendering) return nullptr;  // a loader from before Vulkan 1.3
  if (validation) vk->collect_reports();
  return vk;
}

void Instance::collect_reports() {
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = append_report,
      .pUserData = &reports_};
  VkDebugUtilsMessengerEXT messenger = nullptr;
  check(CreateDebugUtilsMessengerEXT(handle(), &info, nullptr, &messenger));
  messenger_ = {messenger, [this](VkDebugUtilsMessengerEXT old) {
                  DestroyDebugUtilsMessengerEXT(handle(), old, nullptr);
                }};
}

void Instance::throw_reports() {
  if (!reports_.empty()) fail("the Vulkan validation layer reports:{}", std::exchange(reports_, {}));
}

std::vector<Adapter> find_adapters(bool validation) {
  const std::shared_ptr<Instance> vk = Instance::open(validation);
  std::uint32_t count = 0;
  if (!vk || vk->EnumeratePhysicalDevices(vk->handle(), &count, nullptr) != VK_SUCCESS) return {};
  std::vector<VkPhysicalDevice> devices(count);
  check(vk->EnumeratePhysicalDevices(vk->handle(), &count, devices.data()));

  std::vector<Adapter> adapters;
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(device, &properties);
    const std::optional<std::uint32_t> family = graphics_family(*vk, device);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !family) continue;
    adapters.push_back({describe(*vk, device), vk, device, *family, properties.limits});
  }
  return adapters;
}

}  // namespace assay::vulkan
