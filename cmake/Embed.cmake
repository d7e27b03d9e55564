# assay_embed(TARGET FUNCTION PATTERN...) builds text files into TARGET. It defines
#   std::string_view assay::FUNCTION(std::string_view path)
# which takes a path relative to the current folder, and gives an empty view for an unknown one.
function(assay_embed target function)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(cases "")
  foreach(path IN LISTS files)
    file(READ ${CMAKE_CURRENT_SOURCE_DIR}/${path} text)
    string(APPEND cases "  if (path == \"${path}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${function}.cpp @ONLY CONTENT [[
#include <string_view>
namespace assay {
std::string_view @function@(std::string_view path) {
@cases@  return {};
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
