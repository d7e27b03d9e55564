// Meshes that a scene names, and where it puts them. Each has the vertex layout {3, 3, 2, 3}: position,
// unit normal, texture coordinate with (0, 0) at the top left, and colour (white unless a file gives one).
// Front faces run counter-clockwise.
#pragma once

#include <filesystem>

#include "frame/mesh.hpp"
#include "scene/value.hpp"

namespace assay {

struct ModelVertex {
  Float3 position;
  Float3 normal;
  Float2 uv;
  Float3 color{1, 1, 1};
};

/// Room for that many of them, all zero.
AttributeBuffer model_vertices(std::size_t count);

/// A mesh while it is being built.
struct Model {
  std::vector<ModelVertex> vertices;
  std::vector<std::uint32_t> indices;

  [[nodiscard]] Mesh mesh() &&;
};

/// Each fills the cube from -0.5 to 0.5, with its axis along Y. `plane` lies in XZ and faces +Y; `quad`
/// lies in XY and faces +Z; the torus is 0.25 thick; the cone points up.
enum class Shape : std::uint8_t { cube, sphere, cylinder, cone, torus, plane, quad };

/// `detail` is the number of segments around a round shape, or of cells along a flat one's side.
Model make_shape(Shape shape, int detail);

/// Polygons are triangulated and missing normals computed. Colour is the vertex's times its material's Kd.
Model read_obj(const std::filesystem::path& path);

namespace param {

/// A shape's name, an OBJ file's path, or { model, detail, flat, fit }. Read it with PassSetup::mesh().
Parameter model(std::string name, std::string help);
/// `keys`, and then `position`, `rotation` and `scale`.
std::vector<Parameter> with_transform(std::vector<Parameter> keys);

}  // namespace param

/// From a param::model. Two with the same identity give the same mesh.
Mesh read_model(const Value& model);
std::string model_identity(const Value& model);

/// Scales, then turns about Z, X and Y in that order (roll, pitch, yaw), then moves.
struct Transform {
  Float3 position{0, 0, 0};
  Float3 rotation{0, 0, 0};  // degrees about X, Y and Z
  Float3 scale{1, 1, 1};

  [[nodiscard]] Matrix matrix() const;
};

/// From a table declared with param::with_transform.
Transform read_transform(const Value& table, float time);

}  // namespace assay
