// The calls into SPIRV-Tools' optimiser.
#pragma once

#include <string_view>

#include "spirv/compile/glsl.hpp"

namespace assay::spirv::front {

/// Turns specialisation constants into plain ones, with `values` by their SpecId.
Words freeze_constants(const Words& words, const std::map<std::uint32_t, std::string>& values);

/// Inlines, splits structures and drops what is never used. Most variables lose their names, and
/// arithmetic without NoContraction may be folded.
Words dissolve_variables(const Words& words);

}  // namespace assay::spirv::front
