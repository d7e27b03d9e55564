// Everything that standard C++ cannot say. A port to another system rewrites platform.cpp alone.
#pragma once

#include <cstddef>

namespace assay {

/// Zeroed memory, aligned to 64 bytes or more, that costs nothing until it is touched.
/// Throws std::bad_alloc.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

}  // namespace assay
