#include <gmock/gmock.h>

#include "image/file.hpp"
#include "scene/document.hpp"
#include "scene/reference.hpp"
#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

using testing::HasSubstr;

// Five lines, so that what follows starts on line 6.
const std::string copy_scene =
    "size = [8, 4]\nimage.a.checker.cells = 4\n[[pass]]\nstage = 'copy'\nsource = 'a'\n";
const std::string wave_scene = copy_scene +
                               "[[pass]]\nstage = 'shockwave'\nsource = 'frame'\ntarget = "
                               "'b'\n[[pass.wave]]\ncenter = 0.5\nradius = 0.2\n";

std::string scene_error(const std::string& toml, const LoadOptions& options = {}) {
  return test::error_of([&] { test::render_toml(toml, options); });
}

TEST(Loader, NamesThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {copy_scene + "  taget = 'b'", R"(6:3: unknown key "taget" in a copy pass; did you mean "target"?)"},
      {copy_scene + "target = 3", "6:10: target must be text, not a number"},
      {copy_scene + "blend = 'alfa'", R"(6:9: unknown blend "alfa"; did you mean "alpha"?)"},
      {copy_scene + "target = 'a'", R"(6:10: "a" is a file or a pattern)"},
      {copy_scene + "[[pass]]\nstage = 'copy'\nsource = 'frame'",
       "8:10: a pass cannot sample its own target"},
      {copy_scene + "[[pass]]\nstage = 'copy'\nsource = 'fram'",
       R"(8:10: unknown image "fram"; did you mean "frame"?)"},
      {copy_scene + "[[pass]]\nstage = 'copy'\nsource = 'c'\n[image.c]",
       R"(8:10: "c" is read before any pass writes it)"},
      {copy_scene + "[[pass]]\nstage = 'copy'", R"(6:1: a copy pass needs the key "source")"},
      {copy_scene + "[[pass]]\nstage = 'blur'", R"(7:9: unknown stage "blur"; did you mean "blur4"?)"},
      {copy_scene + "name = 'x'\n[[pass]]\nstage = 'beams'\nname = 'x'",
       R"(9:8: an earlier pass is also named "x")"},
      {copy_scene + "[image.b]\nfile = 'missing.png'", "7:8: missing.png: cannot read"},
      {copy_scene + "[image.b]\nfile = \"art\\new.png\"",
       "7:8: a backslash in this path was read as an escape"},
      {copy_scene + "[camera]\neye = [0, 5, 0]",
       "6:1: the camera's up, [0, 1, 0], is parallel to its view direction"},
      {copy_scene + "[camera]\neye = [0, 5]", "7:7: eye must have 3 numbers, not 2"},
      {wave_scene + "width = nan", "13:9: width must be finite, not NaN"},
      {wave_scene + "width = 1e39", "13:9: width does not fit in 32 bits"},
      {wave_scene + "width = {keys = [[1, 1], [0, 1]]}", "13:26: a curve's keys must be in order of time"},
      {wave_scene + "width = {keys = [[-1, 1], [1, -3]]}", "13:9: width must be"},
      {"size = [16385, 4]", "1:9: size must be from 1 to 16384, not 16385"},
      {"size = [2.5, 4]", "1:9: size must be a whole number"},
      {"time = {keys = [[0, 0]]}", "1:8: time cannot be a curve"},
      {"[pass]\nstage = 'copy'", "1:1: pass must be a list, not a table"},
      {"", "1:1: the scene has no [[pass]]"},
      {"size = 16384\nimage.a.format = 'rgba32f'\nimage.b = {format = 'rgba32f', noise = {}}",
       "3:11: with this the frame needs 8201 MiB, past the memory limit of 8 GiB"},
  };
  for (const auto& [toml, message] : cases)
    EXPECT_THAT(scene_error(toml), testing::StartsWith("scene.toml:" + message));
}

TEST(Loader, ExplainsCommonSlips) {
  EXPECT_THAT(scene_error("time = 0,5"), HasSubstr("a decimal has a point"));
  EXPECT_THAT(scene_error("image.a.file = \"art\\stars.png\""), HasSubstr("forward slashes"));
  EXPECT_THAT(scene_error("# caf\xE9\n"), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(scene_error(std::string("\xFF\xFEs\0i\0", 6)), HasSubstr("save the file as UTF-8"));
  std::string deep = "a";
  for (int i = 0; i < 100'000; ++i) deep += ".a";
  EXPECT_THAT(scene_error(deep + " = 1"), HasSubstr("parts"));
}

TEST(Loader, ReadsAFileAsPeopleSaveIt) {
  const test::TempFolder folder;
  const Image expected = test::render_toml(copy_scene);
  write_image(folder / "café art/My Image.PNG", expected);
  const auto path = folder.write("scène 1/A.TOML",
                                 "\xEF\xBB\xBFsize = [8.0, 4]\r\ntime = 1\r\nimage.a.file = '..\\café "
                                 "art\\My Image.PNG'\r\n[[pass]]\r\nstage = 'copy'\r\nsource = 'a'");
  folder.write("._A.toml", "");
  EXPECT_EQ(find_scenes({&folder.path(), 1}), std::vector{path});
  EXPECT_TRUE(test::render_scene(load_scene(path, builtin_stages())) == expected);
}

TEST(Loader, MarksAFileAsSrgbWithoutConvertingIt) {
  const test::TempFolder folder;
  write_image(folder / "a.png", test::render_toml(copy_scene));
  const Scene scene =
      test::scene_from("output = 'a'\nimage.a = {file = 'a.png', format = 'rgba8_srgb'}", {}, folder.path());
  EXPECT_EQ(scene.images[0].content->code(0, 0, 0), 51);
  EXPECT_NEAR(scene.images[0].content->pixel(0, 0)[0], 0.0331, 1e-4);
}

TEST(Loader, EvaluatesCurvesOfVectorsAndOfComponents) {
  const Scene scene =
      test::scene_from(copy_scene +
                       "[camera]\neye = {keys = [[0, [0, 2, 4]], [2, 8]], after = 'linear'}\nlook_at = [1, "
                       "{keys = [[0, 0], [1, 4]], tangents = 'step'}, 0]");
  EXPECT_EQ(scene.camera(1, scene.size).eye, (Float3{4, 5, 6}));
  EXPECT_EQ(scene.camera(3, scene.size).eye, (Float3{12, 11, 10}));
  EXPECT_EQ(scene.document->root()["camera"]["look_at"].vec3(0.9F), (Float3{1, 0, 0}));
  EXPECT_EQ(scene.document->root()["camera"]["look_at"].vec3(1), (Float3{1, 4, 0}));
}

TEST(Loader, AppliesSettings) {
  const Scene scene = test::scene_from(
      wave_scene, {.settings = {"pass.shockwave.wave.0.width=0.25", "pass.0.source.filter=nearest",
                                "camera.eye.0=3", "camera.look_at=1,2,3", "pass.1.target=7", "size=[6, 6]"}});
  const Value root = scene.document->root();
  EXPECT_EQ(root["pass"].items()[1]["wave"].items()[0]["width"].number(0), 0.25F);
  EXPECT_EQ(root["pass"].items()[0]["source"]["filter"].text(), "nearest");
  EXPECT_EQ(root["camera"]["eye"].vec3(0), (Float3{3, 14, 10}));
  EXPECT_EQ(root["camera"]["look_at"].vec3(0), (Float3{1, 2, 3}));
  EXPECT_EQ(scene.images[scene.output].name, "7");
  EXPECT_EQ(scene.size, (Size{6, 6}));
}

TEST(Loader, BlamesABadSetting) {
  const auto error = [](const std::string& setting) {
    return scene_error(copy_scene, {.settings = {setting}});
  };
  EXPECT_EQ(error("camera.fow=3"), R"(--set camera.fow=3: unknown key "fow" in camera; did you mean "fov"?)");
  EXPECT_EQ(error("pass.cpy.blend=add"),
            R"(--set pass.cpy.blend=add: pass has no item "cpy"; did you mean "copy"?)");
  EXPECT_EQ(error("time=soon"), "--set time=soon: time must be a number, not text");
  EXPECT_THAT(error("pass.5.blend=add"), HasSubstr("has no item"));
  EXPECT_THAT(error("time"), HasSubstr("expected KEY=VALUE"));
}

TEST(Reference, ThePageInDocsIsCurrent) {
  EXPECT_TRUE(test::contents_of("docs/parameters.md") == reference_page(builtin_stages()))
      << "Run: build/assay schema --markdown > docs/parameters.md";
}

}  // namespace
}  // namespace assay
