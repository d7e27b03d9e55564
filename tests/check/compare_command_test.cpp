#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

class CompareCommand : public testing::Test {
 protected:
  std::string grey(const std::string& name, int code) {
    write_image(folder / name, filled({4, 2}, Format::rgba8, from_codes(code, code, code)));
    return folder / name;
  }

  TempFolder folder;
};

TEST_F(CompareCommand, ExitsAsCmpDoes) {
  EXPECT_EQ(run_assay({"compare", grey("a.png", 9), grey("b.exr", 9)}).status, 0);
  EXPECT_EQ(run_assay({"compare", grey("a.png", 9), grey("b.png", 10)}).status, 1);
  EXPECT_EQ(run_assay({"compare", grey("a.png", 9), folder / "none.png"}).status, 2);
  EXPECT_EQ(run_assay({"compare", grey("a.png", 9), folder.write("bad.png", "\x89PNG")}).status, 2);
  EXPECT_EQ(run_assay({"compare", grey("a.png", 9), folder.path()}).status, 2);
}

TEST_F(CompareCommand, StatesTheToleranceInForce) {
  const Outcome outcome = run_assay({"compare", grey("a.png", 9), grey("b.png", 10), "--max-codes", "1",
                                     "--max-percent", "0.5", "--ignore-alpha"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("within 1 code, except for at most 0.5% of pixels; alpha ignored"));
}

TEST_F(CompareCommand, JsonHasTheFigures) {
  const nlohmann::json report = nlohmann::json::parse(
      run_assay({"compare", grey("a.png", 0), grey("b.png", 26), "--json", "--metric", "flip"}).out);
  EXPECT_EQ(report["differing_pixels"], 8);
  EXPECT_EQ(report["max_error"], 26);
  EXPECT_EQ(report["rmse"], 26);
  EXPECT_NEAR(report["psnr"].get<double>(), 19.83, 0.01);
  EXPECT_GT(report["flip_mean"], 0.05);
  EXPECT_EQ(report["worst_pixel"]["candidate"], nlohmann::json({26, 26, 26, 255}));
}

TEST_F(CompareCommand, FoldersPairByNameAndALoneFileFails) {
  grey("old/same.png", 1);
  grey("new/same.PNG", 1);
  grey("old/deep/other_type.png", 2);
  grey("new/deep/other_type.exr", 2);
  folder.write("new/notes.txt", "not an image");
  const std::vector<std::string> words = {"compare", folder / "old", folder / "new"};
  EXPECT_THAT(run_assay(words).out, HasSubstr("\n2 passed"));
  for (const char* lone : {"old/lone.png", "new/lone.png"}) {
    grey(lone, 3);
    EXPECT_EQ(run_assay(words).status, 1);
    std::filesystem::remove(folder / lone);
  }
}

TEST_F(CompareCommand, FoldersWithoutImagesDoNotPass) {
  folder.write("old/notes.txt", "");
  folder.write("new/notes.txt", "");
  EXPECT_EQ(run_assay({"compare", folder / "old", folder / "new"}).status, 2);
}

TEST_F(CompareCommand, AHeatMapNeverReplacesAnInput) {
  const std::string reference = grey("a.png", 0);
  const std::string before = contents_of(reference);
  EXPECT_EQ(run_assay({"compare", reference, grey("b.png", 9), "--heatmap", reference}).status, 2);
  EXPECT_EQ(contents_of(reference), before);
  EXPECT_EQ(run_assay({"compare", reference, folder / "b.png", "--heatmap", folder / "heat.png"}).status, 1);
  EXPECT_EQ(read_image(folder / "heat.png").size(), (Size{4, 2}));
}

}  // namespace
}  // namespace assay::test
