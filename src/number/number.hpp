// All that shader maths may use. traits.hpp says what a number type is; scalar.hpp defines the primitives.
// Write constants as float or unsigned literals (0.5F, 8U), which are all that convert to F and Word<F>.
#pragma once

#include "number/builtins.hpp"
#include "number/exponential.hpp"
#include "number/half.hpp"
#include "number/hash.hpp"
#include "number/hyperbolic.hpp"
#include "number/scalar.hpp"
#include "number/trigonometry.hpp"
#include "number/vec.hpp"
