// trace, scan and render --watch, as a user runs them.
#include <gmock/gmock.h>

#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/text.hpp"
#include "image/file.hpp"
#include "tests/debug/shader_scene.hpp"

namespace assay::test {
namespace {

using nlohmann::json;

constexpr std::string_view fading_body =
    "float left = 1.0 - zero - uv.x;\ncolor = vec4(max(sqrt(left), 0.0));";

TEST(DebugCommands, ScanQuotesTheLineAndGivesATraceCommandThatWorks) {
  const ShaderScene scene(fading_body,
                          "target = 'my image'\nuniforms.zero = { builtin = 'time' }\n[[pass]]\nstage = "
                          "'copy'\nsource = 'my image'");
  const std::vector<std::string> scan{"scan", scene.path, "--size", "8x2", "--frames", "0:20", "--fps", "30"};
  const Outcome text = run_assay(scan);
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.out, testing::HasSubstr("test.frag:3: error: sqrt of a negative number is NaN [nan]\n    "
                                           "3 | color = vec4(max(sqrt(left), 0.0));\n"));

  std::vector<std::string> as_json = scan;
  as_json.emplace_back("--json");
  const json result = json::parse(run_assay(as_json).out);
  EXPECT_EQ(result["first_bad_frame"], 2);
  const json& finding = result["findings"].at(0);
  EXPECT_EQ(finding["kind"], "nan");
  EXPECT_EQ(finding["line"], 3);
  EXPECT_EQ(finding["pixels"], 2);

  // The shell runs the command as printed.
  const std::string command = finding["trace"];
  const Outcome traced = run_assay({}, "traced() { " + command + " --json; }; traced");
  EXPECT_EQ(json::parse(traced.out)["history"][0]["hazards"][0]["operands"][0]["value"],
            finding["example"]["operands"][0]);
}

TEST(DebugCommands, TheManualShowsWhatTheHuntReallyPrints) {
  std::istringstream manual(contents_of("docs/debugging.md"));
  int commands = 0;
  for (std::string line; std::getline(manual, line);) {
    if (!line.starts_with("$ assay ")) continue;
    std::istringstream words(line.substr(8));
    const std::vector<std::string> arguments{std::istream_iterator<std::string>(words), {}};
    std::string printed = run_assay(arguments).out;
    replace_all(printed, assay_program(), "assay");
    // Lines of built-in stages move, and the manual leaves some output out.
    while (std::getline(manual, line) && line != "```") {
      if (line == "..." || line.contains(".hpp")) continue;
      EXPECT_THAT(printed, testing::HasSubstr(line));
    }
    ++commands;
  }
  EXPECT_GE(commands, 3);
}

TEST(DebugCommands, OnlyErrorsThatAreNotAcceptedFailAScan) {
  EXPECT_EQ(run_assay({"scan", ShaderScene(fading_body).path}).status, 0);
  EXPECT_EQ(run_assay({"scan", ShaderScene("color = vec4(smoothstep(one, zero, uv.x));").path}).status, 0);
  const Outcome accepted = run_assay(
      {"scan",
       ShaderScene("color = vec4(one / zero);", "[[accept]]\nkind = 'infinity'\nreason = 'the sky'").path});
  EXPECT_EQ(accepted.status, 0);
  EXPECT_THAT(accepted.out, testing::HasSubstr("accepted: the sky"));
}

TEST(DebugCommands, TraceFitsAScreenUntilAskedForMore) {
  for (const char* scene :
       {"scenes/blur4_rim.toml", "scenes/beams_plasma.toml", "scenes/terrain_soft_edge.toml"}) {
    const std::string summary = run_assay({"trace", scene, "--pixel", "100,60"}).out;
    EXPECT_LE(std::ranges::count(summary, '\n'), 50) << summary;
    EXPECT_GT(run_assay({"trace", scene, "--pixel", "100,60", "--all"}).out.size(), summary.size());
  }
}

TEST(DebugCommands, TraceAndRenderAgreeInHalfPrecision) {
  const ShaderScene scene("color = vec4(uv / 3.0, sqrt(-one), 1);");
  ASSERT_EQ(run_assay({"render", scene.path, "--precision", "half", "-o", scene.folder / "half.exr"}).status,
            0);
  const json trace =
      json::parse(run_assay({"trace", scene.path, "--pixel", "15,0", "--precision", "half", "--json"}).out);
  EXPECT_EQ(trace["color"][0], 0.322998046875);
  EXPECT_EQ(trace["color"][0], read_image(scene.folder / "half.exr").pixel(15, 0)[0]);
  EXPECT_EQ(trace["color"][2], "nan");
}

TEST(DebugCommands, WatchWritesTheValueAndItsRange) {
  const ShaderScene scene(fading_body);
  const Outcome outcome =
      run_assay({"render", scene.path, "--watch", "left", "-o", scene.folder / "left.exr", "--json"});
  EXPECT_EQ(json::parse(outcome.out)["outputs"][0]["max"], 31.0 / 32);
  EXPECT_EQ(read_image(scene.folder / "left.exr").pixel(15, 7)[0], 1.0F / 32);
}

TEST(DebugCommands, WatchWritesASequenceToAStream) {
  const ShaderScene scene(fading_body);
  const std::vector<std::string> watch{"render", scene.path, "--watch", "left", "-o", "/dev/stdout"};
  std::vector<std::string> twice = watch;
  twice.insert(twice.end(), {"--frames", "0:1"});
  const std::string frame = run_assay(watch).out;
  EXPECT_THAT(frame, testing::StartsWith("\x89PNG"));
  EXPECT_TRUE(run_assay(twice).out == frame + frame);
}

TEST(DebugCommands, MistakesAreNamed) {
  const ShaderScene scene(fading_body);
  const auto error = [&](const char* command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {command, scene.path});
    const Outcome outcome = run_assay(arguments);
    return outcome.status == 2 ? outcome.err : "it ran";
  };
  EXPECT_THAT(error("trace", {}), testing::HasSubstr("--pixel"));
  EXPECT_THAT(error("trace", {"--pixel", "1,1", "--pass", "tes"}),
              testing::HasSubstr("did you mean \"test\""));
  EXPECT_THAT(error("trace", {"--pixel", "1,1", "--follow", "1"}), testing::HasSubstr("0 fetches"));
  EXPECT_THAT(error("trace", {"--pixel", "1,1", "--fragment", "2"}), testing::HasSubstr("1 fragment"));
  EXPECT_THAT(error("trace", {"--pixel", "1,1", "--draw", "2"}), testing::HasSubstr("no draw 2"));
  EXPECT_THAT(error("scan", {"--backend", "vulkan"}), testing::HasSubstr("GPU"));
  EXPECT_THAT(error("render", {"--watch", "left", "--range", "1:0", "-o", scene.folder / "a.png"}),
              testing::HasSubstr("LOW:HIGH"));
}

}  // namespace
}  // namespace assay::test
