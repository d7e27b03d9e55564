// Asking for memory before it is needed. GCC drops a call to a function that only prefetches, so all are
// inlined.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay {

inline constexpr std::size_t cache_line = 64;

[[gnu::always_inline]] inline void prefetch(const void* address) { __builtin_prefetch(address); }

/// For a row that is being walked: what comes a while later. It may lie outside the image.
[[gnu::always_inline]] inline void prefetch_ahead(const void* address) {
  constexpr std::uintptr_t lead = 8 * cache_line;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + lead));
}

template <class T>
[[gnu::always_inline]] inline void prefetch_object(const T& object) {
  for (std::size_t offset = 0; offset < sizeof object; offset += cache_line)
    prefetch(reinterpret_cast<const std::byte*>(&object) + offset);
}

}  // namespace assay
