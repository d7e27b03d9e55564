assay_module(number assay_base)
assay_sources(assay_number all *.cpp)
list(JOIN ASSAY_SIMD "," built)
target_compile_definitions(assay_number PRIVATE "ASSAY_BUILT_SIMD=${built}")
