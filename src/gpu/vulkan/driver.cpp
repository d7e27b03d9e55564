#include "gpu/vulkan/driver.hpp"

#include <algorithm>

namespace assay::vulkan {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

VkImageSubresourceLayers level_of(const gpu::TextureInfo& info, int level) {
  return {aspect_of(info), static_cast<std::uint32_t>(level), 0, 1};
}

VkBufferImageCopy whole_image(const gpu::TextureInfo& info, const Staged& staged) {
  return {.bufferOffset = staged.offset,
          .imageSubresource = level_of(info, 0),
          .imageExtent = extent_of(info.size)};
}

VkImageView view_of(const Driver::Texture* texture) { return texture ? texture->image.view.get() : nullptr; }

/// Takes over the texture's pending clear.
VkRenderingAttachmentInfo attach(Driver::Texture& texture) {
  VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = view_of(&texture),
                                       .imageLayout = general,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  if (const std::optional<Color> color = std::exchange(texture.pending_clear, {})) {
    attachment.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    if (texture.info.depth) {
      attachment.clearValue.depthStencil = {color->front(), 0};
    } else {
      std::copy(color->begin(), color->end(), attachment.clearValue.color.float32);
    }
  }
  return attachment;
}

}  // namespace

Driver::Texture Driver::make_texture(const gpu::TextureInfo& info) {
  Texture texture{info, device_.make_image(info)};
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                     .newLayout = general,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = texture.image.handle.get(),
                                     .subresourceRange = all_levels(info)};
  device_.vk().CmdPipelineBarrier(commands_.after_barrier(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
  return texture;
}

Buffer Driver::make_buffer(std::span<const std::byte> bytes) {
  if (bytes.empty()) return {};
  commands_.make_room();
  Buffer buffer = device_.make_buffer(bytes.size(), Device::Place::device);
  const Staged staged = commands_.stage(bytes);
  const VkBufferCopy region{staged.offset, 0, bytes.size()};
  device_.vk().CmdCopyBuffer(commands_.after_barrier(), staged.buffer, buffer.handle.get(), 1, &region);
  return buffer;
}

void Driver::clear(Texture& texture, const Color& color) { texture.pending_clear = color; }

void Driver::apply_clear(Texture& texture) {
  if (!texture.pending_clear) return;
  if (texture.info.depth) {
    render_to(nullptr, &texture);
  } else {
    render_to(&texture, nullptr);
  }
}

void Driver::upload(Texture& texture, const Image& pixels) {
  commands_.make_room();
  texture.pending_clear.reset();
  const Staged staged = commands_.stage(texture.info.bytes());
  pixels.write_packed(staged.bytes, texture.info.pitch());
  const VkBufferImageCopy region = whole_image(texture.info, staged);
  device_.vk().CmdCopyBufferToImage(commands_.after_barrier(), staged.buffer, texture.image.handle.get(),
                                    general, 1, &region);
}

void Driver::download(Texture& texture, Image& pixels) {
  apply_clear(texture);
  const Staged staged = commands_.stage(texture.info.bytes());
  const VkBufferImageCopy region = whole_image(texture.info, staged);
  device_.vk().CmdCopyImageToBuffer(commands_.after_barrier(), texture.image.handle.get(), general,
                                    staged.buffer, 1, &region);
  commands_.submit();
  pixels.read_packed(staged.bytes, texture.info.pitch());
}

void Driver::copy_to_level(Texture& source, Texture& chain, int level) {
  apply_clear(source);
  const VkImageCopy region{.srcSubresource = level_of(source.info, 0),
                           .dstSubresource = level_of(chain.info, level),
                           .extent = extent_of(source.info.size)};
  device_.vk().CmdCopyImage(commands_.after_barrier(), source.image.handle.get(), general,
                            chain.image.handle.get(), general, 1, &region);
}

VkCommandBuffer Driver::render_to(Texture* color, Texture* depth) {
  const bool clears = (color && color->pending_clear) || (depth && depth->pending_clear);
  VkCommandBuffer buffer = commands_.rendering_to(view_of(color), view_of(depth));
  if (buffer && !clears) return buffer;

  const VkExtent3D extent = extent_of((color ? color : depth)->info.size);
  const VkRect2D area{{0, 0}, {extent.width, extent.height}};
  const VkRenderingAttachmentInfo color_attachment = color ? attach(*color) : VkRenderingAttachmentInfo{};
  const VkRenderingAttachmentInfo depth_attachment = depth ? attach(*depth) : VkRenderingAttachmentInfo{};
  buffer = commands_.begin_rendering({.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                      .renderArea = area,
                                      .layerCount = 1,
                                      .colorAttachmentCount = color ? 1U : 0U,
                                      .pColorAttachments = &color_attachment,
                                      .pDepthAttachment = depth ? &depth_attachment : nullptr});
  // A negative height puts +y at the top, as in Direct3D.
  const auto height = static_cast<float>(extent.height);
  const VkViewport viewport{0, height, static_cast<float>(extent.width), -height, 0, 1};
  device_.vk().CmdSetViewport(buffer, 0, 1, &viewport);
  device_.vk().CmdSetScissor(buffer, 0, 1, &area);
  return buffer;
}

VkSampler Driver::sampler_for(const Sampler& sampler) {
  for (const auto& [known, handle] : samplers_) {
    if (known == sampler) return handle.get();
  }
  return samplers_.emplace_back(sampler, make_sampler(device_, sampler)).second.get();
}

VkDescriptorSet Driver::bind(const Draw& draw, const gpu::DrawObjects<Driver>& objects,
                             const Pipeline& pipeline) {
  VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                             .dstSet = commands_.allocate_set(pipeline.set_layout.get()),
                             .descriptorCount = 1,
                             .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
  VkDescriptorBufferInfo range{};
  VkDescriptorImageInfo image{};
  write.pBufferInfo = &range;
  write.pImageInfo = &image;

  const Staged uniforms = commands_.stage(gpu::padded_uniforms(draw, objects.program->blocks()));
  for (const ShaderCode::Block block : objects.program->blocks()) {
    range = {uniforms.buffer, uniforms.offset + block.offset, gpu::bound_size(block)};
    device_.vk().UpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
    ++write.dstBinding;
  }

  write.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  for (std::size_t slot = 0; slot < draw.textures.size(); ++slot) {
    Texture& texture = *objects.textures[slot];
    Sampler sampler = draw.textures[slot].sampler;
    if (texture.info.levels == 1) sampler.mip_filter = Filter::nearest;
    if (sampler.filter == Filter::linear || sampler.mip_filter == Filter::linear) {
      device_.require(texture.info, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, "filter");
    }
    apply_clear(texture);
    image = {sampler_for(sampler), view_of(&texture), general};
    write.dstBinding = ShaderCode::first_texture_binding + slot;
    device_.vk().UpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
  }
  return write.dstSet;
}

void Driver::draw(const Draw& draw, const gpu::DrawObjects<Driver>& objects) {
  const Instance& vk = device_.vk();
  if (!draw.blend.replaces()) {
    device_.require(objects.target->info, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, "blend into");
  }
  const Pipeline& pipeline = objects.program->pipeline(
      {.inputs = gpu::vertex_inputs(draw),
       .texture_count = draw.textures.size(),
       .cull = draw.mesh ? draw.cull : Cull::none,
       .blend = draw.blend,
       .color_format = format_of(objects.target->info),
       .depth_format = objects.depth ? format_of(objects.depth->info) : VK_FORMAT_UNDEFINED,
       .depth_write = objects.depth && draw.depth_write});
  commands_.make_room();
  VkDescriptorSet set = bind(draw, objects, pipeline);
  VkCommandBuffer buffer = render_to(objects.target, objects.depth);
  vk.CmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle.get());
  vk.CmdBindDescriptorSets(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.layout.get(), 0, 1, &set, 0,
                           nullptr);
  if (!objects.geometry) {
    vk.CmdDraw(buffer, 3, 1, 0, 0);
    return;
  }

  if (VkBuffer vertices = objects.geometry->vertices.handle.get()) {
    const VkDeviceSize start = 0;
    vk.CmdBindVertexBuffers(buffer, 0, 1, &vertices, &start);
  }
  if (!draw.instances.layout.empty()) {
    const Staged instances = commands_.stage(std::as_bytes(std::span(draw.instances.values)));
    vk.CmdBindVertexBuffers(buffer, 1, 1, &instances.buffer, &instances.offset);
  }
  vk.CmdBindIndexBuffer(buffer, objects.geometry->indices.handle.get(), 0, VK_INDEX_TYPE_UINT32);
  vk.CmdDrawIndexed(buffer, draw.mesh->indices().size(), draw.instance_count, 0, 0, 0);
}

void Driver::finish() { commands_.submit(); }

}  // namespace assay::vulkan
