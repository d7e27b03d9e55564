# assay_add_scene_tests(SCENES FOLDER [REFERENCES FOLDER] [BACKEND NAME] [PREFIX TEXT] [OPTIONS ARGUMENT...])
#
# Adds CTest tests for each .toml file under SCENES:
#   PREFIX.check.NAME    with REFERENCES: `assay check` against the golden image there
#   PREFIX.BACKEND.NAME  with BACKEND (vulkan or opengl): `assay validate` on that GPU
# PREFIX defaults to `assay`. OPTIONS go to each command. Folders start at the current source folder.
function(assay_add_scene_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SCENES;REFERENCES;BACKEND;PREFIX" "OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCENES OR NOT (arg_REFERENCES OR arg_BACKEND))
    message(FATAL_ERROR "assay_add_scene_tests takes SCENES, and REFERENCES or BACKEND; it was given: ${ARGV}")
  endif()
  if(NOT arg_PREFIX)
    set(arg_PREFIX assay)
  endif()
  get_filename_component(folder "${arg_SCENES}" ABSOLUTE)
  file(GLOB_RECURSE scenes CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.[tT][oO][mM][lL]")
  list(FILTER scenes EXCLUDE REGEX "(^|/)\\.[^/]*$")
  if(NOT scenes)
    message(FATAL_ERROR "assay_add_scene_tests: ${folder} holds no .toml scene")
  endif()

  foreach(scene IN LISTS scenes)
    string(REGEX REPLACE "\\.[^.]*$" "" name "${scene}")
    if(arg_REFERENCES)
      get_filename_component(references "${arg_REFERENCES}/${scene}/.." ABSOLUTE)
      add_test(NAME "${arg_PREFIX}.check.${name}"
        COMMAND assay::cli check "${folder}/${scene}" --references "${references}" ${arg_OPTIONS})
    endif()
    if(arg_BACKEND)
      add_test(NAME "${arg_PREFIX}.${arg_BACKEND}.${name}"
        COMMAND assay::cli validate "${folder}/${scene}" --backend ${arg_BACKEND} ${arg_OPTIONS})
    endif()
  endforeach()
endfunction()
