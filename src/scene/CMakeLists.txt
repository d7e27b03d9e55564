find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(ASSAY_TINYOBJLOADER_HEADER tiny_obj_loader.h REQUIRED)

assay_module(scene assay_frame)
assay_sources(assay_scene all *.cpp)
assay_sources(assay_scene formats formats/*.cpp)
assay_sources(assay_scene patterns patterns/*.cpp)
assay_vectorize(assay_scene patterns)
assay_kernels(assay_scene row_store RowStore SOURCES patterns/kernels/store.cpp)
target_include_directories(assay_scene SYSTEM PRIVATE ${ASSAY_TINYOBJLOADER_HEADER})
target_link_libraries(assay_scene PRIVATE tomlplusplus::tomlplusplus)

# Apart, and not optimised, because only `assay schema` and `assay init` run it.
add_library(assay_reference STATIC)
assay_sources(assay_reference all reference/*.cpp)
target_compile_options(assay_reference PRIVATE -O0)
target_link_libraries(assay_reference PUBLIC assay_scene PRIVATE nlohmann_json::nlohmann_json)
