add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume package ${PROJECT_BINARY_DIR})
# It builds all of Assay again, so it runs only with `ctest -C slow`.
add_test(NAME fetch_content CONFIGURATIONS slow COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume git ${PROJECT_BINARY_DIR})
set_tests_properties(package fetch_content PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
