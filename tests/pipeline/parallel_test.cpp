#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <latch>
#include <stdexcept>
#include <thread>

namespace assay {
namespace {

TEST(Parallel, RunsEachIndexOnceFromSeveralCallers) {
  const auto call = [] {
    for (int round = 0; round < 300; ++round) {
      const int threads = 1 + round % 7;
      std::vector<int> visits(round % 40);
      parallel_for(
          round % 40, threads, [&](int index, int worker) { visits[index] += worker < threads ? 1 : 100; },
          1 + round % 9);
      ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    }
  };
  const std::jthread other(call);
  call();
}

TEST(Parallel, ANestedLoopHasOneWorker) {
  parallel_for(4, 3, [](int, int) { parallel_for(4, 3, [](int, int worker) { EXPECT_EQ(worker, 0); }); });
}

TEST(Parallel, AnIdleWorkerHelpsWithAnothersRun) {
  // The runs are 0 and 1, and 2 and 3. Index 0 waits for 1, so its worker cannot be the one to run that.
  std::latch first_started(1);
  std::latch second_done(1);
  std::array<int, 4> workers{};
  const auto body = [&](int index, int worker) {
    workers.at(index) = worker;
    if (index == 0) first_started.count_down();
    if (index == 0) second_done.wait();
    if (index == 1) second_done.count_down();
    if (index == 2) first_started.wait();
  };
  parallel_for(4, 2, body, 2);
  EXPECT_NE(workers[1], workers[0]);
  EXPECT_EQ(workers[1], workers[2]);
}

TEST(Parallel, ThrowsTheFailureOfTheLowestIndex) {
  for (int run = 1; run <= 20; ++run) {
    try {
      parallel_for(
          100, 4,
          [](int index, int) {
            if (index >= 17) throw std::runtime_error(std::to_string(index));
          },
          run);
      FAIL();
    } catch (const std::runtime_error& error) {
      EXPECT_STREQ(error.what(), "17");
    }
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
