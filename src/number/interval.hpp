// Interval as a number type: every value that a GPU may compute, under the assumptions that
// docs/validating.md lists. It is built on Native, so each kernel has its own width of it.
#pragma once

#include "number/interval_arithmetic.hpp"
#include "number/interval_functions.hpp"
#include "number/interval_word.hpp"
