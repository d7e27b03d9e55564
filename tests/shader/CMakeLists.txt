find_package(SPIRV-Tools REQUIRED)
assay_tests(shader test_render test_support assay_validate SPIRV-Tools-static)
