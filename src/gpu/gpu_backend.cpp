#include "gpu/gpu_backend.hpp"

#include <algorithm>
#include <cctype>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "gpu/driver_backend.hpp"
#include "gpu/opengl/driver.hpp"
#include "gpu/vulkan/driver.hpp"

namespace assay {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return lower_case(text).contains(lower_case(part));
}

/// A number below 100 is an index, and never part of a name such as "RTX 4090".
bool is_wanted(const GpuDevice& device, std::size_t index, const std::string& wanted) {
  if (wanted.empty()) return true;
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(wanted) == index;
  }
  return mentions(device.name, wanted) || mentions(device.driver, wanted);
}

template <class Adapter>
std::vector<Adapter> hardware_first(std::vector<Adapter> adapters) {
  std::stable_partition(adapters.begin(), adapters.end(),
                        [](const Adapter& a) { return !a.device.software; });
  return adapters;
}

template <class Driver>
std::vector<GpuDevice> devices_of() {
  std::vector<GpuDevice> devices;
  for (const auto& adapter : hardware_first(Driver::adapters({}))) devices.push_back(adapter.device);
  return devices;
}

template <class Driver>
std::unique_ptr<GpuBackend> open_device(const GpuOptions& options) {
  const auto adapters = hardware_first(Driver::adapters(options));
  if (adapters.empty()) fail("{}", Driver::missing);
  std::string choices;
  for (std::size_t i = 0; i < adapters.size(); ++i) {
    const GpuDevice& device = adapters[i].device;
    if (is_wanted(device, i, options.device))
      return std::make_unique<gpu::DriverBackend<Driver>>(adapters[i]);
    choices += fmt::format("\n  {}: {} ({})", i, device.name, device.driver);
  }
  fail("no {} device matches '{}'. The devices are:{}", name_of(options.api), options.device, choices);
}

}  // namespace

std::vector<GpuDevice> list_gpus(GpuApi api) {
  return api == GpuApi::vulkan ? devices_of<vulkan::Driver>() : devices_of<opengl::Driver>();
}

std::unique_ptr<GpuBackend> make_gpu_backend(const GpuOptions& options) {
  return options.api == GpuApi::vulkan ? open_device<vulkan::Driver>(options)
                                       : open_device<opengl::Driver>(options);
}

}  // namespace assay
