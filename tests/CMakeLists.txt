find_package(GTest REQUIRED)

# assay_tests(NAME [LIBRARY...]) builds the current folder's *_test.cpp into NAME_tests, one CTest test.
function(assay_tests name)
  add_executable(${name}_tests)
  assay_sources(${name}_tests all *_test.cpp)
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  # Tests spend their time in the library, so optimising them would only slow the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "ASSAY_PROGRAM=${PROJECT_BINARY_DIR}/assay;ASSAY_TEST_DATA=${ASSAY_TEST_DATA}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
