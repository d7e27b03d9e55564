#include "base/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "base/float_environment.hpp"

namespace assay {

int worker_count(int threads) {
  if (omp_in_parallel() != 0) return 1;
  return threads > 0 ? threads : omp_get_max_threads();
}

void parallel_for(int count, int threads, const std::function<void(int index, int worker)>& body) {
  std::atomic<int> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  int failed_index = count;
  const auto work = [&](int worker) {
    const DefaultFloatEnvironment environment;
    for (int index = next++; index < count; index = next++) {
      try {
        body(index, worker);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failure_mutex);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  };
  // A team of constant size keeps its threads; resizing it to fit `count` would restart them.
  const int workers = count > 1 ? worker_count(threads) : 1;
  if (workers == 1) {
    work(0);
  } else {
#pragma omp parallel num_threads(workers)
    work(omp_get_thread_num());
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace assay
