#include "debug/scan.hpp"

#include <gmock/gmock.h>

#include "debug/text/wording.hpp"
#include "image/file.hpp"
#include "tests/debug/shader_scene.hpp"

namespace assay::test {
namespace {

using debug::Finding;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as "kind:line x count".
std::vector<std::string> briefs(const std::vector<Finding>& findings) {
  std::vector<std::string> result;
  result.reserve(findings.size());
  for (const Finding& one : findings)
    result.push_back(fmt::format("{}:{} x{}", debug::info_of(one.kind).name, one.place.line, one.count));
  return result;
}

std::vector<Finding> findings_of(std::string_view body, std::string_view more = "",
                                 std::string_view format = "rgba32f") {
  return debug::scan(ShaderScene(body, more, format).load(), {});
}

std::vector<std::string> scanned(std::string_view body, std::string_view more = "",
                                 std::string_view format = "rgba32f") {
  return briefs(findings_of(body, more, format));
}

TEST(Scan, ShippedScenesAreClean) {
  const std::vector<std::filesystem::path> folder{"scenes"};
  for (const std::filesystem::path& path : find_scenes(folder)) {
    LoadOptions options;
    if (path.stem().string().starts_with("showcase")) options.size = {320, 180};
    std::vector<Finding> findings = debug::scan(load_scene(path, builtin_stages(), options), {});
    std::erase_if(findings, [](const Finding& one) { return one.accepted.has_value(); });
    EXPECT_THAT(briefs(findings), IsEmpty()) << path;
  }
}

TEST(Scan, NamesThePowOfAFresnelTermAndNotTheBlurThatSmearsIt) {
  const auto findings = findings_of(
      R"(vec3 n = normalize(vec3(uv, one));
      float fresnel = pow(1.0 - dot(n, n), 5.0);
      color = vec4(fresnel);)",
      "target = 'lit'\n[[pass]]\nstage = 'blur4'\nsource = 'lit'\n[image.lit]\nformat = 'rgba16f'");
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].kind, Hazard::nan);
  EXPECT_EQ(findings[0].pass, "test");
  EXPECT_THAT(findings[0].place.file, testing::EndsWith("test.frag"));
  EXPECT_EQ(findings[0].place.line, 3);
  EXPECT_THAT(debug::worked_text(*findings[0].step),
              testing::MatchesRegex(R"(pow\(-[0-9.]+e-07, 5\) = nan)"));
  EXPECT_TRUE(findings[0].fails());
}

TEST(Scan, SeesWhatAClampHides) {
  EXPECT_THAT(scanned("color = vec4(clamp(pow(zero, zero), 0.0, 1.0));"), ElementsAre("undefined:2 x128"));
  EXPECT_THAT(scanned("color = vec4(max(sqrt(uv.x - 0.25), 0.0));"), ElementsAre("nan:2 x32"));
  EXPECT_THAT(scanned("float big = one / floor(uv.y * 8.0);\ncolor = vec4(min(big, 1.0));"),
              ElementsAre("infinity:2 x16"));
}

TEST(Scan, IgnoresWhatNeverReachesALivePixel) {
  EXPECT_THAT(scanned("float x = uv.x - 0.5; color = vec4(x > 0.0 ? sqrt(x) : 0.0);"), IsEmpty());
  EXPECT_THAT(scanned("float x = uv.x - 0.5; float root = sqrt(x); color = vec4(mix(0.0, root, x > 0.0));"),
              IsEmpty());
  EXPECT_THAT(
      scanned("float x = uv.x - 0.5; color = vec4(0); if (x > 0.0 && log(x) < -1.0) color = vec4(1);"),
      IsEmpty());
  EXPECT_THAT(scanned("float x = uv.x - 0.5; color = vec4(sqrt(x)); if (x < 0.0) discard;"), IsEmpty());
  EXPECT_THAT(scanned("color = vec4(uv.x, sqrt(-one), 0, 1);", "", "r32f"), IsEmpty());
  // The lanes past the image's right edge, where uv is above 1.
  EXPECT_THAT(debug::scan(ShaderScene("color = vec4(sqrt(1.0 - uv.x));").load({.size = Size{13, 5}}), {}),
              IsEmpty());
}

TEST(Scan, FollowsAHazardThroughADecision) {
  EXPECT_THAT(scanned("color = vec4(0);\nif (sqrt(uv.x - 0.25) > 0.5) color = vec4(1);"),
              ElementsAre("nan:3 x32"));
  EXPECT_THAT(scanned("color = vec4(0);\nif (!(sqrt(uv.x - 0.25) > 0.1)) discard;"),
              ElementsAre("nan:3 x32"));
}

TEST(Scan, FindsEachUndefinedOperation) {
  for (const char* value :
       {"pow(zero, -one)", "atan(zero, zero)", "clamp(uv.x, one, zero)", "smoothstep(one, one, uv.x)",
        "int(3e9 * one)", "uint(-2.0 * one)", "7 / int(zero)", "7u % uint(zero)"}) {
    EXPECT_THAT(scanned(fmt::format("color = vec4({});", value)), ElementsAre("undefined:2 x128")) << value;
  }
}

TEST(Scan, BlamesTheFirstUseOfABadConstant) {
  EXPECT_THAT(scanned("float x = uv.x;\ncolor = vec4(x * (0.0 / 0.0));"), ElementsAre("nan:3 x128"));
  EXPECT_THAT(scanned("\ncolor = vec4(0.0 / 0.0);"), ElementsAre("nan:3 x128"));
  EXPECT_THAT(scanned("color = vec4(min(1.0 / 0.0, uv.x));"), IsEmpty());
}

TEST(Scan, FindsALoopCounterThatIsNeverSet) {
  const auto findings =
      findings_of("float sum = 0.0;\nfor (int i; i < 4; i++) sum += uv.x;\ncolor = vec4(sum);");
  EXPECT_THAT(briefs(findings), ElementsAre("uninitialized:3 x128"));
  EXPECT_THAT(findings.at(0).message, HasSubstr("'i'"));
  EXPECT_THAT(scanned("float x;\nif (uv.x < 0.75) x = 1.0;\ncolor = vec4(x);"),
              ElementsAre(testing::MatchesRegex("uninitialized:[34] x32")));
  EXPECT_THAT(scanned("float x;\nif (uv.x < 0.75) x = 1.0; else x = 2.0;\ncolor = vec4(x);"), IsEmpty());
}

TEST(Scan, ASineHashIsNotPortableButAnIntegerHashIs) {
  constexpr std::string_view coordinates = "vec2 p = gl_FragCoord.xy + vec2(1900, 1070);\n";
  const auto findings = findings_of(
      fmt::format("{}color = vec4(fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453));", coordinates));
  EXPECT_THAT(briefs(findings), ElementsAre(testing::StartsWith("not_portable:3 x12")));
  EXPECT_THAT(scanned(fmt::format(R"({}uint h = uint(p.x) * 1664525u + uint(p.y) * 22695477u;
      h = (h ^ (h >> 15)) * 2246822519u;
      color = vec4(float(h >> 8) / 16777216.0, fract(p.x * 0.37), sin(p.y), 1);)",
                                  coordinates)),
              IsEmpty());
}

TEST(Scan, ReportsCancellationOnlyWhereItShows) {
  const auto findings = findings_of("float far = uv.x * 0.7 + 1e7 * one;\ncolor = vec4(far - 1e7);");
  EXPECT_THAT(briefs(findings), ElementsAre("cancellation:3 x128"));
  EXPECT_FALSE(findings.at(0).fails());
  EXPECT_THAT(scanned("float x = uv.x * 0.7; color = vec4(x / 3.0 * 3.0 - x);"), IsEmpty());
}

TEST(Scan, ReversedEdgesWorkAndAreOnlyANote) {
  const ShaderScene scene("color = vec4(smoothstep(one, zero, 0.25));");
  const auto findings = debug::scan(scene.load(), {});
  EXPECT_THAT(briefs(findings), ElementsAre("reversed_edges:2 x128"));
  EXPECT_FALSE(findings.at(0).fails());
  EXPECT_EQ(render_scene(scene.load()).pixel(0, 0)[0], 0.84375F);
}

TEST(Scan, FindsWhereAColourOutgrowsAHalfTarget) {
  constexpr std::string_view body = "float glare = uv.x * 131072.0;\ncolor = vec4(glare + one, 0, 0, 1);";
  EXPECT_THAT(scanned(body, "", "rgba16f"), ElementsAre("overflow:2 x64"));
  EXPECT_THAT(scanned(body, "", "rgba32f"), IsEmpty());
}

TEST(Scan, FindsAnOverflowThatOnlyBlendingMakes) {
  const auto findings = findings_of(
      "color = vec4(uv.y < 0.5 ? 40000.0 : 30000.0, 0, 0, 1);",
      "[[pass]]\nstage = 'shader'\nname = 'again'\nfragment = 'test.frag'\nblend = 'add'", "rgba16f");
  EXPECT_THAT(briefs(findings), ElementsAre("overflow:7 x64"));
  EXPECT_EQ(findings.at(0).pass, "again");
}

TEST(Scan, FindsNanInAnInputImageAndBlamesNoShader) {
  const TempFolder folder;
  Image image({4, 4}, Format::rgba16f);
  image.set_pixel(2, 1, {0, NAN, 0, 1});
  write_image(folder / "bad.exr", image);
  const auto findings = debug::scan(
      scene_from("size = [8, 8]\nimage.bad.file = 'bad.exr'\n[[pass]]\nstage = 'blur4'\nsource = 'bad'", {},
                 folder.path()),
      {});
  EXPECT_THAT(briefs(findings), ElementsAre("nan_input:3 x1"));
  EXPECT_EQ(std::get<debug::Pixel>(findings.at(0).example), (debug::Pixel{2, 1}));
}

TEST(Scan, FindsHazardsInAVertexShader) {
  const ShaderScene scene("color = vec4(uv, 0, 1);", "vertex = 'test.vert'\nmesh = 'quad'");
  scene.folder.write("test.vert",
                     "in vec3 position; out vec2 uv; void main() {\nuv = "
                     "vec2(sqrt(position.x));\ngl_Position = vec4(position.xy, 0.5, 1);\n}");
  const auto findings = debug::scan(scene.load(), {});
  EXPECT_THAT(briefs(findings), ElementsAre("nan:2 x2"));
  EXPECT_TRUE(std::holds_alternative<debug::Vertex>(findings.at(0).example));
}

TEST(Scan, KeepsApartMoreHazardsThanATagHasBits) {
  std::string body = "color = vec4(0);";
  std::vector<std::string> expected;
  for (int k = 0; k < 70; ++k) {
    body += fmt::format("\ncolor.x += max(sqrt(gl_FragCoord.x - {}.0 - {}e-3), 0.0);", 1 + k % 15, k);
    expected.push_back(fmt::format("nan:{} x{}", 3 + k, 8 * (1 + k % 15)));
  }
  EXPECT_EQ(scanned(body), expected);
}

TEST(Scan, DoesNotDependOnThreadsOrInstructionSet) {
  const Scene scene =
      ShaderScene("color = vec4(log(length(uv - 0.5) - 0.3), fract(sin(uv.x * 9.0) * 4e4), 0, 1);")
          .load({.size = Size{150, 90}});
  const auto expected = debug::scan(scene, {{.threads = 1}});
  ASSERT_EQ(expected.size(), 2);
  for (const Simd simd : available_simd()) {
    const auto findings = debug::scan(scene, {{.simd = simd, .threads = 3}});
    ASSERT_EQ(briefs(findings), briefs(expected)) << name_of(simd);
    EXPECT_EQ(findings[0].example, expected[0].example);
  }
}

TEST(Scan, AcceptsOnlyWhatTheSceneDescribes) {
  const auto accepted = [](std::string_view rule) {
    return !findings_of("color = vec4(sqrt(-one));", fmt::format("[[accept]]\n{}", rule)).at(0).fails();
  };
  EXPECT_TRUE(accepted("kind = 'nan'"));
  EXPECT_TRUE(accepted("kind = 'nan'\npass = 'test'\nfile = 'test.frag'\nline = 2\nreason = 'on purpose'"));
  EXPECT_FALSE(accepted("kind = 'infinity'"));
  EXPECT_FALSE(accepted("kind = 'nan'\nline = 3"));
  EXPECT_FALSE(accepted("kind = 'nan'\nfile = 'st.frag'"));
  EXPECT_THAT(error_of([&] { accepted("kind = 'infinty'"); }), HasSubstr("did you mean \"infinity\""));
  EXPECT_THAT(error_of([&] { accepted("kind = 'nan'\npass = 'tset'"); }), HasSubstr("did you mean \"test\""));
}

TEST(Scan, FindsTheFirstBadFrame) {
  const Scene scene =
      ShaderScene("color = vec4(sqrt(2.5 - zero));", "uniforms.zero = { builtin = 'time' }").load();
  const std::vector<float> times{0, 1, 2, 3, 4};
  EXPECT_EQ(debug::first_bad_frame(scene, times, {}, [] {}), 3);
  EXPECT_EQ(debug::first_bad_frame(scene, std::span(times).first(3), {}, [] {}), std::nullopt);
}

}  // namespace
}  // namespace assay::test
