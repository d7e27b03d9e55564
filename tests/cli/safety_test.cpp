// Slips of the hand that must not cost a user a file, or send them the wrong way.
#include <gmock/gmock.h>

#include "tests/support/files.hpp"

namespace assay::test {
namespace {

class Slips : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(run_assay({"render", scene_, "-o", picture_}).status, 0); }

  void expect_refused(const std::vector<std::string>& arguments, const char* reason) {
    const std::string before = contents_of(picture_);
    const Outcome outcome = run_assay(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(reason));
    EXPECT_EQ(contents_of(picture_), before);
  }

  TempFolder folder_;
  std::string scene_ = "scenes/beams_curved.toml";
  std::string picture_ = folder_ / "wall.png";
};

TEST_F(Slips, NoOutputReplacesTheScenesOwnTexture) {
  const std::string scene = folder_.write(
      "wall.toml", "size = [8, 8]\nimage.w.file = 'wall.png'\n[[pass]]\nstage = 'copy'\nsource = 'w'\n");
  expect_refused({"render", scene, "-o", folder_.path()}, "reads");
  expect_refused({"render", scene, "-o", picture_, "--watch", "color"}, "reads");
  expect_refused({"check", scene, "--references", folder_.path(), "--update"}, "reads");
  ASSERT_EQ(run_assay({"check", scene, "--references", folder_ / "goldens", "--update"}).status, 0);
  for (const char* option : {"--failures", "--heatmap"}) {
    expect_refused({"check", scene, "--references", folder_ / "goldens", "--set", "pass.0.subtract=-1",
                    option, folder_.path()},
                   "reads");
  }
}

TEST_F(Slips, AReportReplacesNoImage) {
  for (const char* option : {"--html", "--junit", "--json-file"})
    expect_refused({"compare", picture_, picture_, option, picture_}, option);
}

TEST_F(Slips, AReportsPathIsRefusedBeforeAnyWork) {
  expect_refused({"check", scene_, "--references", folder_ / "goldens", "--update", "--html", picture_},
                 "--html");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "goldens"));
}

TEST_F(Slips, AGpuWritesNoGolden) {
  expect_refused({"check", scene_, "--references", folder_.path(), "--update", "--backend", "vulkan"}, "CPU");
}

TEST_F(Slips, ValidateAdvisesAgainstANeedlessFlip) {
  const Outcome outcome = run_assay({"validate", scene_, "--candidate", picture_, "--flip-y"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::HasSubstr("without --flip-y"));
}

}  // namespace
}  // namespace assay::test
