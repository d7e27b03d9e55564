#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "base/crew.hpp"
#include "base/float_environment.hpp"
#include "base/platform.hpp"

namespace assay {
namespace {

thread_local bool sharing_a_loop = false;

/// Hands each index out once.
class Indices {
 public:
  Indices(int count, int run, int workers) : count_(count), run_(run), runs_(workers) {}

  std::optional<int> take(int worker) {
    if (const std::optional<int> index = runs_[worker].take()) return index;
    if (const int first = next_ < count_ ? next_.fetch_add(run_) : count_; first < count_) {
      runs_[worker].begin(first + 1, std::min(first + run_, count_));
      return first;
    }
    for (std::size_t step = 1; step < runs_.size(); ++step) {
      if (const std::optional<int> index = runs_[(worker + step) % runs_.size()].take()) return index;
    }
    return std::nullopt;
  }

 private:
  /// What is left of one worker's run. Others touch its cache line only at the end of the loop.
  class alignas(64) Run {
   public:
    void begin(int first, int end) { left_ = {first, end}; }
    std::optional<int> take() {
      for (Span left = left_; left.first < left.end;) {
        if (left_.compare_exchange_weak(left, {left.first + 1, left.end})) return left.first;
      }
      return std::nullopt;
    }

   private:
    struct alignas(8) Span {
      int first;
      int end;
    };
    std::atomic<Span> left_ = Span{0, 0};
  };

  int count_;
  int run_;
  std::vector<Run> runs_;
  alignas(64) std::atomic<int> next_ = 0;
};

}  // namespace

int worker_count(int threads) {
  if (sharing_a_loop) return 1;
  static const int cores = usable_cores();
  return threads > 0 ? threads : cores;
}

void parallel_for(int count, int threads, const std::function<void(int index, int worker)>& body, int run) {
  const int workers = count > 1 ? worker_count(threads) : 1;
  Indices indices(count, run, workers);
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::atomic<int> failed_index = count;
  const auto work = [&](int worker) {
    const DefaultFloatEnvironment environment;
    while (const std::optional<int> index = indices.take(worker)) {
      if (*index > failed_index) continue;
      try {
        body(*index, worker);
      } catch (...) {
        const std::scoped_lock lock(failure_mutex);
        if (*index < failed_index) {
          failed_index = *index;
          failure = std::current_exception();
        }
      }
    }
  };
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
