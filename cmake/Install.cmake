# `cmake --install`, and the Debian package that `cpack` makes.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/assay)
install(TARGETS assay assay_api EXPORT assay-targets)
install(EXPORT assay-targets NAMESPACE assay:: DESTINATION ${package_folder})
write_basic_package_version_file(assay-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/assay-config.cmake cmake/SceneTests.cmake ${PROJECT_BINARY_DIR}/assay-config-version.cmake
  DESTINATION ${package_folder})
install(DIRECTORY include/assay TYPE INCLUDE)
install(DIRECTORY scenes reference_images DESTINATION ${CMAKE_INSTALL_DATADIR}/assay)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Assay project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Renders scenes and shaders to golden images with the same bits on every CPU,
and validates a GPU's frames against them. Includes the C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # which also runs ldconfig on installing
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libvulkan1, libegl1, mesa-vulkan-drivers")
include(CPack)
