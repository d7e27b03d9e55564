#include "gpu/opengl/driver.hpp"

#include <array>
#include <utility>

#include "base/fail.hpp"

namespace assay::opengl {
namespace {

using gpu::translate;

constexpr std::array<GLenum, 10> blend_factors = {GL_ZERO,      GL_ONE,
                                                  GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                                  GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                                  GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                                  GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA};
constexpr std::array<GLenum, 5> blend_operations = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                                    GL_MIN, GL_MAX};
constexpr std::array wraps = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER};
constexpr std::array filters = {GL_NEAREST, GL_LINEAR};
/// By mip filter, then by filter.
constexpr std::array mipmapped_filters = {std::array{GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                          std::array{GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};

struct PixelLayout {
  GLenum internal_format;
  GLenum channels;
  GLenum type;
};

PixelLayout layout_of(const gpu::TextureInfo& info) {
  if (info.depth) return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
  switch (info.format) {
    case Format::r8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case Format::rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case Format::rgba8_srgb: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case Format::rgb10a2: return {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
    case Format::rgba16: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
    case Format::r11g11b10f: return {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV};
    case Format::r16f: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    case Format::rg16f: return {GL_RG16F, GL_RG, GL_HALF_FLOAT};
    case Format::rgba16f: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case Format::r32f: return {GL_R32F, GL_RED, GL_FLOAT};
    case Format::rgba32f: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
  }
  return {};
}

void set_enabled(const Functions& gl, GLenum capability, bool on) {
  (on ? gl.Enable : gl.Disable)(capability);
}

void set_state(const Functions& gl, const Draw& draw) {
  set_enabled(gl, GL_CULL_FACE, draw.mesh && draw.cull != Cull::none);
  gl.CullFace(draw.cull == Cull::front ? GL_FRONT : GL_BACK);
  set_enabled(gl, GL_DEPTH_TEST, draw.depth.has_value());
  gl.DepthMask(draw.depth_write);

  const auto& [color, alpha] = draw.blend;
  set_enabled(gl, GL_BLEND, !draw.blend.replaces());
  gl.BlendFuncSeparate(translate(color.source, blend_factors), translate(color.target, blend_factors),
                       translate(alpha.source, blend_factors), translate(alpha.target, blend_factors));
  gl.BlendEquationSeparate(translate(color.operation, blend_operations),
                           translate(alpha.operation, blend_operations));
}

void set_sampler(const Functions& gl, GLuint name, const Sampler& sampler, bool mipmapped) {
  const auto& minifying = mipmapped ? translate(sampler.mip_filter, mipmapped_filters) : filters;
  gl.SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, translate(sampler.filter, minifying));
  gl.SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, translate(sampler.filter, filters));
  gl.SamplerParameteri(name, GL_TEXTURE_WRAP_S, translate(sampler.wrap, wraps));
  gl.SamplerParameteri(name, GL_TEXTURE_WRAP_T, translate(sampler.wrap, wraps));
  gl.SamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, sampler.border.data());
}

void fill_buffer(const Functions& gl, GLuint buffer, std::span<const std::byte> bytes, GLenum usage) {
  gl.NamedBufferData(buffer, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage);
}

}  // namespace

Driver::Driver(const Adapter& adapter) : context_(adapter.context), device_name_(adapter.device.name) {
  const Functions& gl = context_->use();
  gl.CreateFramebuffers(1, &framebuffer_);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl.CreateVertexArrays(1, &vertex_array_);
  gl.BindVertexArray(vertex_array_);
  gl.VertexArrayBindingDivisor(vertex_array_, 1, 1);
  gl.CreateBuffers(1, &uniforms_);
  gl.CreateBuffers(1, &instances_);

  gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  gl.FrontFace(GL_CW);  // drawing upside down reverses the winding
  gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  gl.Disable(GL_DITHER);
  gl.Enable(GL_FRAMEBUFFER_SRGB);
  gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  context_->check();
}

Driver::Texture Driver::make_texture(const gpu::TextureInfo& info) {
  const Functions& gl = context_->use();
  GLuint name = 0;
  gl.CreateTextures(GL_TEXTURE_2D, 1, &name);
  Texture texture{info, {name, [context = context_](GLuint old) { context->use().DeleteTextures(1, &old); }}};
  gl.TextureStorage2D(name, info.levels, layout_of(info).internal_format, info.size.width, info.size.height);
  context_->check();
  return texture;
}

Object Driver::make_buffer(std::span<const std::byte> bytes) {
  const Functions& gl = context_->use();
  GLuint name = 0;
  gl.CreateBuffers(1, &name);
  fill_buffer(gl, name, bytes, GL_STATIC_DRAW);
  return {name, [context = context_](GLuint old) { context->use().DeleteBuffers(1, &old); }};
}

void Driver::render_to(const Texture* color, const Texture* depth) {
  const Functions& gl = context_->use();
  const gpu::TextureInfo& info = (color ? color : depth)->info;
  gl.NamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, color ? color->handle.name() : 0, 0);
  gl.NamedFramebufferTexture(framebuffer_, GL_DEPTH_ATTACHMENT, depth ? depth->handle.name() : 0, 0);
  if (gl.CheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    context_->check();
    fail("{} cannot draw into {} images", device_name_, name_of(info.format));
  }
  gl.Viewport(0, 0, info.size.width, info.size.height);
}

void Driver::clear(Texture& texture, const Color& color) {
  const bool depth = texture.info.depth;
  render_to(depth ? nullptr : &texture, depth ? &texture : nullptr);
  const Functions& gl = context_->use();
  gl.DepthMask(GL_TRUE);
  gl.ClearBufferfv(depth ? GL_DEPTH : GL_COLOR, 0, color.data());
}

void Driver::upload(Texture& texture, const Image& pixels) {
  std::vector<std::byte> bytes(texture.info.bytes());
  pixels.write_packed(bytes.data(), texture.info.pitch());
  const PixelLayout layout = layout_of(texture.info);
  context_->use().TextureSubImage2D(texture.handle.name(), 0, 0, 0, pixels.width(), pixels.height(),
                                    layout.channels, layout.type, bytes.data());
}

void Driver::download(Texture& texture, Image& pixels) {
  std::vector<std::byte> bytes(texture.info.bytes());
  if (!std::in_range<GLsizei>(bytes.size())) fail("OpenGL cannot read back an image of 2 GiB or more");
  const PixelLayout layout = layout_of(texture.info);
  context_->use().GetTextureImage(texture.handle.name(), 0, layout.channels, layout.type,
                                  static_cast<GLsizei>(bytes.size()), bytes.data());
  pixels.read_packed(bytes.data(), texture.info.pitch());
}

void Driver::copy_to_level(Texture& source, Texture& chain, int level) {
  context_->use().CopyImageSubData(source.handle.name(), GL_TEXTURE_2D, 0, 0, 0, 0, chain.handle.name(),
                                   GL_TEXTURE_2D, level, 0, 0, 0, source.info.size.width,
                                   source.info.size.height, 1);
}

void Driver::bind_resources(const Draw& draw, const gpu::DrawObjects<Driver>& objects) {
  const Functions& gl = context_->use();
  const std::vector<ShaderCode::Block>& blocks = objects.program->blocks;
  fill_buffer(gl, uniforms_, gpu::padded_uniforms(draw, blocks), GL_STREAM_DRAW);
  for (GLuint k = 0; k < blocks.size(); ++k) {
    gl.BindBufferRange(GL_UNIFORM_BUFFER, k, uniforms_, blocks[k].offset,
                       static_cast<GLsizeiptr>(gpu::bound_size(blocks[k])));
  }
  for (GLuint unit = 0; unit < draw.textures.size(); ++unit) {
    if (unit == samplers_.size()) gl.CreateSamplers(1, &samplers_.emplace_back());
    const Texture& texture = *objects.textures[unit];
    set_sampler(gl, samplers_[unit], draw.textures[unit].sampler, texture.info.levels > 1);
    gl.BindSampler(unit, samplers_[unit]);
    gl.BindTextureUnit(unit, texture.handle.name());
  }
}

void Driver::bind_vertices(const Draw& draw, const gpu::Geometry<Driver>* geometry) {
  const Functions& gl = context_->use();
  const std::vector<gpu::VertexInput> inputs = gpu::vertex_inputs(draw);
  for (GLuint location = inputs.size(); location < enabled_inputs_; ++location) {
    gl.DisableVertexArrayAttrib(vertex_array_, location);
  }
  enabled_inputs_ = inputs.size();
  for (GLuint location = 0; location < inputs.size(); ++location) {
    const gpu::VertexInput& input = inputs[location];
    gl.EnableVertexArrayAttrib(vertex_array_, location);
    gl.VertexArrayAttribFormat(vertex_array_, location, input.floats, GL_FLOAT, GL_FALSE, input.offset);
    gl.VertexArrayAttribBinding(vertex_array_, location, input.buffer);
  }
  if (!geometry) return;

  constexpr GLsizei float_bytes = sizeof(float);
  fill_buffer(gl, instances_, std::as_bytes(std::span(draw.instances.values)), GL_STREAM_DRAW);
  gl.VertexArrayVertexBuffer(vertex_array_, 0, geometry->vertices.name(), 0,
                             draw.mesh->vertices().stride() * float_bytes);
  gl.VertexArrayVertexBuffer(vertex_array_, 1, instances_, 0, draw.instances.stride() * float_bytes);
  gl.VertexArrayElementBuffer(vertex_array_, geometry->indices.name());
}

void Driver::draw(const Draw& draw, const gpu::DrawObjects<Driver>& objects) {
  const Functions& gl = context_->use();
  render_to(objects.target, objects.depth);
  set_state(gl, draw);
  gl.UseProgram(objects.program->handle.name());
  bind_resources(draw, objects);
  bind_vertices(draw, objects.geometry);
  if (draw.mesh) {
    gl.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.mesh->indices().size()), GL_UNSIGNED_INT,
                             nullptr, static_cast<GLsizei>(draw.instance_count));
  } else {
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
  }
  context_->check();
}

void Driver::finish() {
  context_->use().Finish();
  context_->check();
}

}  // namespace assay::opengl
