#include "gpu/opengl/context.hpp"

#include <array>
#include <optional>

#include "base/fail.hpp"
#include "base/platform.hpp"

namespace assay::opengl {
namespace {

struct Library {
  Functions gl;
  PFNEGLBINDAPIPROC BindAPI = nullptr;
  PFNEGLCREATECONTEXTPROC CreateContext = nullptr;
  PFNEGLDESTROYCONTEXTPROC DestroyContext = nullptr;
  PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext = nullptr;
  PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplay = nullptr;
  PFNEGLINITIALIZEPROC Initialize = nullptr;
  PFNEGLMAKECURRENTPROC MakeCurrent = nullptr;
  PFNEGLQUERYDEVICESEXTPROC QueryDevices = nullptr;
};

std::optional<Library> load_library() {
  const auto find =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(find_library_function("EGL", 1, "eglGetProcAddress"));
  if (!find) return std::nullopt;
  bool complete = true;
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    complete = complete && function;
  };
  Library egl;
  load(egl.BindAPI, "eglBindAPI");
  load(egl.CreateContext, "eglCreateContext");
  load(egl.DestroyContext, "eglDestroyContext");
  load(egl.GetCurrentContext, "eglGetCurrentContext");
  load(egl.GetPlatformDisplay, "eglGetPlatformDisplayEXT");
  load(egl.Initialize, "eglInitialize");
  load(egl.MakeCurrent, "eglMakeCurrent");
  load(egl.QueryDevices, "eglQueryDevicesEXT");
#define ASSAY_LOAD(name) load(egl.gl.name, "gl" #name);
  ASSAY_OPENGL_FUNCTIONS(ASSAY_LOAD)
#undef ASSAY_LOAD
  return complete ? std::optional(egl) : std::nullopt;
}

const std::optional<Library>& library() {
  static const std::optional<Library> loaded = load_library();
  return loaded;
}

GpuDevice describe(const Functions& gl) {
  const auto text = [&](GLenum name) {
    return std::string(reinterpret_cast<const char*>(gl.GetString(name)));
  };
  GpuDevice device{.api = GpuApi::opengl, .name = text(GL_RENDERER), .driver = text(GL_VERSION)};
  device.software = device.name.contains("llvmpipe");
  gl.GetIntegerv(GL_SUBPIXEL_BITS, &device.subpixel_bits);
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &device.max_image_side);
  return device;
}

}  // namespace

Object::Object(GLuint name, std::function<void(GLuint)> destroy)
    : name_(new GLuint(name), [destroy = std::move(destroy)](const GLuint* old) {
        destroy(*old);
        delete old;
      }) {}

std::shared_ptr<Context> Context::open(EGLDeviceEXT device) {
  const Library& egl = *library();
  // A device has one display for the whole process, so it is never terminated.
  EGLDisplay display = egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (!display || !egl.Initialize(display, nullptr, nullptr) || !egl.BindAPI(EGL_OPENGL_API)) return nullptr;
  constexpr std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                             EGL_NONE};
  EGLContext handle = egl.CreateContext(display, nullptr, nullptr, version.data());
  if (!handle) return nullptr;
  auto context = std::make_shared<Context>(display, handle);
  return egl.MakeCurrent(display, nullptr, nullptr, handle) ? context : nullptr;
}

Context::~Context() {
  const Library& egl = *library();
  if (egl.GetCurrentContext() == context_) egl.MakeCurrent(display_, nullptr, nullptr, nullptr);
  egl.DestroyContext(display_, context_);
}

const Functions& Context::use() const {
  const Library& egl = *library();
  if (egl.GetCurrentContext() != context_) egl.MakeCurrent(display_, nullptr, nullptr, context_);
  return egl.gl;
}

void Context::check() const {
  const GLenum error = use().GetError();
  if (library()->GetCurrentContext() != context_)
    fail("an OpenGL backend belongs to the thread that made it");
  if (error == GL_OUT_OF_MEMORY) fail("the OpenGL device is out of memory");
  if (error != GL_NO_ERROR) fail("the OpenGL driver failed with error {:#x}", error);
}

std::vector<Adapter> find_adapters() {
  EGLint count = 0;
  if (!library() || !library()->QueryDevices(0, nullptr, &count) || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  library()->QueryDevices(count, devices.data(), &count);

  std::vector<Adapter> adapters;
  for (EGLDeviceEXT device : devices) {
    if (const std::shared_ptr<Context> context = Context::open(device)) {
      adapters.push_back({describe(context->use()), context});
    }
  }
  return adapters;
}

}  // namespace assay::opengl
