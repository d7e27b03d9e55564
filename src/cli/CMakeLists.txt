find_package(cxxopts REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(assay)
assay_sources(assay all *.cpp)
assay_sources(assay registry registry/commands.cpp)
assay_embed(assay starter_file starter/*)
add_executable(assay::cli ALIAS assay)
set_target_properties(assay PROPERTIES EXPORT_NAME cli RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(assay PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
# The program then runs where the system's C++ library is older than the compiler's. Its copy is hidden, so that
# OpenEXR and GPU drivers keep to their own. A sanitizer's runtime needs the shared one.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(assay PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()
target_link_libraries(assay PRIVATE assay_reference assay_stages assay_cpu assay_gpu assay_debug assay_check assay_validate
  cxxopts::cxxopts nlohmann_json::nlohmann_json)
