// Real drivers behind the Backend interface. They are loaded on first use, so Assay runs where none is
// installed.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frame/backend.hpp"

namespace assay {

enum class GpuApi : std::uint8_t { vulkan, opengl };

constexpr std::string_view name_of(GpuApi api) { return api == GpuApi::vulkan ? "vulkan" : "opengl"; }

/// A device as its driver describes it.
struct GpuDevice {
  GpuApi api = GpuApi::vulkan;
  std::string name;
  std::string driver;
  bool software = false;
  /// Fraction bits of vertex positions, of filter weights and of the mip level.
  /// OpenGL reports only the first; the others are then Direct3D's 8 and Vulkan 1.4's 6.
  int subpixel_bits = 8;
  int subtexel_bits = 8;
  int mipmap_bits = 6;
  int max_image_side = 0;
};

/// The devices with Vulkan 1.3 or OpenGL 4.5, hardware first. Empty where there is no loader or driver.
std::vector<GpuDevice> list_gpus(GpuApi api);

struct GpuOptions {
  GpuApi api = GpuApi::vulkan;
  /// An index into list_gpus, or part of a device's name or driver in any case. Empty means the first.
  std::string device;
  /// Runs Vulkan under the Khronos validation layer. Whatever it reports is thrown as an Error.
  bool validation = false;
};

/// Compiled code and uploaded meshes are kept for as long as their Shader and Mesh live.
/// A backend belongs to the thread that made it.
class GpuBackend : public Backend {
 public:
  [[nodiscard]] virtual const GpuDevice& device() const = 0;
};

/// Throws an Error that says what to install, or which devices there are.
std::unique_ptr<GpuBackend> make_gpu_backend(const GpuOptions& options);

}  // namespace assay
