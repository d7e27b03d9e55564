#include "stages/shader/builtins.hpp"

#include <algorithm>
#include <cmath>

#include "scene/model.hpp"

namespace assay {
namespace {

using Numbers = std::vector<double>;
using Rows = std::array<std::array<double, 4>, 4>;

/// Each builtin, with its number of components in a Custom node; 0 for a matrix.
const std::map<std::string, int, std::less<>> builtin_components{{"time", 1},
                                                                 {"step", 1},
                                                                 {"rate", 1},
                                                                 {"time_step", 1},
                                                                 {"size", 2},
                                                                 {"texel_size", 2},
                                                                 {"aspect", 1},
                                                                 {"eye", 3},
                                                                 {"uv", 2},
                                                                 {"model", 0},
                                                                 {"view", 0},
                                                                 {"projection", 0},
                                                                 {"model_view", 0},
                                                                 {"view_projection", 0},
                                                                 {"model_view_projection", 0},
                                                                 {"normal", 0},
                                                                 {"view_normal", 0}};

NumberSource constant_source(Numbers numbers) {
  return [numbers = std::move(numbers)](const Moment&) { return numbers; };
}

Numbers size_numbers(Size size, bool of_texel, std::uint32_t components) {
  const double width = size.width;
  const double height = size.height;
  if (of_texel && components == 4) return {1 / width, 1 / height, width, height};
  if (of_texel) return {1 / width, 1 / height};
  if (components == 4) return {width, height, 1 / width, 1 / height};
  return components == 3 ? Numbers{width, height, 1} : Numbers{width, height};
}

/// The same picture as Direct3D's projection gives, from a shader written for another clip space.
Matrix projection_for(spirv::ClipSpace space, Matrix projection) {
  for (Float4& column : projection.columns) {
    if (space == spirv::ClipSpace::vulkan) column[1] = -column[1];
    if (space == spirv::ClipSpace::opengl) column[2] = 2 * column[2] - column[3];
  }
  return projection;
}

Matrix named_matrix(std::string_view name, const Matrix& model, const Matrix& view,
                    const Matrix& projection) {
  if (name == "model") return model;
  if (name == "view") return view;
  if (name == "projection") return projection;
  if (name == "model_view") return view * model;
  if (name == "view_projection") return projection * view;
  if (name == "normal") return model.for_normals();
  if (name == "view_normal") return (view * model).for_normals();
  return projection * view * model;
}

/// Gauss-Jordan elimination with partial pivoting.
Rows inverted(Rows m) {
  Rows result{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
  for (int c = 0; c < 4; ++c) {
    const auto smaller = [c](const auto& a, const auto& b) { return std::abs(a[c]) < std::abs(b[c]); };
    const auto pivot = std::max_element(m.begin() + c, m.end(), smaller) - m.begin();
    std::swap(m[c], m[pivot]);
    std::swap(result[c], result[pivot]);
    for (int r = 0; r < 4; ++r) {
      const double factor = r == c ? 0 : m[r][c] / m[c][c];
      for (int k = 0; k < 4; ++k) {
        m[r][k] -= factor * m[c][k];
        result[r][k] -= factor * result[c][k];
      }
    }
  }
  for (int r = 0; r < 4; ++r) {
    for (double& x : result[r]) x /= m[r][r];
  }
  return result;
}

void allow_only(const Value& table, const std::vector<std::string>& keys) {
  for (const Value& member : table.items()) {
    if (std::ranges::contains(keys, member.key())) continue;
    member.fail("unknown key \"{}\"{}", member.key(), suggestion(member.key(), keys));
  }
}

int components_of(const Value& builtin) {
  const auto found = builtin_components.find(builtin.text());
  if (found != builtin_components.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(builtin_components.size());
  for (const auto& [name, components] : builtin_components) names.push_back(name);
  builtin.fail("unknown builtin \"{}\"{}", builtin.text(), suggestion(builtin.text(), names));
}

}  // namespace

bool is_builtin(const Value& value) {
  return std::ranges::any_of(std::array{"builtin", "size", "texel_size"}, [&](std::string_view key) {
    return value.type() == Node::Type::table && value[key].type() == Node::Type::text;
  });
}

spirv::NodeInput node_input(const Value& value) {
  using Kind = spirv::NodeInput::Kind;
  spirv::NodeInput input{value.key(), 2};
  if (!is_builtin(value)) {
    input.components = static_cast<int>(value.numbers(0).size());
  } else if (value["builtin"].given()) {
    input.components = components_of(value["builtin"]);
    if (value["builtin"].text() == "uv")
      input.kind = value["tiling"].given() ? Kind::tiled_coordinate : Kind::coordinate;
  }
  if (input.components < 1 || input.components > 4)
    value.fail("an input of a Custom node has 1 to 4 numbers");
  return input;
}

Builtins::Builtins(const PassSetup& setup, const spirv::UserProgram& program,
                   std::map<std::string, Size> texture_sizes)
    : setup_(setup), program_(program), texture_sizes_(std::move(texture_sizes)) {}

NumberSource Builtins::read(const Value& value, const spirv::Uniform& shape) const {
  const Value builtin = value["builtin"];
  if (!builtin.given()) {
    const bool of_texel = value["texel_size"].given();
    const std::string key = of_texel ? "texel_size" : "size";
    allow_only(value, {key});
    return constant_source(
        size_numbers(setup_.image(setup_.find_image(value[key])).size, of_texel, shape.columns));
  }
  if (builtin.text() == "uv") {
    if (program_.dialect != spirv::Dialect::unreal)
      builtin.fail("only a Custom node takes \"uv\" as a uniform");
    allow_only(value, {"builtin", "tiling"});
    const Value tiling = value["tiling"];
    return tiling.given() ? [tiling](const Moment& now) { return tiling.numbers(now.time); }
                          : constant_source({1});
  }
  const bool matrix = components_of(builtin) == 0;
  allow_only(value, matrix ? std::vector<std::string>{"builtin", "inverse", "transpose"}
                           : std::vector<std::string>{"builtin"});
  if (matrix && shape.rows == 1)
    builtin.fail("\"{}\" is a matrix, and `{}` is not", builtin.text(), shape.name);
  const auto flag = [&](std::string_view key) { return value[key].given() && value[key].flag(); };
  return named(builtin.text(), shape, {flag("inverse"), flag("transpose")});
}

NumberSource Builtins::named(std::string_view name, const spirv::Uniform& shape, MatrixForm form) const {
  const Size size = setup_.image(setup_.draw().target).size;
  if (name == "time") return [](const Moment& now) { return Numbers{now.time}; };
  if (name == "step") return [](const Moment& now) { return Numbers{static_cast<double>(now.step)}; };
  if (name == "rate") return [](const Moment& now) { return Numbers{now.rate}; };
  if (name == "time_step") return [](const Moment& now) { return Numbers{now.time_of(1)}; };
  if (name == "aspect") return constant_source({static_cast<double>(size.width) / size.height});
  if (name.ends_with("size")) return constant_source(size_numbers(size, name != "size", shape.columns));
  if (name == "eye") {
    return [count = std::clamp(shape.columns, 3U, 4U)](const Moment& now) {
      Numbers eye(now.camera.eye.begin(), now.camera.eye.end());
      eye.resize(count, 1);
      return eye;
    };
  }
  return [name = std::string(name), keys = setup_.keys(), space = program_.clip_space, form,
          rows = std::min(shape.rows, 4U), columns = shape.columns](const Moment& now) {
    const Matrix matrix = named_matrix(name, read_transform(keys, now.time).matrix(), now.camera.view,
                                       projection_for(space, now.camera.projection));
    Rows all{};
    for (int r = 0; r < 4; ++r) std::ranges::copy(matrix.row(r), all[r].begin());
    if (form.inverse) all = inverted(all);
    Numbers numbers;
    for (std::uint32_t r = 0; r < rows; ++r) {
      for (std::uint32_t c = 0; c < columns; ++c) numbers.push_back(form.transpose ? all[c][r] : all[r][c]);
    }
    return numbers;
  };
}

NumberSource Builtins::automatic(const std::string& path, const spirv::Uniform& shape) const {
  using Names = std::map<std::string_view, std::string_view>;
  static const Names shadertoy{{"iResolution", "size"},     {"iTime", "time"},      {"iGlobalTime", "time"},
                               {"iTimeDelta", "time_step"}, {"iFrameRate", "rate"}, {"iFrame", "step"}};
  static const Names unreal{{"View.GameTime", "time"},
                            {"View.RealTime", "time"},
                            {"View.ViewSizeAndInvSize", "size"},
                            {"View.BufferSizeAndInvSize", "size"}};
  static const Names fixed_function{{"gl_ModelViewProjectionMatrix", "model_view_projection"},
                                    {"gl_ModelViewMatrix", "model_view"},
                                    {"gl_ProjectionMatrix", "projection"},
                                    {"gl_NormalMatrix", "view_normal"}};
  const bool is_shadertoy = program_.dialect == spirv::Dialect::shadertoy;
  if (is_shadertoy && path == "iChannelResolution") {
    Numbers sizes;
    for (std::uint32_t channel = 0; channel < shape.rows; ++channel) {
      const auto found = texture_sizes_.find(fmt::format("iChannel{}", channel));
      const Size size = found == texture_sizes_.end() ? Size{} : found->second;
      sizes.insert(sizes.end(), {static_cast<double>(size.width), static_cast<double>(size.height), 1});
    }
    return constant_source(sizes);
  }
  const Names& names = is_shadertoy                                 ? shadertoy
                       : program_.dialect == spirv::Dialect::unreal ? unreal
                                                                    : fixed_function;
  const auto found = names.find(path);
  if (found == names.end()) return {};
  // A post effect's ftransform() expects its quad to stay over the whole target.
  const auto given = [&](std::string_view key) { return setup_.keys()[key].given(); };
  if (&names == &fixed_function &&
      std::ranges::none_of(std::array{"mesh", "vertices", "instances", "instance"}, given)) {
    Numbers identity(shape.rows * shape.columns, 0);
    for (std::uint32_t i = 0; i < shape.rows; ++i) identity[i * shape.columns + i] = 1;
    return constant_source(identity);
  }
  return named(found->second, shape, {});
}

}  // namespace assay
