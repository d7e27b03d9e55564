// XNA's camera: right-handed, with depth from 0 at `near` to 1 at `far`.
#pragma once

#include <optional>

#include "scene/geometry.hpp"

namespace assay {

class Value;
struct Parameter;

/// `up` must not be parallel to the view direction.
Matrix look_at(Float3 eye, Float3 target, Float3 up);
/// `fov` is vertical, in degrees; `aspect` is width over height.
Matrix perspective(float fov, float aspect, float near_plane, float far_plane);
Matrix orthographic(float width, float height, float near_plane, float far_plane);

struct ScreenPoint {
  Float2 uv;
  /// What one world unit at the point spans in v.
  float scale = 0;
};

struct Camera {
  Float3 eye;
  Matrix view;
  Matrix projection;
  Matrix view_projection;

  /// Nothing for a point behind the camera.
  [[nodiscard]] std::optional<ScreenPoint> project(Float3 world) const;
};

Parameter camera_parameter();
/// Throws if the keys give no view at this time.
Camera read_camera(const Value& camera, float time, float aspect);

}  // namespace assay
