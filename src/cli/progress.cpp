#include "cli/progress.hpp"

#include <fmt/core.h>

#include "base/platform.hpp"

namespace assay::cli {

Progress::Progress(std::int64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), visible_(total > 1 && standard_error_is_terminal()) {}

Progress::~Progress() {
  if (visible_ && done_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::advance() {
  if (!visible_) return;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (++done_ > 1 && now - shown_ < std::chrono::milliseconds(100)) return;
  shown_ = now;
  const auto left =
      std::chrono::ceil<std::chrono::seconds>((now - start_) / done_ * (total_ - done_)).count();
  fmt::print(stderr, "\r{}/{} {}, {}%, {}:{:02} left\033[K", done_, total_, unit_, 100 * done_ / total_,
             left / 60, left % 60);
}

}  // namespace assay::cli
