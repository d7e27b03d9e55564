// The pixels or vertices at which one hazard was seen.
#pragma once

#include <bit>
#include <mutex>
#include <vector>

#include "debug/probe.hpp"

namespace assay::debug {

/// A pixel counts once, however many fragments and draws reach it.
class Tally final : public HazardTally {
 public:
  /// Makes room for an image's pixels. Not while threads are adding.
  void cover(Size size) {
    if (size == size_) return;
    earlier_ = count();
    size_ = size;
    stride_ = (size.width + 15) / 16;
    marks_.assign(stride_ * size.height, 0);
  }

  void add(Pixel pixel) override { marks_[pixel.y * stride_ + pixel.x / 16] |= 1U << pixel.x % 16; }
  void add(Vertex vertex) override {
    const std::scoped_lock lock(mutex_);
    ++earlier_;
    first_vertex_ = std::min(first_vertex_.value_or(vertex), vertex);
  }

  [[nodiscard]] std::uint64_t count() const {
    std::uint64_t total = earlier_;
    for (const std::uint16_t word : marks_) total += std::popcount(word);
    return total;
  }

  /// The first, so that it does not depend on the threads. Something must have been added.
  [[nodiscard]] std::variant<Pixel, Vertex> example() const {
    if (first_vertex_) return *first_vertex_;
    std::size_t i = 0;
    while (marks_[i] == 0) ++i;
    return Pixel{static_cast<int>(i % stride_) * 16 + std::countr_zero(marks_[i]),
                 static_cast<int>(i / stride_)};
  }

 private:
  Size size_;
  std::size_t stride_ = 0;
  std::vector<std::uint16_t> marks_;
  std::uint64_t earlier_ = 0;  // vertices, and pixels of images of another size
  std::optional<Vertex> first_vertex_;
  std::mutex mutex_;
};

}  // namespace assay::debug
