find_package(nlohmann_json REQUIRED)
assay_tests(cli test_support assay_image nlohmann_json::nlohmann_json)
add_dependencies(cli_tests assay)
