#include "base/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include "base/crew.hpp"
#include "base/float_environment.hpp"
#include "base/platform.hpp"

namespace assay {
namespace {

thread_local bool sharing_a_loop = false;

}  // namespace

int worker_count(int threads) {
  if (sharing_a_loop) return 1;
  static const int cores = usable_cores();
  return threads > 0 ? threads : cores;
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
  const int workers = count > 1 ? worker_count(threads) : 1;
  if (workers == 1) {
    work(0);
  } else {
    thread_local Crew crew;
    crew.run(workers, [&](int worker) {
      sharing_a_loop = true;
      work(worker);
      sharing_a_loop = false;
    });
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace assay
