// OpenGL 4.5 contexts on EGL's devices, which need no window system.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <functional>
#include <memory>
#include <vector>

#include "gpu/gpu_backend.hpp"

// clang-format off
#define ASSAY_OPENGL_FUNCTIONS(X)                                                                           \
  X(AttachShader) X(BindBufferRange) X(BindFramebuffer) X(BindSampler) X(BindTextureUnit)                   \
  X(BindVertexArray) X(BlendEquationSeparate) X(BlendFuncSeparate) X(CheckNamedFramebufferStatus)           \
  X(ClearBufferfv) X(ClipControl) X(CompileShader) X(CopyImageSubData) X(CreateBuffers)                     \
  X(CreateFramebuffers) X(CreateProgram) X(CreateSamplers) X(CreateShader) X(CreateTextures)                \
  X(CreateVertexArrays) X(CullFace) X(DeleteBuffers) X(DeleteProgram) X(DeleteShader) X(DeleteTextures)     \
  X(DepthMask) X(Disable) X(DisableVertexArrayAttrib) X(DrawArrays) X(DrawElementsInstanced) X(Enable)      \
  X(EnableVertexArrayAttrib) X(Finish) X(FrontFace) X(GetError) X(GetIntegerv) X(GetProgramInfoLog)         \
  X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetTextureImage) X(LinkProgram)         \
  X(NamedBufferData) X(NamedFramebufferTexture) X(PixelStorei) X(ProvokingVertex) X(SamplerParameterfv)     \
  X(SamplerParameteri) X(ShaderSource) X(TextureStorage2D) X(TextureSubImage2D) X(UseProgram)               \
  X(VertexArrayAttribBinding) X(VertexArrayAttribFormat) X(VertexArrayBindingDivisor)                       \
  X(VertexArrayElementBuffer) X(VertexArrayVertexBuffer) X(Viewport)
// clang-format on

namespace assay::opengl {

/// Named as in OpenGL, without the `gl`.
struct Functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is being declared
#define ASSAY_DECLARE(name) decltype(&gl##name) name = nullptr;
  ASSAY_OPENGL_FUNCTIONS(ASSAY_DECLARE)
#undef ASSAY_DECLARE
};

/// The name of an OpenGL object, which is deleted with its last owner.
class Object {
 public:
  Object() = default;
  Object(GLuint name, std::function<void(GLuint)> destroy);
  [[nodiscard]] GLuint name() const { return name_ ? *name_ : 0; }

 private:
  std::shared_ptr<const GLuint> name_;
};

class Context {
 public:
  /// Null if the device has no OpenGL 4.5.
  static std::shared_ptr<Context> open(EGLDeviceEXT device);

  Context(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Makes this context current, since a thread may have several.
  [[nodiscard]] const Functions& use() const;
  /// Throws if a call has failed since the last check.
  void check() const;

 private:
  EGLDisplay display_;
  EGLContext context_;
};

struct Adapter {
  GpuDevice device;
  std::shared_ptr<Context> context;
};

std::vector<Adapter> find_adapters();

}  // namespace assay::opengl
