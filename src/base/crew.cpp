#include "base/crew.hpp"

#include <chrono>
#include <system_error>
#include <thread>

namespace assay {
namespace {

constexpr std::uint32_t door_open = 1;
constexpr std::uint32_t one_helper = 2;

// The gaps between a frame's draws are shorter than falling asleep and waking would take.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
  while (value == old && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  value.wait(old);
  return value;
}

}  // namespace

Crew::~Crew() {
  board_->dismissed = true;
  ++board_->postings;
  board_->postings.notify_all();
}

void Crew::help(Board& board, int worker) {
  for (std::uint32_t seen = board.postings; !board.dismissed; seen = await_change(board.postings, seen)) {
    if ((board.door.fetch_add(one_helper) & door_open) != 0 && worker < board.workers) (*board.task)(worker);
    if (board.door.fetch_sub(one_helper) == one_helper) board.door.notify_one();
  }
}

void Crew::run(int workers, const std::function<void(int worker)>& task) {
  Board& board = *board_;
  board.task = &task;
  board.workers = workers;
  board.door |= door_open;
  ++board.postings;
  board.postings.notify_all();
  try {
    // Detached, so that a forked child can exit without them.
    for (; helpers_ + 1 < workers; ++helpers_) {
      std::thread([shared = board_, worker = helpers_ + 1] { help(*shared, worker); }).detach();
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system allows no more threads. Fewer do the same work.
  }
  task(0);
  for (std::uint32_t door = board.door &= ~door_open; door != 0;) door = await_change(board.door, door);
}

}  // namespace assay
