add_library(test_support STATIC files.cpp)
target_compile_options(test_support PRIVATE -O0)

add_library(test_render INTERFACE)
target_link_libraries(test_render INTERFACE test_support assay_scene assay_stages assay_cpu)
