#include "base/platform.hpp"

#include <sys/mman.h>

#include <new>

namespace assay {

void* allocate_pages(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
  // Faulting a frame in 4 KiB at a time takes longer than drawing it.
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_pages(void* memory, std::size_t bytes) noexcept { munmap(memory, bytes); }

}  // namespace assay
