// A line on standard error with the work done and the time left. It shows only on a terminal.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace assay::cli {

class Progress {
 public:
  /// `unit` is a plural, such as "frames".
  Progress(std::int64_t total, std::string unit);
  /// Erases the line.
  ~Progress();

  /// Any thread may call it.
  void advance();

 private:
  using Clock = std::chrono::steady_clock;

  std::int64_t total_;
  std::string unit_;
  bool visible_;
  std::mutex mutex_;
  std::int64_t done_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace assay::cli
