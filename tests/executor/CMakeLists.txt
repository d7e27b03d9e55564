find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
assay_tests(executor test_render test_support assay_spirv assay_spirv_execute SPIRV-Tools-opt SPIRV-Tools-static)
