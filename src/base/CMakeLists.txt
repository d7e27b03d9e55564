find_package(Threads REQUIRED)
assay_module(base)
assay_sources(assay_base all *.cpp)
target_link_libraries(assay_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
