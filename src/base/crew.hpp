// Threads that help one owner with a task, if they get a core in time. A crew never
// waits for a thread that has not started, so a busy machine slows a frame only by its share of the cores.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

namespace assay {

class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Calls task(0) here, and task(n) on those helpers 1 to workers - 1 that turn up before that call returns.
  /// Returns when all calls have. The task must not throw.
  void run(int workers, const std::function<void(int worker)>& task);

 private:
  struct Board {
    /// Helpers wait for this to change.
    alignas(64) std::atomic<std::uint32_t> postings = 0;
    std::atomic<bool> dismissed = false;
    /// Bit 0 is set while helpers may join; the rest counts those at work.
    alignas(64) std::atomic<std::uint32_t> door = 0;
    const std::function<void(int)>* task = nullptr;
    int workers = 0;
  };

  static void help(Board& board, int worker);

  std::shared_ptr<Board> board_ = std::make_shared<Board>();
  int helpers_ = 0;
};

}  // namespace assay
