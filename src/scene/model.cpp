#include "scene/model.hpp"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

const std::vector<std::string>& shape_names() {
  static const std::vector<std::string> names = {"cube",  "sphere", "cylinder", "cone",
                                                 "torus", "plane",  "quad"};
  return names;
}

Model named_model(const Value& model) {
  const Value name = model["model"];
  const std::vector<std::string>& names = shape_names();
  if (const auto found = std::ranges::find(names, name.text()); found != names.end()) {
    const auto shape = static_cast<Shape>(found - names.begin());
    const bool flat_faced = shape == Shape::cube || shape == Shape::plane || shape == Shape::quad;
    const int usual_detail = flat_faced ? 1 : 32;
    const int detail = model["detail"].given() ? model["detail"].integer(0) : usual_detail;
    // A shape is built before its copies are counted against the frame's limit, so it must be quick to build.
    if (shape == Shape::cube && detail > 256)
      model["detail"].fail("a cube's detail must be at most 256, not {}", detail);
    return make_shape(shape, detail);
  }
  const std::filesystem::path path = name.path();
  if (!path.has_extension())
    name.fail("\"{}\" is neither an OBJ file nor a shape{}", name.text(), suggestion(name.text(), names));
  try {
    return read_obj(path);
  } catch (const Error& error) {
    name.fail("{}", error.what());
  }
}

Model with_flat_faces(const Model& model) {
  Model flat;
  for (std::size_t first = 0; first < model.indices.size(); first += 3) {
    const auto corner = [&](int c) { return model.vertices[model.indices[first + c]]; };
    const Float3 normal =
        cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    for (int c = 0; c < 3; ++c) {
      flat.indices.push_back(static_cast<std::uint32_t>(flat.vertices.size()));
      flat.vertices.emplace_back(corner(c)).normal = normalize_or(normal, corner(c).normal);
    }
  }
  return flat;
}

void fit_to_unit_cube(Model& model) {
  Float3 low = model.vertices.front().position;
  Float3 high = low;
  for (const ModelVertex& vertex : model.vertices) {
    for (int c = 0; c < 3; ++c) {
      low[c] = std::min(low[c], vertex.position[c]);
      high[c] = std::max(high[c], vertex.position[c]);
    }
  }
  const Float3 extent = high - low;
  const float longest = std::max({extent[0], extent[1], extent[2]});
  if (longest == 0) return;
  for (ModelVertex& vertex : model.vertices)
    vertex.position = (vertex.position - (low + high) * 0.5F) * (1 / longest);
}

Matrix rotation_about(int axis, float degrees) {
  const Float2 turn = direction_at(degrees);
  const int a = (axis + 1) % 3;
  const int b = (axis + 2) % 3;
  Matrix m;
  m.columns[a][a] = m.columns[b][b] = turn[0];
  m.columns[a][b] = turn[1];
  m.columns[b][a] = -turn[1];
  return m;
}

}  // namespace

AttributeBuffer model_vertices(std::size_t count) {
  static_assert(sizeof(ModelVertex) == 11 * sizeof(float));
  return {{3, 3, 2, 3}, std::vector<float>(count * 11)};
}

Mesh Model::mesh() && {
  AttributeBuffer buffer = model_vertices(vertices.size());
  std::memcpy(buffer.values.data(), vertices.data(), vertices.size() * sizeof(ModelVertex));
  vertices = std::vector<ModelVertex>();
  return {std::move(buffer), std::move(indices)};
}

Parameter param::model(std::string name, std::string help) {
  return table(
             std::move(name), std::move(help),
             {text("model",
                   "`cube`, `sphere`, `cylinder`, `cone`, `torus`, `plane`, `quad`, or an OBJ file's path."),
              integer("detail",
                      "Segments around a round shape, 32 by default; cells along a flat face, 1 by default "
                      "and at most 256 on a cube.")
                  .within(1, 1024)
                  .fixed()
                  .optional(),
              flag("flat", "Gives each triangle its own normal."),
              flag("fit", "Centres the model and scales its longest side to 1.")})
      .short_for("model")
      .named_type("model");
}

std::vector<Parameter> param::with_transform(std::vector<Parameter> keys) {
  keys.push_back(vec3("position", "Where its origin goes.").or_else({0, 0, 0}));
  keys.push_back(
      vec3("rotation", "Degrees about X, Y and Z. It turns about Z, then X, then Y.").or_else({0, 0, 0}));
  keys.push_back(vec3("scale", "Along its own axes.").or_else(1));
  return keys;
}

Mesh read_model(const Value& model) {
  Model result = named_model(model);
  if (model["fit"].flag()) fit_to_unit_cube(result);
  if (model["flat"].flag()) result = with_flat_faces(result);
  return std::move(result).mesh();
}

std::string model_identity(const Value& model) {
  return fmt::format("{} {} {} {}", model["detail"].given() ? model["detail"].integer(0) : 0,
                     model["flat"].flag(), model["fit"].flag(), model["model"].text());
}

Matrix Transform::matrix() const {
  Matrix m;
  if (rotation != Float3{})
    m = rotation_about(1, rotation[1]) * rotation_about(0, rotation[0]) * rotation_about(2, rotation[2]);
  for (int c = 0; c < 3; ++c) {
    for (int r = 0; r < 3; ++r) m.columns[c][r] *= scale[c];
  }
  m.columns[3] = {position[0], position[1], position[2], 1};
  return m;
}

Transform read_transform(const Value& table, float time) {
  return {table["position"].vec3(time), table["rotation"].vec3(time), table["scale"].vec3(time)};
}

}  // namespace assay
