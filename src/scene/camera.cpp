#include "scene/camera.hpp"

#include "scene/value.hpp"

namespace assay {

Matrix look_at(Float3 eye, Float3 target, Float3 up) {
  const Float3 z = normalize_or(eye - target, {0, 0, 1});
  const Float3 x = normalize_or(cross(up, z), {1, 0, 0});
  const Float3 y = cross(z, x);
  return {{{{x[0], y[0], z[0], 0},
            {x[1], y[1], z[1], 0},
            {x[2], y[2], z[2], 0},
            {-dot(x, eye), -dot(y, eye), -dot(z, eye), 1}}}};
}

Matrix perspective(float fov, float aspect, float near_plane, float far_plane) {
  const Float2 half = direction_at(fov / 2);
  const float cotangent = half[0] / half[1];
  const float depth = far_plane / (near_plane - far_plane);
  return {{{{cotangent / aspect, 0, 0, 0},
            {0, cotangent, 0, 0},
            {0, 0, depth, -1},
            {0, 0, near_plane * depth, 0}}}};
}

Matrix orthographic(float width, float height, float near_plane, float far_plane) {
  const float span = near_plane - far_plane;
  return {{{{2 / width, 0, 0, 0}, {0, 2 / height, 0, 0}, {0, 0, 1 / span, 0}, {0, 0, near_plane / span, 1}}}};
}

std::optional<ScreenPoint> Camera::project(Float3 world) const {
  const Float4 clip = view_projection.point(world);
  const float w = clip[3];
  // An orthographic w is 1 on both sides of the camera.
  if (!(w > 0) || view.point(world)[2] > 0) return std::nullopt;
  return ScreenPoint{{(1 + clip[0] / w) / 2, (1 - clip[1] / w) / 2}, projection.columns[1][1] / (2 * w)};
}

Parameter camera_parameter() {
  return param::table(
      "camera", "The view of every pass that places things in the world, which is right-handed with Y up.",
      {param::vec3("eye", "Where the camera is.").or_else({0, 14, 10}),
       param::vec3("look_at", "The point at the centre of the image.").or_else({0, 0, 0}),
       param::vec3("up", "The direction that is up in the image.").or_else({0, 1, 0}),
       param::number("fov", "The vertical field of view, in degrees.").within(0.01, 179).or_else(45),
       param::number("ortho_height", "Instead of `fov`: the height of an orthographic view.")
           .above(0)
           .optional(),
       param::number("near", "The distance at which depth is 0.").or_else(0.1),
       param::number("far", "The distance at which depth is 1.").or_else(1000)});
}

Camera read_camera(const Value& camera, float time, float aspect) {
  const Float3 eye = camera["eye"].vec3(time);
  const Float3 target = camera["look_at"].vec3(time);
  const Float3 up = camera["up"].vec3(time);
  if (eye == target)
    camera["look_at"].fail("the camera's eye and look_at are the same point at time {}", time);
  if (length(cross(normalize_or(up, {}), normalize_or(target - eye, {}))) < 1e-6F) {
    camera["up"].fail("the camera's up, [{}, {}, {}], is parallel to its view direction at time {}", up[0],
                      up[1], up[2], time);
  }
  const float near_plane = camera["near"].number(time);
  const float far_plane = camera["far"].number(time);
  if (far_plane <= near_plane)
    camera["far"].fail("far, {}, must be more than near, {}", far_plane, near_plane);

  Matrix projection;
  if (const Value ortho_height = camera["ortho_height"]; ortho_height.given()) {
    if (camera["fov"].given()) ortho_height.fail("a camera has fov or ortho_height, not both");
    const float height = ortho_height.number(time);
    projection = orthographic(height * aspect, height, near_plane, far_plane);
  } else {
    if (near_plane <= 0)
      camera["near"].fail("near must be above 0 in a perspective view, not {}", near_plane);
    projection = perspective(camera["fov"].number(time), aspect, near_plane, far_plane);
  }
  const Matrix view = look_at(eye, target, up);
  return {eye, view, projection, projection * view};
}

}  // namespace assay
