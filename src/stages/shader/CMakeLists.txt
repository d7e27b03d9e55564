assay_sources(assay_stages shader *.cpp)
target_link_libraries(assay_stages PUBLIC assay_spirv_execute)
