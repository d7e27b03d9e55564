assay_tests(gpu assay_gpu assay_spirv assay_judge test_render)
add_dependencies(gpu_tests assay)
