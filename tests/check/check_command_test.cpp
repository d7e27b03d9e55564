#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/file.hpp"
#include "tests/support/files.hpp"

namespace assay::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Check : public testing::Test {
 protected:
  Check() {
    add_scene("red", 1);
    add_scene("red_dim", 0.5);
    add_scene("hdr/sun", 40, "rgba16f");
  }

  void add_scene(const std::string& name, double red, const char* format = "rgba8", int side = 8) {
    folder.write("scenes/" + name + ".toml", fmt::format(R"(size = [{0}, {0}]
[image.paint]
size = [8, 8]
format = "rgba32f"
gradient = {{ colors = [[{1}, 0, 0], [0, 0, 1]] }}
[image.frame]
format = "{2}"
[[pass]]
stage = "copy"
source = "paint"
target = "frame"
)",
                                                         side, red, format));
  }

  Outcome check(std::vector<std::string> words = {}, std::string_view prefix = "") {
    words.insert(words.begin(), {"check", folder / "scenes", "--references", folder / "goldens"});
    return run_assay(words, prefix);
  }

  nlohmann::json check_json(std::vector<std::string> words = {}) {
    words.emplace_back("--json");
    return nlohmann::json::parse(check(words).out);
  }

  std::vector<std::string> names_run(const std::vector<std::string>& words) {
    std::vector<std::string> names;
    const nlohmann::json report = check_json(words);
    for (const nlohmann::json& result : report["results"]) names.push_back(result["name"]);
    return names;
  }

  /// Every file's bytes, hidden ones included.
  [[nodiscard]] std::map<std::string, std::string> goldens() const {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "goldens")) {
      if (!entry.is_directory())
        files[entry.path().lexically_relative(folder / "goldens")] = contents_of(entry);
    }
    return files;
  }

  TempFolder folder;
};

TEST_F(Check, FailsWithoutGoldensAndWritesNone) {
  const Outcome outcome = check();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("there is no golden"), HasSubstr("3 failed, 0 passed")));
  EXPECT_FALSE(fs::exists(folder / "goldens"));
}

TEST_F(Check, ApprovedScenesPassAndFloatOnesAreNotClamped) {
  EXPECT_EQ(check({"--update"}).status, 0);
  EXPECT_EQ(check_json()["passed"], 3);
  EXPECT_EQ(check_json({"--update"})["updated"], 0);
  EXPECT_GT(read_image(folder / "goldens/hdr/sun.exr").pixel(0, 0)[0], 30);
  add_scene("hdr/sun", 41, "rgba16f");
  EXPECT_EQ(check_json()["failed"], 1);
}

TEST_F(Check, ABadGoldenFailsAndIsLeftAlone) {
  check({"--update"});
  const std::string good = contents_of(folder / "goldens/red.png");
  const std::string small = encode_image(Image({8, 7}, Format::rgba8), Container::png).bytes;
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{
           {good.substr(0, good.size() - 1), "truncated"}, {"", "empty"}, {small, "8x7"}}) {
    folder.write("goldens/red.png", bytes);
    const auto before = goldens();
    const Outcome outcome = check();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(cause));
    EXPECT_EQ(goldens(), before);
    EXPECT_EQ(check_json({"--update"})["updated"], 1);
    EXPECT_EQ(contents_of(folder / "goldens/red.png"), good);
  }
}

TEST_F(Check, BadInputExitsWith2AndLeavesTheGoldensAlone) {
  check({"--update"});
  const auto before = goldens();
  add_scene("red", 0.1);
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"--update", "--filter", "blue"},
                                             {"--update", "--filter", "red", "--filter", "blue"},
                                             {"--update", "--filter", ""},
                                             {"--update", "--shard", "0/2"},
                                             {"--update", "--shard", "3/2"},
                                             {"--failures", folder / "goldens"},
                                             {"--heatmap", folder / "goldens/"}}) {
    EXPECT_EQ(check(words).status, 2) << words.back();
  }
  folder.write("scenes/red.toml", "size = 'wide'");
  const Outcome outcome = check({"--update"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("red.toml:1:"), HasSubstr("2 passed")));
  EXPECT_EQ(goldens(), before);
}

TEST_F(Check, AnUpdateThatDiesPartWayLosesNoGolden) {
  check({"--update"});
  const auto before = goldens();
  // The system ends the process in the middle of the first file larger than a block.
  EXPECT_GT(check({"--update", "--size", "2000x300"}, "trap : EXIT; ulimit -c 0; ulimit -f 1;").status, 1);
  EXPECT_EQ(goldens(), before);
}

TEST_F(Check, FiltersAndShardsChooseScenes) {
  EXPECT_THAT(names_run({"--filter", "red"}), ElementsAre("red"));
  EXPECT_THAT(names_run({"--filter", "r?d*"}), ElementsAre("red", "red_dim"));
  EXPECT_THAT(names_run({"--filter", "dim", "--filter", "hdr/"}), ElementsAre("hdr/sun", "red_dim"));
  EXPECT_THAT(names_run({"--shard", "1/2"}), ElementsAre("hdr/sun", "red_dim"));
  EXPECT_THAT(names_run({"--shard", "2/2"}), ElementsAre("red"));
}

TEST_F(Check, ThePrintedCommandApprovesThatSceneAlone) {
  const std::string name = "it's <b> $(a) \"scène\", *";
  add_scene(name, 1);
  const nlohmann::json result = check_json({"--filter", name, "--time", "2"});
  // NOLINTNEXTLINE(bugprone-command-processor): the command is meant for a shell
  ASSERT_EQ(std::system((result["commands"]["approve"].get<std::string>() + " >/dev/null").c_str()), 0);
  EXPECT_THAT(goldens(), ElementsAre(testing::Key(name + ".png")));
  EXPECT_EQ(read_image_file(folder / "goldens" / (name + ".png")).metadata["assay:time"], "2");
}

TEST_F(Check, NamesAnotherArithmeticProfileOrTime) {
  check({"--update"});
  EXPECT_THAT(check({"--time", "1.5", "--profile", "nvidia"}).out,
              AllOf(HasSubstr("time 0, but this run has time 1.5"),
                    HasSubstr("profile ideal, but this run has profile nvidia")));
  write_image(folder / "goldens/red.png", read_image(folder / "goldens/red.png"),
              {{{"assay:arithmetic", "0"}}});
  EXPECT_THAT(check().out, HasSubstr("rendered with arithmetic 0"));
  EXPECT_EQ(check_json({"--update"})["updated"], 1);
}

TEST_F(Check, NamesGoldensThatHaveNoScene) {
  check({"--update"});
  fs::remove(folder / "scenes/red.toml");
  EXPECT_THAT(check().out, testing::ContainsRegex("no scene has these goldens in .*: red.png"));
}

TEST_F(Check, SavesTheRenderAndHeatMapOfFailuresOnly) {
  add_scene("large", 1, "r8", 1800);
  check({"--update"});
  add_scene("large", 0.9, "r8", 1800);
  EXPECT_EQ(
      check_json({"--threads", "2", "--failures", folder / "out", "--heatmap", folder / "heat"})["failed"],
      1);
  EXPECT_EQ(read_image(folder / "out/large.png").width(), 1800);
  EXPECT_TRUE(fs::exists(folder / "heat/large.png"));
  EXPECT_FALSE(fs::exists(folder / "out/red.png") || fs::exists(folder / "heat/red.png"));
}

}  // namespace
}  // namespace assay::test
