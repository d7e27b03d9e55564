assay_module(spirv_execute assay_frame assay_spirv_binary)
target_link_libraries(assay_spirv_execute PRIVATE SPIRV-Tools-static)
assay_sources(assay_spirv_execute all *.cpp decode/*.cpp lower/*.cpp run/*.cpp)
