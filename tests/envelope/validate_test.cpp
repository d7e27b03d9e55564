#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/file.hpp"
#include "judge/selection.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

using testing::HasSubstr;

class ValidateCommand : public testing::Test {
 protected:
  static constexpr std::string_view toml = R"(size = [48, 32]
    image.grain.noise = { cells = [12, 8], channels = 3 }
    image.bright.format = "rgba16f"
    pass = [
      { name = "bend", stage = "shockwave", source = "grain", target = "bent", wave = [{ center = [0.5, 0.5], radius = 0.3, width = 0.2 }] },
      { name = "lift", stage = "copy", source = "bent", target = "bright", tint = [2, 2, 2, 1] },
      { name = "dim", stage = "copy", source = "bright", target = "frame", tint = [0.4, 0.4, 0.4, 1] }])";

  /// What an engine with other arithmetic, and perhaps other settings, would save.
  std::string capture(const std::string& file, std::string_view image,
                      std::vector<std::string> settings = {}) {
    const Scene scene = test::scene_from(toml, {.settings = std::move(settings)});
    return save(file, test::render_scene(scene, image, {.profile = Profile::nvidia}));
  }

  std::string save(const std::string& file, const Image& pixels) {
    write_image(folder_ / file, pixels);
    return folder_ / file;
  }

  test::Outcome run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"validate", scene_});
    return test::run_assay(arguments);
  }

  nlohmann::json verdict(std::vector<std::string> arguments, int status) {
    arguments.emplace_back("--json");
    const test::Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  test::TempFolder folder_;
  std::string scene_ = folder_.write("ripple.toml", toml);
};

TEST_F(ValidateCommand, PassesAnHonestFrameThatDiffersFromTheGolden) {
  const nlohmann::json report = verdict({"--candidate", capture("shot.png", "")}, 0);
  EXPECT_GT(report["differing_pixels"], 0);
  EXPECT_EQ(report["outside_pixels"], 0);
  EXPECT_EQ(report["unbounded_pixels"], 0);
  EXPECT_EQ(report["subpixel_bits"], 8);
}

TEST_F(ValidateCommand, NamesThePassThatGoesWrongAndClearsTheNext) {
  const std::vector<std::string> bug = {"pass.lift.tint=[2.04, 2, 2, 1]"};
  capture("shots/bend.png", "bent", bug);
  capture("shots/bright.exr", "bright", bug);
  capture("shots/ripple.png", "", bug);
  const nlohmann::json report = verdict(
      {"--candidate", folder_ / "shots", "--maps", folder_ / "maps", "--html", folder_ / "report.html"}, 1);
  EXPECT_EQ(report["failing_pass"], "lift");
  EXPECT_EQ(report["passes"][0]["outside_pixels"], 0);
  EXPECT_GT(report["passes"][1]["outside_pixels"], 1000);
  EXPECT_EQ(report["passes"][2]["outside_pixels"], 0);
  EXPECT_EQ(read_image(folder_ / "maps/ripple/2-lift.width.png").size(), (Size{48, 32}));
  EXPECT_THAT(test::contents_of(folder_ / "report.html"), HasSubstr("Envelope width"));
}

TEST_F(ValidateCommand, ACapturedInputReplacesTheScenes) {
  const std::vector<std::string> other = {"image.grain.noise.seed=9"};
  const std::string output = "dim=" + capture("out.png", "", other);
  verdict({"--candidate", output}, 1);
  verdict({"--candidate", output, "--input", "bright=" + capture("in.exr", "bright", other)}, 0);
}

TEST_F(ValidateCommand, SuggestsATraceOnlyOfTheFrameThatItJudged) {
  const std::string output = "dim=" + capture("out.png", "", {"image.grain.noise.seed=9"});
  EXPECT_THAT(run({"--candidate", output}).out, HasSubstr("--pixel"));
  const test::Outcome replaced =
      run({"--candidate", output, "--input", "bright=" + capture("in.exr", "bright")});
  EXPECT_EQ(replaced.status, 1);
  EXPECT_THAT(replaced.out, testing::Not(HasSubstr("--pixel")));
}

TEST_F(ValidateCommand, JudgesAFloatImageThatWasSavedInEightBits) {
  verdict({"--candidate", "bright=" + capture("good.png", "bright")}, 0);
  verdict({"--candidate", "bright=" + capture("bad.png", "bright", {"pass.lift.tint=[1.9, 2, 2, 1]"})}, 1);
}

TEST_F(ValidateCommand, DiagnosesAFlipAndHonoursTheSelection) {
  Image frame = read_image(capture("shot.png", ""));
  const std::string flipped = save("flipped.png", flipped_vertically(frame));
  EXPECT_EQ(verdict({"--candidate", flipped}, 1)["diagnosis"][0]["kind"], "flipped");
  verdict({"--candidate", flipped, "--flip-y"}, 0);

  frame.set_pixel(40, 3, {1, 0, 1, 1});
  const std::string marked = save("marked.png", frame);
  EXPECT_EQ(verdict({"--candidate", marked}, 1)["outside_pixels"], 1);
  EXPECT_THAT(run({"--candidate", marked}).out, HasSubstr("--pixel 40,3"));
  verdict({"--candidate", marked, "--region", "0,0,40,32"}, 0);
}

TEST_F(ValidateCommand, AWrongSizeFailsAndNamesBoth) {
  const std::string small = save("small.png", test::filled({24, 16}, Format::rgba8, {0, 0, 0, 1}));
  const std::string summary = verdict({"--candidate", small}, 1)["summary"];
  EXPECT_THAT(summary, testing::AllOf(HasSubstr("48"), HasSubstr("24")));
  EXPECT_THAT(run({"--candidate", small}).out,
              testing::Not(testing::AnyOf(HasSubstr("exact"), HasSubstr("median"))));
}

TEST_F(ValidateCommand, UnboundedPixelsFailUnlessAllowed) {
  const auto one_nan = [](int x, int y) { return Color{x == 5 && y == 5 ? NAN : 0.5F, 0, 0, 1}; };
  const std::string input = "bright=" + save("nan.exr", test::painted({48, 32}, Format::rgba16f, one_nan));
  const int unbounded = verdict({"--backend", "cpu", "--input", input}, 1)["unbounded_pixels"];
  EXPECT_THAT(unbounded, testing::AllOf(testing::Ge(1), testing::Le(9)));
  verdict({"--backend", "cpu", "--input", input, "--allow-unbounded", "9"}, 0);
}

TEST_F(ValidateCommand, RefusesWhatItCannotJudge) {
  const auto error = [&](const std::vector<std::string>& arguments) {
    const test::Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2);
    return outcome.out + outcome.err;
  };
  const std::string shot = capture("elsewhere/shot.png", "");
  EXPECT_THAT(error({}), HasSubstr("--backend NAME or --candidate PATH"));
  EXPECT_THAT(error({"--candidate", "blend=" + shot}), HasSubstr("bend"));
  EXPECT_THAT(error({"--candidate", folder_ / "elsewhere"}), HasSubstr("ripple.png"));
  EXPECT_THAT(error({"--candidate", shot, "--candidate", "dim=" + shot}), HasSubstr("two candidates"));
}

}  // namespace
}  // namespace assay
