#include <gtest/gtest.h>

#include <cmath>

#include "scene/model.hpp"
#include "tests/support/render.hpp"

namespace assay {
namespace {

Camera camera_from(const std::string& keys) {
  return test::scene_from("output = 'a'\nsize = 1\nimage.a.solid = [0, 0, 0]\n[camera]\n" + keys)
      .camera(0, {200, 100});
}

float depth_of(const Camera& camera, Float3 point) {
  const Float4 clip = camera.view_projection.point(point);
  return clip[2] / clip[3];
}

TEST(Camera, ProjectsAsXnaDoes) {
  const Camera camera = camera_from("eye = [0, 0, 10]\nfov = 90\nnear = 1\nfar = 101");
  const ScreenPoint point = *camera.project({5, 5, 0});
  EXPECT_FLOAT_EQ(point.uv[0], 0.625F);
  EXPECT_FLOAT_EQ(point.uv[1], 0.25F);
  EXPECT_FLOAT_EQ(point.scale, 0.05F);
  EXPECT_NEAR(depth_of(camera, {0, 0, 9}), 0, 1e-6);
  EXPECT_NEAR(depth_of(camera, {0, 0, -91}), 1, 1e-6);
  EXPECT_FALSE(camera.project({0, 0, 10}));
  EXPECT_FALSE(camera.project({1, 1, 12}));
}

TEST(Camera, ScalesALengthByTheCotangent) {
  const ScreenPoint centre = *camera_from("eye = [0, 12, 5]\nfov = 45").project({0, 0, 0});
  EXPECT_NEAR(centre.uv[0], 0.5, 1e-7);
  EXPECT_NEAR(centre.uv[1], 0.5, 1e-7);
  EXPECT_FLOAT_EQ(centre.scale, (1 + std::sqrt(2.F)) / 26);
}

TEST(Camera, CanBeOrthographic) {
  const Camera camera =
      camera_from("eye = [0, 10, 0]\nup = [0, 0, -1]\northo_height = 4\nnear = 2\nfar = 10");
  EXPECT_EQ(camera.project({2, 3, 1})->uv, (Float2{0.75F, 0.75F}));
  EXPECT_EQ(camera.project({2, 3, 1})->scale, 0.25F);
  EXPECT_EQ(depth_of(camera, {0, 6, 0}), 0.25F);
  EXPECT_FALSE(camera.project({0, 11, 0}));
}

TEST(Transform, ScalesThenRollsPitchesAndYawsThenMoves) {
  EXPECT_EQ((Transform{{10, 0, 0}, {0, 90, 0}, {2, 1, 1}}.matrix().point({1, 0, 0})), (Float4{10, 0, -2, 1}));
  EXPECT_EQ((Transform{.rotation = {90, 0, 90}}.matrix().point({1, 0, 0})), (Float4{0, 0, 1, 1}));
  EXPECT_EQ((Transform{.rotation = {90, -270, 0}}.matrix().point({0, 1, 0})), (Float4{1, 0, 0, 1}));
}

TEST(Transform, KeepsNormalsOutwardInAMirror) {
  EXPECT_EQ((Transform{.scale = {-2, 1, 1}}.matrix().for_normals() * Float4{1, 1, 0, 0}),
            (Float4{-1, 2, 0, 0}));
}

}  // namespace
}  // namespace assay
