// A GoogleTest matcher that explains a wrong frame. Link GTest::gmock.
//
//   EXPECT_THAT(read_back, assay::InsideEnvelope(reference));
#pragma once

#include <gmock/gmock.h>

#include <assay/assay.hpp>
#include <ostream>
#include <utility>

namespace assay {

class FrameMatcher {
 public:
  using is_gtest_matcher = void;

  FrameMatcher(const Reference& reference, Criteria criteria)
      : reference_(&reference), criteria_(std::move(criteria)) {}

  bool MatchAndExplain(const FrameView& frame, std::ostream* explanation) const {
    const Verdict verdict = reference_->validate(frame, criteria_);
    if (explanation != nullptr) *explanation << "in which " << verdict.explanation;
    return verdict.passed;
  }
  bool MatchAndExplain(const Frame& frame, std::ostream* explanation) const {
    return MatchAndExplain(frame.view(), explanation);
  }
  static void DescribeTo(std::ostream* out) { *out << "is inside the scene's envelope"; }
  static void DescribeNegationTo(std::ostream* out) { *out << "is outside the scene's envelope"; }

 private:
  const Reference* reference_;
  Criteria criteria_;
};

/// Matches a Frame or FrameView that Reference::validate passes. `reference` must outlive the matcher.
inline FrameMatcher InsideEnvelope(const Reference& reference, Criteria criteria = {}) {
  return {reference, std::move(criteria)};
}

inline void PrintTo(const FrameView& frame, std::ostream* out) {
  *out << "a frame of " << frame.width << "x" << frame.height;
}
inline void PrintTo(const Frame& frame, std::ostream* out) { PrintTo(frame.view(), out); }

}  // namespace assay
