// The instruction sets that kernels are built for, and which of them this CPU has.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace assay {

/// In rising order of width. `scalar` is the plain `float` type.
enum class Simd : std::uint8_t { scalar, neon, sse4, avx2, avx512 };

std::string_view name_of(Simd simd);

/// Those that are built in and run here, best first.
std::vector<Simd> available_simd();

/// Throws an Error that lists the available names.
Simd parse_simd(std::string_view name);

}  // namespace assay
