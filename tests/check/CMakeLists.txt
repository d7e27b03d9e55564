find_package(nlohmann_json REQUIRED)
assay_tests(check assay_image test_support nlohmann_json::nlohmann_json)
add_dependencies(check_tests assay)

add_test(NAME goldens WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND assay check scenes --references reference_images --html ${PROJECT_BINARY_DIR}/goldens.html)
