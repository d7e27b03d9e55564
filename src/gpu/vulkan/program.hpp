// A shader's modules, and one pipeline for each state that it has been drawn with.
#pragma once

#include <list>

#include "gpu/vulkan/device.hpp"

namespace assay::vulkan {

/// Everything in a draw that Vulkan bakes into a pipeline.
struct PipelineState {
  std::vector<gpu::VertexInput> inputs;
  std::size_t texture_count = 0;
  Cull cull = Cull::none;
  Blend blend;
  VkFormat color_format = VK_FORMAT_UNDEFINED;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;  // undefined means no depth test
  bool depth_write = false;
  bool operator==(const PipelineState&) const = default;
};

struct Pipeline {
  PipelineState state;
  Owned<VkDescriptorSetLayout> set_layout;
  Owned<VkPipelineLayout> layout;
  Owned<VkPipeline> handle;
};

class Program {
 public:
  Program(const Device& device, const ShaderCode& code);

  [[nodiscard]] const std::vector<ShaderCode::Block>& blocks() const { return blocks_; }
  const Pipeline& pipeline(const PipelineState& state);

 private:
  [[nodiscard]] Owned<VkPipeline> compile(const PipelineState& state, VkPipelineLayout layout) const;

  const Device& device_;
  std::vector<ShaderCode::Block> blocks_;
  Owned<VkShaderModule> vertex_;
  Owned<VkShaderModule> fragment_;
  std::list<Pipeline> pipelines_;
};

Owned<VkSampler> make_sampler(const Device& device, const Sampler& sampler);

}  // namespace assay::vulkan
