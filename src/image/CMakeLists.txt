find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
# OpenEXR's CMake files, as Debian ships them, print errors about a Python module.
pkg_check_modules(image_libraries REQUIRED IMPORTED_TARGET GLOBAL libdeflate zlib stb OpenEXR>=3.1)

assay_module(image assay_number)
assay_sources(assay_image all image.cpp srgb.cpp)
assay_vectorize(assay_image all)
assay_sources(assay_image files deflate_strip.cpp file*.cpp png_feed.cpp *_read.cpp *_write.cpp)
assay_vectorize(assay_image files)
target_link_libraries(assay_image PRIVATE PNG::PNG PkgConfig::image_libraries)
