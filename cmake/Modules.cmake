# Compiler settings, and the function that turns a folder of src/ into a library.

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Assay needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
    "Delete the build folder, and name a newer compiler in CXX.")
endif()

find_package(fmt REQUIRED)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Time is spent in kernels and in the groups that assay_vectorize names, which ask for more themselves.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# These come after a parent project's flags, so its -ffast-math cannot reach a pixel.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wfloat-conversion -Wno-missing-field-initializers -Wno-psabi)
add_compile_options($<$<BOOL:${ASSAY_WERROR}>:-Werror> -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# Some libraries ask for -pthread, and a precompiled header must have it too. With a larger heap, GCC is a twentieth faster.
add_compile_options(-pthread $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})

# assay_unity(OUT NAME FILE...) makes one source that includes the files. Library headers are then
# parsed once for a group, which more than halves the time of the build and of clang-tidy.
function(assay_unity out name)
  set(text "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(APPEND text "#include \"${source}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.unity.cpp CONTENT "${text}")
  set(${out} ${CMAKE_CURRENT_BINARY_DIR}/${name}.unity.cpp PARENT_SCOPE)
endfunction()

# assay_sources(TARGET GROUP PATTERN...) adds the matching files to TARGET as one translation unit.
function(assay_sources target group)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  assay_unity(unity ${target}_${group} ${files})
  target_sources(${target} PRIVATE ${unity})
endfunction()

# assay_vectorize(TARGET GROUP) is for a group of plain loops over pixels, for the compiler to vectorize.
function(assay_vectorize target group)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_${group}.unity.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3> SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# assay_precompile(NAME HEADER...) parses the standard library and those headers once, for targets that have the
# same flags as NAME and reuse its headers.
function(assay_precompile name)
  file(CONFIGURE OUTPUT ${name}.empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.empty.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <span>
    <string> <vector> <fmt/core.h> ${ARGN})
endfunction()

assay_precompile(assay_module_headers <filesystem> <mutex> <ranges> <set> <fmt/format.h>)

# assay_module(NAME [LIBRARY...]) declares the static library assay_NAME.
function(assay_module name)
  add_library(assay_${name} STATIC)
  target_link_libraries(assay_${name} PUBLIC fmt::fmt ${ARGN})
  target_precompile_headers(assay_${name} REUSE_FROM assay_module_headers)
endfunction()
