#include "gpu/vulkan/program.hpp"

#include <array>

#include "base/fail.hpp"

namespace assay::vulkan {
namespace {

using gpu::translate;

constexpr std::array blend_factors = {VK_BLEND_FACTOR_ZERO,      VK_BLEND_FACTOR_ONE,
                                      VK_BLEND_FACTOR_SRC_COLOR, VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                      VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                      VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                      VK_BLEND_FACTOR_DST_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA};
constexpr std::array blend_operations = {VK_BLEND_OP_ADD, VK_BLEND_OP_SUBTRACT, VK_BLEND_OP_REVERSE_SUBTRACT,
                                         VK_BLEND_OP_MIN, VK_BLEND_OP_MAX};
constexpr std::array cull_modes = {VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT};
constexpr std::array filters = {VK_FILTER_NEAREST, VK_FILTER_LINEAR};
constexpr std::array mip_filters = {VK_SAMPLER_MIPMAP_MODE_NEAREST, VK_SAMPLER_MIPMAP_MODE_LINEAR};
constexpr std::array wraps = {VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                              VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
constexpr std::array float_vectors = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT,
                                      VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};

VkBorderColor border_of(const Color& color) {
  if (color[3] == 0) return VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
  return color[0] == 0 ? VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK : VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
}

VkPipelineColorBlendAttachmentState blend_state(const Blend& blend) {
  return {.blendEnable = !blend.replaces(),
          .srcColorBlendFactor = translate(blend.color.source, blend_factors),
          .dstColorBlendFactor = translate(blend.color.target, blend_factors),
          .colorBlendOp = translate(blend.color.operation, blend_operations),
          .srcAlphaBlendFactor = translate(blend.alpha.source, blend_factors),
          .dstAlphaBlendFactor = translate(blend.alpha.target, blend_factors),
          .alphaBlendOp = translate(blend.alpha.operation, blend_operations),
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                            VK_COLOR_COMPONENT_A_BIT};
}

struct VertexLayout {
  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
};

VertexLayout vertex_layout(const std::vector<gpu::VertexInput>& inputs) {
  VertexLayout layout;
  for (const gpu::VertexInput& input : inputs) {
    if (input.offset == 0) {
      layout.buffers.push_back(
          {input.buffer, 0, input.buffer == 0 ? VK_VERTEX_INPUT_RATE_VERTEX : VK_VERTEX_INPUT_RATE_INSTANCE});
    }
    layout.buffers.back().stride += input.floats * sizeof(float);
    const auto location = static_cast<std::uint32_t>(layout.attributes.size());
    layout.attributes.push_back({location, input.buffer, float_vectors.at(input.floats - 1), input.offset});
  }
  return layout;
}

Owned<VkShaderModule> make_module(const Device& device, const std::vector<std::uint32_t>& words) {
  return device.make(device.vk().CreateShaderModule, device.vk().DestroyShaderModule,
                     {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                      .codeSize = words.size() * sizeof words[0],
                      .pCode = words.data()});
}

Owned<VkDescriptorSetLayout> make_set_layout(const Device& device, std::size_t blocks, std::size_t textures) {
  constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  bindings.reserve(blocks + textures);
  for (std::uint32_t k = 0; k < blocks; ++k)
    bindings.push_back({k, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, stages});
  for (std::uint32_t k = 0; k < textures; ++k) {
    bindings.push_back(
        {ShaderCode::first_texture_binding + k, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, stages});
  }
  return device.make(device.vk().CreateDescriptorSetLayout, device.vk().DestroyDescriptorSetLayout,
                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                      .pBindings = bindings.data()});
}

void check_limit(const Device& device, std::string_view what, std::size_t wanted, std::size_t limit) {
  if (wanted > limit) fail("{} allows {} {}, not {}", device.adapter().device.name, limit, what, wanted);
}

}  // namespace

Program::Program(const Device& device, const ShaderCode& code)
    : device_(device),
      blocks_(code.blocks),
      vertex_(make_module(device, code.vertex)),
      fragment_(make_module(device, code.fragment)) {
  for (const ShaderCode::Block block : blocks_) {
    check_limit(device, "bytes in a uniform block", block.size,
                device.adapter().limits.maxUniformBufferRange);
  }
}

const Pipeline& Program::pipeline(const PipelineState& state) {
  for (const Pipeline& known : pipelines_) {
    if (known.state == state) return known;
  }
  const VkPhysicalDeviceLimits& limits = device_.adapter().limits;
  check_limit(device_, "textures", state.texture_count, limits.maxPerStageDescriptorSamplers);
  check_limit(device_, "vertex inputs", state.inputs.size(), limits.maxVertexInputAttributes);

  Pipeline made{state, make_set_layout(device_, blocks_.size(), state.texture_count)};
  VkDescriptorSetLayout set_layout = made.set_layout.get();
  made.layout = device_.make(device_.vk().CreatePipelineLayout, device_.vk().DestroyPipelineLayout,
                             {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                              .setLayoutCount = 1,
                              .pSetLayouts = &set_layout});
  made.handle = compile(state, made.layout.get());
  return pipelines_.emplace_back(std::move(made));
}

Owned<VkPipeline> Program::compile(const PipelineState& state, VkPipelineLayout layout) const {
  constexpr VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  const std::array<VkPipelineShaderStageCreateInfo, 2> stages = {{
      {.sType = stage, .stage = VK_SHADER_STAGE_VERTEX_BIT, .module = vertex_.get(), .pName = "main"},
      {.sType = stage, .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .module = fragment_.get(), .pName = "main"},
  }};
  const VertexLayout vertices = vertex_layout(state.inputs);
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<std::uint32_t>(vertices.buffers.size()),
      .pVertexBindingDescriptions = vertices.buffers.data(),
      .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(vertices.attributes.size()),
      .pVertexAttributeDescriptions = vertices.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = static_cast<VkCullModeFlags>(translate(state.cull, cull_modes)),
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = state.depth_format != VK_FORMAT_UNDEFINED,
      .depthWriteEnable = state.depth_write,
      .depthCompareOp = VK_COMPARE_OP_LESS};
  const VkPipelineColorBlendAttachmentState attachment = blend_state(state.blend);
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &attachment};
  const std::array dynamic_states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = dynamic_states.size(),
      .pDynamicStates = dynamic_states.data()};
  const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                              .colorAttachmentCount = 1,
                                              .pColorAttachmentFormats = &state.color_format,
                                              .depthAttachmentFormat = state.depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout};
  VkPipeline compiled = nullptr;
  check(device_.vk().CreateGraphicsPipelines(device_.handle(), nullptr, 1, &info, nullptr, &compiled));
  return device_.own(compiled, device_.vk().DestroyPipeline);
}

Owned<VkSampler> make_sampler(const Device& device, const Sampler& sampler) {
  return device.make(device.vk().CreateSampler, device.vk().DestroySampler,
                     {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                      .magFilter = translate(sampler.filter, filters),
                      .minFilter = translate(sampler.filter, filters),
                      .mipmapMode = translate(sampler.mip_filter, mip_filters),
                      .addressModeU = translate(sampler.wrap, wraps),
                      .addressModeV = translate(sampler.wrap, wraps),
                      .maxLod = VK_LOD_CLAMP_NONE,
                      .borderColor = border_of(sampler.border)});
}

}  // namespace assay::vulkan
