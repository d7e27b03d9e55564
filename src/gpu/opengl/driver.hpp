// Draws with OpenGL 4.5. Images are drawn upside down by OpenGL's convention, so row 0 is the top, and
// FragCoord, derivatives and the fill rule all agree with Vulkan's.
#pragma once

#include "gpu/driver.hpp"
#include "gpu/opengl/program.hpp"

namespace assay::opengl {

class Driver {
 public:
  using Adapter = opengl::Adapter;
  using Program = opengl::Program;
  using Buffer = Object;

  struct Texture {
    gpu::TextureInfo info;
    Object handle;
  };

  static constexpr std::string_view missing =
      "found no EGL device with OpenGL 4.5. Install EGL and your GPU's driver. On Debian and Ubuntu, "
      "libegl1, libegl-mesa0 and libgl1-mesa-dri also give a software device";

  static std::vector<Adapter> adapters(const GpuOptions& /*options*/) { return find_adapters(); }

  explicit Driver(const Adapter& adapter);

  Texture make_texture(const gpu::TextureInfo& info);
  Buffer make_buffer(std::span<const std::byte> bytes);
  [[nodiscard]] Program make_program(const ShaderCode& code) const { return link_program(*context_, code); }

  void clear(Texture& texture, const Color& color);
  void upload(Texture& texture, const Image& pixels);
  void download(Texture& texture, Image& pixels);
  void copy_to_level(Texture& source, Texture& chain, int level);
  void draw(const Draw& draw, const gpu::DrawObjects<Driver>& objects);
  void finish();

 private:
  void render_to(const Texture* color, const Texture* depth);
  void bind_resources(const Draw& draw, const gpu::DrawObjects<Driver>& objects);
  void bind_vertices(const Draw& draw, const gpu::Geometry<Driver>* geometry);

  std::shared_ptr<Context> context_;
  std::string device_name_;
  // These go with the context.
  GLuint framebuffer_ = 0;
  GLuint vertex_array_ = 0;
  GLuint uniforms_ = 0;
  GLuint instances_ = 0;
  std::vector<GLuint> samplers_;  // one for each texture unit
  std::size_t enabled_inputs_ = 0;
};

}  // namespace assay::opengl
