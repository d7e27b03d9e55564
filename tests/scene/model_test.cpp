#include "scene/model.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

// Positive if the faces point outward. Also checks that each vertex normal agrees with its face.
double volume_of(const Model& model) {
  double volume = 0;
  for (std::size_t first = 0; first < model.indices.size(); first += 3) {
    const auto corner = [&](int c) { return model.vertices[model.indices[first + c]]; };
    const Float3 area =
        cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    for (int c = 0; c < 3; ++c) EXPECT_GT(dot(area, corner(c).normal), 0);
    volume += dot(corner(0).position, area) / 6;
  }
  return volume;
}

TEST(Shape, EnclosesItsVolumeAndFacesOutward) {
  constexpr double pi = std::numbers::pi;
  EXPECT_NEAR(volume_of(make_shape(Shape::cube, 3)), 1, 1e-6);
  EXPECT_NEAR(volume_of(make_shape(Shape::sphere, 64)), pi / 6, 0.003);
  EXPECT_NEAR(volume_of(make_shape(Shape::cylinder, 64)), pi / 4, 0.002);
  EXPECT_NEAR(volume_of(make_shape(Shape::cone, 64)), pi / 12, 0.001);
  EXPECT_NEAR(volume_of(make_shape(Shape::torus, 64)), 2 * pi * pi * 0.375 / 64, 0.001);
  EXPECT_EQ(make_shape(Shape::plane, 1).vertices[0].normal, (Float3{0, 1, 0}));
  EXPECT_EQ(make_shape(Shape::quad, 1).vertices[0].position, (Float3{-0.5F, 0.5F, 0}));
}

TEST(Obj, ReadsAFileAsPeopleSaveIt) {
  const test::TempFolder folder;
  folder.write("red.mtl", "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\n");
  const Model model = read_obj(folder.write("Ä b.OBJ",
                                            "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0 "
                                            "0.25\r\nmtllib red.mtl\r\nusemtl red\r\nf 1/1 2/1 -2/1 -1/1"));
  ASSERT_EQ(model.indices.size(), 6);
  ASSERT_EQ(model.vertices.size(), 4);
  EXPECT_EQ(model.vertices[0].position, (Float3{0, 0, 0}));
  EXPECT_EQ(model.vertices[0].normal, (Float3{0, 0, 1}));
  EXPECT_EQ(model.vertices[0].uv, (Float2{0, 0.75F}));
  EXPECT_EQ(model.vertices[0].color, (Float3{1, 0, 0}));
}

TEST(Obj, ReadsLongDecimalsAndExponents) {
  const test::TempFolder folder;
  const Model model = read_obj(
      folder.write("a.obj", "v 0.000000012345678 -2.5e-30 3E+7\nv 0e400 1e-400 1\nv 0 1 0\nf 1 2 3"));
  EXPECT_EQ(model.vertices.at(0).position, (Float3{1.2345678e-8F, -2.5e-30F, 3e7F}));
  EXPECT_EQ(model.vertices.at(1).position, (Float3{0, 0, 1}));
}

TEST(Obj, KeepsSharpEdgesUnlessAGroupSmoothsThem) {
  const test::TempFolder folder;
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
  EXPECT_EQ(read_obj(folder.write("a.obj", corners + "f 1 2 3\nf 1 3 4\n")).vertices[0].normal,
            (Float3{0, 0, 1}));
  EXPECT_FLOAT_EQ(read_obj(folder.write("a.obj", corners + "s 1\nf 1 2 3\nf 1 3 4\n")).vertices[0].normal[0],
                  std::sqrt(0.5F));
}

TEST(Obj, RefusesBrokenFiles) {
  const test::TempFolder folder;
  const auto error = [&](const std::string& text) {
    return test::error_of([&] { read_obj(folder.write("a.obj", text)); });
  };
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  EXPECT_THAT(error(corners), testing::HasSubstr("no faces"));
  for (const char* face : {"f 1 2 9", "f 1 2 3 9", "f 1 2 -9", "vt 0 0\nf 1/4 2/4 3/4",
                           "vn 0 0 1\nf 1//2 2//2 3//2", "f 0 1 2", "f 1 2 3\nf 1 2 3 -7 1"}) {
    EXPECT_THAT(error(corners + face), testing::HasSubstr("a.obj")) << face;
  }
  EXPECT_THAT(error("v 0,5 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
              testing::HasSubstr("a.obj:1: a decimal has a point"));
}

TEST(Obj, EveryPublicFileDraws) {
  if (test::test_data().empty()) GTEST_SKIP();
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::test_data() / "obj")) {
    if (entry.path().extension() != ".obj") continue;
    const Image image = test::render_toml(
        fmt::format("size = 32\ncamera.eye = [0.9, 1, 1.4]\nimage.frame.clear = [0, 0, 0, 0]\n"
                    "pass = [{{stage = 'mesh', object = [{{model = {{model = '{}', fit = true}}}}]}}]",
                    entry.path().string()));
    int drawn = 0;
    for (int i = 0; i < 32 * 32; ++i) drawn += image.code(i % 32, i / 32, 3) == 255 ? 1 : 0;
    EXPECT_GT(drawn, 60) << entry.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace assay
