#pragma once

#include <cstdint>
#include <vector>

namespace assay::spirv {

using Words = std::vector<std::uint32_t>;

}  // namespace assay::spirv
