find_package(PNG REQUIRED)
assay_tests(files assay_image test_support PNG::PNG PkgConfig::image_libraries)
