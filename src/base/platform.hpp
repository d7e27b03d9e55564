// Everything that standard C++ cannot say. A port to another system rewrites platform.cpp alone.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace assay {

/// Zeroed memory, aligned to 64 bytes or more, that costs nothing until it is touched.
/// Throws std::bad_alloc.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

/// The work of write_file in base/file.hpp, once the folder exists. Throws std::system_error.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

bool standard_error_is_terminal();

/// Those that this process may run on.
int usable_cores();

/// A function of a system library, such as ("vulkan", 1) for libvulkan.so.1, which then stays loaded.
/// Null if the library or the function is missing.
void* find_library_function(const char* library, int version, const char* function);

}  // namespace assay
