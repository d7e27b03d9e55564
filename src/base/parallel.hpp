// The one way to use several cores.
#pragma once

#include <functional>

namespace assay {

/// How many workers parallel_for uses when asked for `threads`, where 0 means every core.
/// Inside another parallel_for that has several workers, it is 1.
int worker_count(int threads);

/// Calls body(index, worker) for each index below count, in the default floating-point environment. Workers
/// take `run` neighbouring indices at a time, in rising order, and at the end help with each other's runs.
/// If calls throw, higher indices are skipped and the exception of the lowest is rethrown.
void parallel_for(int count, int threads, const std::function<void(int index, int worker)>& body,
                  int run = 1);

}  // namespace assay
