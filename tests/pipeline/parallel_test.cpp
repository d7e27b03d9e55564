#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <stdexcept>
#include <thread>

namespace assay {
namespace {

TEST(Parallel, RunsEachIndexOnceFromSeveralCallers) {
  const auto call = [] {
    for (int round = 0; round < 300; ++round) {
      const int threads = 1 + round % 7;
      std::vector<int> visits(round % 40);
      parallel_for(round % 40, threads,
                   [&](int index, int worker) { visits[index] += worker < threads ? 1 : 100; });
      ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    }
  };
  const std::jthread other(call);
  call();
}

TEST(Parallel, ANestedLoopHasOneWorker) {
  parallel_for(4, 3, [](int, int) { parallel_for(4, 3, [](int, int worker) { EXPECT_EQ(worker, 0); }); });
}

TEST(Parallel, ThrowsTheFailureOfTheLowestIndex) {
  try {
    parallel_for(100, 4, [](int index, int) {
      if (index >= 17) throw std::runtime_error(std::to_string(index));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "17");
  }
}

TEST(Parallel, RoundsToNearestAndRestoresTheCallersMode) {
  std::fesetround(FE_UPWARD);
  parallel_for(8, 2, [](int, int) { EXPECT_EQ(std::fegetround(), FE_TONEAREST); });
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace assay
