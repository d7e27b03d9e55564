assay_module(spirv_execute assay_frame)
target_link_libraries(assay_spirv_execute PRIVATE SPIRV-Tools-static)
assay_sources(assay_spirv_execute all *.cpp decode/*.cpp lower/*.cpp run/*.cpp)
# At -O1, GCC cannot inline the operations that constant folding reaches through pointers.
target_compile_options(assay_spirv_execute PRIVATE $<$<CONFIG:Release>:-O2>)
