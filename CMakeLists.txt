cmake_minimum_required(VERSION 4.4)
project(assay VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A deterministic CPU reference renderer")

option(ASSAY_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_WERROR "Treat warnings as errors" OFF)
set(ASSAY_TEST_DATA "" CACHE PATH "Folder of public test files; the tests that need it skip without it")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Modules.cmake)
include(cmake/Kernels.cmake)
include(cmake/Embed.cmake)
include(cmake/SceneTests.cmake)
include(GNUInstallDirs)

# A folder includes only the ones before it; scripts/check-layers holds the code to this list.
set(ASSAY_LAYERS base number image frame pipeline scene spirv stages cpu gpu judge debug api cli)
foreach(layer IN LISTS ASSAY_LAYERS)
  add_subdirectory(src/${layer})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
