# The public library. It is shared, so that its users need none of Assay's own build dependencies, and
# their copies of glslang, stb or an inline function built with -ffast-math never replace ours.
add_library(assay_api SHARED)
add_library(assay::assay ALIAS assay_api)
assay_sources(assay_api all *.cpp)
set_target_properties(assay_api PROPERTIES OUTPUT_NAME assay EXPORT_NAME assay
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(assay_api INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(assay_api INTERFACE cxx_std_17)
target_link_libraries(assay_api PRIVATE assay_validate assay_stages assay_cpu)
target_link_options(assay_api PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
