// The passes between decoding and running. None reorders or changes an operation's arithmetic.
#pragma once

#include "spirv/execute/executable.hpp"

namespace assay::spirv {

/// Drops operations and results that reach no output, and regions that are left empty.
void prune(Code& code);
/// Marks the values that may differ between lanes.
void find_varying(Code& code);
/// Drops the regions that are cheaper to compute than to skip.
void flatten_regions(Code& code);
/// Joins an operation to its only user, where a primitive does both.
void pair_operations(Code& code);
/// Has a loop compute each variable's next value in the variable itself, where nothing still needs the old.
void update_in_place(Code& code);
/// Gives each value a slot, reusing the one freed last so that few are in the cache.
void assign_slots(Code& code);

}  // namespace assay::spirv
