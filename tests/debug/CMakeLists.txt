find_package(nlohmann_json REQUIRED)
assay_tests(debug assay_debug test_render test_support nlohmann_json::nlohmann_json)
