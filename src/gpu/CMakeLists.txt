# Only the APIs' headers are needed: the loaders are opened at run time.
find_path(ASSAY_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
find_path(ASSAY_EGL_HEADERS EGL/egl.h REQUIRED)
find_path(ASSAY_OPENGL_HEADERS GL/glcorearb.h REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)

assay_module(gpu assay_frame)
assay_sources(assay_gpu all *.cpp vulkan/*.cpp opengl/*.cpp)
target_include_directories(assay_gpu SYSTEM PRIVATE
  ${ASSAY_VULKAN_HEADERS} ${ASSAY_EGL_HEADERS} ${ASSAY_OPENGL_HEADERS})
target_compile_definitions(assay_gpu PRIVATE VK_NO_PROTOTYPES EGL_NO_X11 GL_GLEXT_PROTOTYPES)
target_link_libraries(assay_gpu PRIVATE assay_spirv spirv-cross-glsl spirv-cross-core)
