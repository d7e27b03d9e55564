#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/file.hpp"
#include "tests/support/files.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

class Cli : public testing::Test {
 protected:
  [[nodiscard]] std::string at(const std::string& name) const { return (folder / name).string(); }

  TempFolder folder;
  std::string scene = folder.write("in/ring.toml", R"(
size = [48, 32]
image.a.checker = {}
pass = [{stage = 'shockwave', source = 'a', wave = [{center = 0.5, width = 0.2, radius = {keys = [[0, 0], [1, 1]]}}]}])");
};

TEST_F(Cli, EveryCommandsHelpHasAnExample) {
  const std::string overview = run_assay({"--help"}).out;
  EXPECT_THAT(overview, HasSubstr("\n  render "));
  const std::size_t end = overview.find("Exit status");
  for (std::size_t line = overview.find("\n  "); line < end; line = overview.find("\n  ", line + 1)) {
    const std::string name = overview.substr(line + 3, overview.find(' ', line + 3) - line - 3);
    const Outcome help = run_assay({name, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, testing::ContainsRegex("Examples?:\n  assay " + name));
  }
}

TEST_F(Cli, BadArgumentsExit2AndNameTheCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--sise", "4x4"}, "did you mean \"--size\""},
      {{"--size", "4"}, "--size takes WxH"},
      {{"--size", "0x4"}, "limit"},
      {{"--time", "nan"}, "--time takes a number"},
      {{"--time", "0,5"}, "decimal point"},
      {{"--frames", "3:1"}, "A <= B"},
      {{"--backend", "metal"}, "cpu, vulkan, opengl"},
      {{"--image", "fram"}, "did you mean \"frame\""},
      {{"--max-memory", "1K"}, "memory limit"},
      {{"--threads"}, "threads"},
      {{"-o", at("x.jpg")}, ".png"},
      {{scene}, "-o names a folder"}};
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), {"render", scene, "-o", at("x.png")});
    const Outcome outcome = run_assay(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_FALSE(std::filesystem::exists(at("x.png")));
  EXPECT_EQ(run_assay({}).status, 2);
  EXPECT_THAT(run_assay({"rendr"}).err, HasSubstr("did you mean \"render\""));
  EXPECT_THAT(nlohmann::json::parse(run_assay({"bench", "--json"}).out)["error"], HasSubstr("takes SCENE"));
}

TEST_F(Cli, AFrameOfASequenceEqualsThatTimeAlone) {
  ASSERT_EQ(
      run_assay({"render", scene, "--frames", "2:21", "--fps", "40", "--threads", "2", "-o", at("f###.png")})
          .status,
      0);
  EXPECT_FALSE(std::filesystem::exists(at("f001.png")));
  for (const auto& [time, name] :
       {std::pair("0.05", "f002.png"), {"0.425", "f017.png"}, {"0.525", "f021.png"}}) {
    ASSERT_EQ(run_assay({"render", scene, "--time", time, "-o", at("alone.png")}).status, 0);
    EXPECT_EQ(contents_of(at("alone.png")), contents_of(at(name)));
  }
  EXPECT_FALSE(read_image(at("f002.png")) == read_image(at("f003.png")));
}

TEST_F(Cli, NamesFramesAndFilesInAFolder) {
  folder.write("in/deep/hot.v2.toml",
               "size = 2\noutput = 'a'\nimage.a = {solid = [2, 0, 0], format = 'rgba16f'}");
  run_assay({"render", at("in"), "-o", at("out")});
  run_assay({"render", scene, "--frames", "7:7", "-o", at("out/a.png")});
  run_assay({"render", scene, "--frames", "7:7", "-o", at("out/b%03d.exr")});
  for (const char* name : {"ring.png", "deep/hot.v2.exr", "a_0007.png", "b007.exr"}) {
    EXPECT_TRUE(std::filesystem::exists(folder / "out" / name)) << name;
  }
  const Outcome clamped = run_assay({"render", at("in/deep"), "-o", at("out"), "--format", "png", "--json"});
  EXPECT_THAT(clamped.err, HasSubstr("clamped"));
  EXPECT_EQ(nlohmann::json::parse(clamped.out)["outputs"][0]["clamped"], true);
}

TEST_F(Cli, AFailedWriteLeavesTheOldFile) {
  folder.write("out/frame.png", "old");
  const Outcome outcome = run_assay({"render", scene, "--size", "400x400", "-o", at("out/frame.png")},
                                    "trap '' XFSZ; ulimit -f 1;");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(contents_of(at("out/frame.png")), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(at("out")), {}), 1);
}

TEST_F(Cli, AnInterruptedSequenceLeavesOnlyWholeFiles) {
  std::filesystem::create_directory(at("out"));
  const Outcome outcome =
      run_assay({"render", scene, "--frames", "0:29999", "-o", at("out")}, "timeout -s INT 0.5");
  EXPECT_EQ(outcome.status, 124);
  for (const auto& file : std::filesystem::directory_iterator(at("out"))) {
    EXPECT_EQ(file.path().extension(), ".png");
    EXPECT_EQ(read_image(file).width(), 48);
  }
}

TEST_F(Cli, LimitsAreRefusedByName) {
  std::string big_images = "size = 16384\n";
  for (int i = 0; i < 9; ++i) big_images += "image.a" + std::to_string(i) + ".noise = {}\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"size = [16385, 1]", "16384"},
      {big_images, "8 GiB"},
      {std::string(16'000'001, '#'), "16000000"},  // NOLINT(bugprone-string-constructor)
      {"image.a.file = 'huge.ppm'", "16384"},
      {"image.a.checker = {}\npass = [{stage = 'blur4', source = 'a', steps = 1025}]", "1024"},
      {"pass = [{stage = 'beams', beam = [{start = 0, end = 1, radius = 1, segments = 4097}]}]", "4096"},
      {"pass = [{stage = 'mesh', object = [{model = 'sphere', scatter.count = 100000}]}]", "50000000"}};
  folder.write("huge.ppm", "P6 100000 100000 255\n");
  for (const auto& [toml, limit] : cases) {
    const Outcome outcome = run_assay({"render", folder.write("big.toml", toml), "-o", at("x.png")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(limit));
  }
}

TEST_F(Cli, BenchInfoAndSchemaPrintJson) {
  const auto bench = nlohmann::json::parse(run_assay({"bench", scene, "--runs", "3", "--json"}).out);
  EXPECT_GT(bench["median_ms"], 0);
  EXPECT_EQ(bench["runs"], 3);

  const auto info = nlohmann::json::parse(run_assay({"info", "--json"}).out);
  ASSERT_FALSE(info["simd"].empty());
  for (const auto& simd : info["simd"])
    EXPECT_EQ(run_assay({"render", scene, "--simd", simd, "-o", at("x.png")}).status, 0);

  const auto schema = nlohmann::json::parse(run_assay({"schema"}).out);
  EXPECT_EQ(schema["properties"]["camera"]["properties"]["fov"]["default"], 45);
  EXPECT_EQ(schema["properties"]["pass"]["items"]["oneOf"][0]["properties"]["stage"]["enum"][0], "copy");
}

TEST_F(Cli, InitWritesAProjectThatPassesAndOverwritesNothing) {
  ASSERT_EQ(run_assay({"init", at("new")}).status, 0);
  const std::vector<std::string> check = {"check", at("new/scenes"), "--references",
                                          at("new/reference_images")};
  EXPECT_EQ(run_assay(check).status, 0);

  const std::string mine = "#version 450\nout vec4 color;\nvoid main() { color = vec4(1); }\n";
  folder.write("new/scenes/vignette.frag", mine);
  EXPECT_NE(run_assay(check).status, 0);
  EXPECT_EQ(run_assay({"init", at("new")}).status, 2);
  EXPECT_EQ(contents_of(at("new/scenes/vignette.frag")), mine);
}

}  // namespace
}  // namespace assay::test
