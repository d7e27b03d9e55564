# Code that runs on vectors is compiled once for each instruction set, with Highway's static dispatch.
# Each copy is sealed so that only its entry point is visible: otherwise the linker could pick the
# AVX copy of an inline function for a caller on a CPU without AVX.

find_path(ASSAY_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_program(ASSAY_SEAL_LINKER NAMES ${CMAKE_CXX_COMPILER_TARGET}-ld ${CMAKE_LIBRARY_ARCHITECTURE}-ld ld.bfd)

if(NOT ASSAY_SEAL_LINKER OR NOT CMAKE_OBJCOPY)
  set(available scalar)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(available avx512 avx2 sse4 scalar)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(available neon scalar)
else()
  set(available scalar)
endif()
set(ASSAY_SIMD "${available}" CACHE STRING "Instruction sets to build, best first")

# Tuned for no particular CPU, GCC copies vectors in 16-byte pieces, which stalls the next whole load.
set(ASSAY_FLAGS_avx512 -march=x86-64-v4 -mtune=icelake-server -mprefer-vector-width=512 -DASSAY_HWY_TARGET=HWY_AVX3
  $<$<CXX_COMPILER_ID:GNU>:-mmove-max=512>)
set(ASSAY_FLAGS_avx2 -march=x86-64-v3 -mtune=icelake-server -DASSAY_HWY_TARGET=HWY_AVX2)
set(ASSAY_FLAGS_sse4 -march=x86-64-v2 -DASSAY_HWY_TARGET=HWY_SSE4)
set(ASSAY_FLAGS_neon -march=armv8-a+crypto -DASSAY_HWY_TARGET=HWY_NEON)
set(ASSAY_FLAGS_scalar "")
# Above these sizes GCC keeps a struct of vectors in memory, and keeps its dead copies too.
set(ASSAY_GCC_KERNEL_FLAGS -fno-gnu-unique --param=sra-max-scalarization-size-Ospeed=4096
  --param=sra-max-propagations=256 --param=dse-max-object-size=4096)
# Without optimisation, it takes any reference to a parameter for one that may outlast a tail call.
list(APPEND ASSAY_GCC_KERNEL_FLAGS $<$<CONFIG:Debug>:-Wno-maybe-musttail-local-addr>)

function(assay_use_simd target simd)
  target_include_directories(${target} SYSTEM PRIVATE ${ASSAY_HIGHWAY_INCLUDE})
  target_compile_options(${target} PRIVATE ${ASSAY_FLAGS_${simd}} "$<$<CXX_COMPILER_ID:GNU>:${ASSAY_GCC_KERNEL_FLAGS}>")
  # Beside vectors, the scalar copy is mostly a cross-check, and not worth the time to optimise further.
  if(NOT simd STREQUAL "scalar" OR ASSAY_SIMD STREQUAL "scalar")
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
  endif()
endfunction()

foreach(simd IN LISTS ASSAY_SIMD)
  assay_precompile(assay_${simd}_headers ${PROJECT_SOURCE_DIR}/src/number/native.hpp)
  assay_use_simd(assay_${simd}_headers ${simd})
endforeach()

# assay_kernels(TARGET NAME TYPE SOURCES FILE... [SKIP SIMD...])
# Compiles the files once for each instruction set. They define `const TYPE* ASSAY_KERNEL_ENTRY()` with
# C linkage, and no global constructors. TARGET gains `const TYPE* assay::NAME(Simd)`, which gives the
# best copy that is no wider than its argument. TYPE is a struct in namespace assay.
function(assay_kernels target name type)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "SOURCES;SKIP")
  set(units "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM stem)
    assay_unity(unit ${name}_${stem} ${source})
    list(APPEND units ${unit})
  endforeach()
  set(declarations "")
  set(choices "")
  foreach(simd IN LISTS ASSAY_SIMD)
    if(simd IN_LIST arg_SKIP)
      continue()
    endif()
    set(entry assay_${name}_${simd})
    add_library(${entry} OBJECT ${units})
    target_link_libraries(${entry} PRIVATE fmt::fmt)
    assay_use_simd(${entry} ${simd})
    target_precompile_headers(${entry} REUSE_FROM assay_${simd}_headers)
    target_compile_definitions(${entry} PRIVATE ASSAY_KERNEL_ENTRY=${entry})
    if(simd STREQUAL "scalar")
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${entry}>)
    else()
      set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${entry}.sealed.o)
      add_custom_command(OUTPUT ${sealed} DEPENDS ${entry} $<TARGET_OBJECTS:${entry}> VERBATIM COMMAND_EXPAND_LISTS
        COMMAND ${ASSAY_SEAL_LINKER} -r --force-group-allocation -o ${sealed} $<TARGET_OBJECTS:${entry}>
        # With a flag of its own, AddressSanitizer would register every global a second time.
        COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${entry} --keep-global-symbol=___asan_globals_registered ${sealed})
      target_sources(${target} PRIVATE ${sealed})
    endif()
    string(APPEND declarations "extern \"C\" const ${type}* ${entry}();\n")
    string(APPEND choices "  if (simd >= Simd::${simd}) return ${entry}();\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.dispatch.cpp @ONLY CONTENT [[
#include "number/simd.hpp"
namespace assay {
struct @type@;
@declarations@
const @type@* @name@(Simd simd) {
@choices@  return nullptr;
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.dispatch.cpp)
endfunction()
