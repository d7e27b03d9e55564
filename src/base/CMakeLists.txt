find_package(OpenMP REQUIRED COMPONENTS CXX)
assay_module(base)
assay_sources(assay_base all *.cpp)
target_link_libraries(assay_base PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
