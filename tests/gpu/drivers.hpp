// A fixture that runs a test on each of Mesa's software drivers, and small draws to give them.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "gpu/gpu_backend.hpp"
#include "spirv/compile/glsl.hpp"

namespace assay::test {

/// Vulkan runs under the validation layer, and whatever that reports fails the test.
class OnMesa : public testing::TestWithParam<GpuApi> {
 protected:
  void SetUp() override {
    static std::map<GpuApi, bool> installed;
    if (!installed.contains(GetParam())) {
      const std::vector<GpuDevice> devices = list_gpus(GetParam());
      installed[GetParam()] = std::ranges::any_of(
          devices, [](const GpuDevice& device) { return device.name.starts_with("llvmpipe"); });
    }
    if (!installed[GetParam()]) {
      ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must have Mesa's software drivers";
      GTEST_SKIP() << "Mesa's software driver is not installed";
    }
    gpu = make_gpu_backend({.api = GetParam(), .device = "llvmpipe", .validation = true});
  }

  void TearDown() override {
    if (gpu) gpu->finish();
  }

  std::unique_ptr<GpuBackend> gpu;
};

/// The sources need no #version, and the fragment shader writes `color`.
inline std::shared_ptr<const Shader> glsl_shader(const std::string& vertex, const std::string& fragment,
                                                 std::vector<ShaderCode::Block> blocks = {}) {
  ShaderCode code{.blocks = std::move(blocks)};
  if (!vertex.empty()) {
    code.vertex = spirv::compile_glsl(spirv::ShaderStage::vertex, {"test.vert", "#version 450\n" + vertex});
  }
  code.fragment =
      spirv::compile_glsl(spirv::ShaderStage::fragment,
                          {"test.frag", "#version 450\nlayout(location = 0) out vec4 color;\n" + fragment});
  return std::make_shared<Shader>(Shader{.name = "test", .code = [code] { return code; }});
}

}  // namespace assay::test
