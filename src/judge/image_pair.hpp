// Two images of one size as the judge reads them, and what it found at each pixel.
#pragma once

#include <vector>

#include "image/file_form.hpp"
#include "judge/selection.hpp"
#include "judge/tolerance.hpp"

namespace assay {

enum class Side : std::uint8_t { reference, candidate };

/// Gives values as stored, with the candidate upright, and alpha as 1 if it is ignored.
/// The images and the selection must outlive it.
class ImagePair {
 public:
  ImagePair(const Image& reference, const Image& candidate, const Selection& selection, int threads);

  [[nodiscard]] Size size() const { return reference_->size(); }
  [[nodiscard]] const Steps& steps() const { return steps_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }

  /// `count` pixels of a row, from x onward.
  void read(Side side, int x, int y, int count, Color* colors) const;
  [[nodiscard]] Color at(Side side, int x, int y) const;
  /// A quick way to know that such a run is equal. False says nothing.
  [[nodiscard]] bool same_bits(int x, int y, int count) const;

 private:
  [[nodiscard]] int stored_row(Side side, int y) const;

  FileForm reference_;
  FileForm candidate_;
  const Selection& selection_;
  Steps steps_;
};

/// Infinite if one is NaN or infinite and the other is not the same.
double channel_difference(float reference, float candidate);
/// The largest over the channels.
double color_difference(const Color& reference, const Color& candidate);

/// From best to worst. Ignored pixels count as equal.
enum class Mark : std::uint8_t { equal, tolerated, failing_by_a_code, failing };

constexpr bool is_failing(Mark mark) { return mark > Mark::tolerated; }

/// Rows with no mark take no memory. Threads may work on different rows.
class PixelMarks {
 public:
  explicit PixelMarks(Size size) : width_(size.width), rows_(size.height) {}

  [[nodiscard]] Mark at(int x, int y) const { return rows_[y].empty() ? Mark::equal : rows_[y][x]; }
  [[nodiscard]] bool row_is_equal(int y) const { return rows_[y].empty(); }
  /// Of any mark but `equal`.
  [[nodiscard]] std::int64_t count(Mark mark) const;
  Mark* row_to_mark(int y) {
    rows_[y].resize(width_);
    return rows_[y].data();
  }

 private:
  int width_;
  std::vector<std::vector<Mark>> rows_;
};

}  // namespace assay
