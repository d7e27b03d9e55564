# What find_package(assay) reads: the library assay::assay, the program assay::cli, and assay_add_scene_tests.
include("${CMAKE_CURRENT_LIST_DIR}/assay-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SceneTests.cmake")
