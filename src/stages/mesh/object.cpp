#include "stages/mesh/object.hpp"

#include <algorithm>

#include "number/number.hpp"
#include "scene/model.hpp"
#include "stages/mesh/scatter.hpp"

namespace assay {
namespace {

constexpr std::size_t instance_floats = 25;

void add_instance(const Matrix& matrix, const Color& color, std::vector<float>& out) {
  for (int r = 0; r < 3; ++r) {
    const Float4 row = matrix.row(r);
    out.insert(out.end(), row.begin(), row.end());
  }
  // Normals stay near unit length at any scale, so that squaring them cannot overflow or vanish.
  const Matrix turn = matrix.for_normals();
  float largest = 1e-30F;
  for (int i = 0; i < 9; ++i) largest = max(largest, abs(turn.columns[i / 3][i % 3]));
  for (int i = 0; i < 9; ++i) out.push_back(turn.columns[i / 3][i % 3] / largest);
  out.insert(out.end(), color.begin(), color.end());
}

}  // namespace

std::vector<Parameter> object_parameters() {
  return param::with_transform(
      {param::text("name", "For a trail's or a shadow's list of meshes.").optional(),
       param::model("model", "What to draw."),
       param::color("color", "Multiplies the model's own colours.").or_else({1, 1, 1, 1}),
       param::tables(
           "instance", "Copies of the model, placed within the object. Default: one.",
           param::with_transform({param::color("color", "Multiplies the object's.").or_else({1, 1, 1, 1})})),
       scatter_parameter()});
}

Object::Object(PassSetup& setup, const Value& keys) : keys_(keys), mesh_(setup.mesh(keys["model"])) {
  const Value scatter = keys["scatter"];
  const std::uint64_t count = std::max<std::uint64_t>(
      1, keys["instance"].items().size() + (scatter.given() ? scatter["count"].integer(0) : 0));
  setup.reserve(scatter.given() ? scatter : keys, count * mesh_->triangle_count(),
                2 * count * instance_floats * sizeof(float));
  if (!keys.varies()) still_ = instances_at(0);
}

AttributeBuffer Object::instances_at(float time) const {
  const Matrix frame = read_transform(keys_, time).matrix();
  const Color color = keys_["color"].color(time);
  AttributeBuffer buffer{.layout = {4, 4, 4, 3, 3, 3, 4}};
  for (const Value& instance : keys_["instance"].items()) {
    Color tinted = instance["color"].color(time);
    for (int c = 0; c < 4; ++c) tinted[c] *= color[c];
    add_instance(frame * read_transform(instance, time).matrix(), tinted, buffer.values);
  }
  if (const Value scatter = keys_["scatter"]; scatter.given()) {
    scatter_copies(scatter, time,
                   [&](const Matrix& copy) { add_instance(frame * copy, color, buffer.values); });
  }
  if (buffer.values.empty()) add_instance(frame, color, buffer.values);
  return buffer;
}

Draw Object::placed(Draw draw, float time) const {
  draw.mesh = mesh_;
  draw.instances = still_ ? *still_ : instances_at(time);
  draw.instance_count = draw.instances.size();
  return draw;
}

std::vector<Object> find_objects(PassSetup& setup, const Value& names) {
  std::vector<std::string> wanted;
  for (const Value& name : names.items()) wanted.push_back(name.text());

  std::vector<std::string> known;
  const auto listed = [&](const Value& table) {
    if (!table["name"].given()) return false;
    known.push_back(table["name"].text());
    return std::ranges::contains(wanted, known.back());
  };
  std::vector<Object> objects;
  for (const Value& pass : setup.all_keys()) {
    if (pass["stage"].text() != "mesh") continue;
    const bool whole_pass = listed(pass);
    for (const Value& object : pass["object"].items()) {
      if (listed(object) || whole_pass) objects.emplace_back(setup, object);
    }
  }
  for (const Value& name : names.items()) {
    if (!std::ranges::contains(known, name.text())) {
      name.fail("no mesh pass or object is named \"{}\"{}", name.text(),
                known.empty() ? "" : suggestion(name.text(), known));
    }
  }
  return objects;
}

}  // namespace assay
