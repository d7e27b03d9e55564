find_package(nlohmann_json REQUIRED)
assay_tests(envelope assay_validate assay_gpu test_render test_support nlohmann_json::nlohmann_json)
add_dependencies(envelope_tests assay)
