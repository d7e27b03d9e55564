#include "number/simd.hpp"

#include <array>
#include <string>

#include "base/fail.hpp"

namespace assay {
namespace {

bool runs_here([[maybe_unused]] Simd simd) {
#ifdef __x86_64__
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
  if (simd == Simd::sse4) return sse4;
  if (simd == Simd::avx2) return avx2;
  if (simd == Simd::avx512) return avx512;
#endif
  return true;
}

}  // namespace

std::string_view name_of(Simd simd) {
  constexpr std::array<std::string_view, 5> names = {"scalar", "neon", "sse4", "avx2", "avx512"};
  return names.at(static_cast<std::size_t>(simd));
}

std::vector<Simd> available_simd() {
  using enum Simd;
  std::vector<Simd> available = {ASSAY_BUILT_SIMD};
  std::erase_if(available, [](Simd simd) { return !runs_here(simd); });
  return available;
}

Simd parse_simd(std::string_view name) {
  std::string names;
  for (const Simd simd : available_simd()) {
    if (name == name_of(simd)) return simd;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(simd));
  }
  fail("instruction set '{}' is not available here; choose from {}", name, names);
}

}  // namespace assay
