// The passes between decoding and running. None changes a bit of any result.
#pragma once

#include "spirv/execute/executable.hpp"

namespace assay::spirv {

constexpr bool is_move(Opcode code) { return code >= Opcode::move_real && code <= Opcode::move_mask; }

/// Drops operations and results that reach no output, and regions that are left empty.
void prune(Code& code);
/// Marks the values that may differ between lanes.
void find_varying(Code& code);
/// Drops the regions that are cheaper to compute than to skip.
void flatten_regions(Code& code);
/// Replaces operations on constants by cheaper ones that give the same bits.
void simplify(Code& code);
/// Moves an operation down to its only user, so that the two can be links of one chain.
void order_for_chains(Code& code);
/// Makes links of the operations that can be. Nothing may move after this.
void mark_chains(Code& code);
/// Marks where the envelope may follow a choice both ways, and what it can know of a loop's variables.
void add_refinements(Code& code);
/// Marks the quotients for which the envelope knows better bounds. It is a part of add_refinements.
void narrow_quotients(Code& code);
/// Has a loop compute each variable's next value in the variable itself, where nothing still needs the old.
void update_in_place(Code& code);
/// Gives each value a slot, reusing the one freed last so that few are in the cache.
void assign_slots(Code& code);

}  // namespace assay::spirv
