# glslang's package names these targets without finding them.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(SPIRV-Tools-link REQUIRED)
find_package(glslang REQUIRED)

assay_module(spirv_binary assay_base)
target_link_libraries(assay_spirv_binary PRIVATE SPIRV-Tools-static)
assay_sources(assay_spirv_binary all binary.cpp)

assay_module(spirv assay_frame assay_spirv_binary)
target_link_libraries(assay_spirv PRIVATE
  glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools-static)
target_compile_definitions(assay_spirv PRIVATE ENABLE_HLSL)
# glslang's headers have a group of their own, since they bring another copy of SPIR-V's enumerations.
assay_sources(assay_spirv glslang compile/glslang/*.cpp)
assay_sources(assay_spirv compile compile/*.cpp compile/text/*.cpp compile/edit/*.cpp)

add_subdirectory(execute)
