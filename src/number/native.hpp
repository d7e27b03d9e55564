// The widest exact number type of the instruction set that this kernel is being compiled for.
#pragma once

#ifdef ASSAY_HWY_TARGET
#include "number/lanes.hpp"
#endif
#include "number/number.hpp"

namespace assay {

#ifdef ASSAY_HWY_TARGET
using Native = Lanes;
#else
using Native = float;
#endif

}  // namespace assay
