// Wavefront OBJ to a Model, through tinyobjloader. The library is compiled here, under the project's
// floating-point flags, because it chooses how to split polygons.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>
#include <unordered_map>

#include "base/file.hpp"
#include "base/text.hpp"
#include "scene/model.hpp"

// The library scales a number's digits with std::pow, whose last bit differs between C libraries. Its code
// finds this one first, which is correctly rounded.
namespace tinyobj::std {
using namespace ::std;

/// For a base of 10 or 5.
inline double pow(double base, int exponent) {
  constexpr int reach = 300;  // far past the range of a float
  static const auto powers_of_ten = [] {
    array<double, 2 * reach + 1> powers{};
    for (int n = -reach; n <= reach; ++n) {
      const string text = "1e" + to_string(n);
      from_chars(text.data(), text.data() + text.size(), powers[n + reach]);
    }
    return powers;
  }();
  exponent = clamp(exponent, -reach, reach);
  const double power = powers_of_ten[exponent + reach];
  return base == 10 ? power : ldexp(power, -exponent);
}
}  // namespace tinyobj::std

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace assay {
namespace {

std::string read_obj_text(const std::filesystem::path& path) {
  constexpr std::uint64_t most_bytes = std::uint64_t{4} << 30;
  std::string text = read_file(path, most_bytes);
  // The library would skip the line behind a byte order mark, and that may be the first vertex.
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  // It would also read 0,5 as 0.
  for (std::size_t comma = text.find(','); comma != std::string::npos;
       comma = text.find(',', text.find('\n', comma))) {
    const std::size_t line = text.rfind('\n', comma) + 1;
    if ((text[line] == 'v' || text[line] == 'K') && text.find_first_of("#,", line) == comma) {
      fail("{}:{}: a decimal has a point, not a comma", path.string(),
           1 + std::count(text.data(), &text[line], '\n'));
    }
  }
  return text;
}

// Models are often shared without their materials, so a missing library leaves them white.
class MaterialsBeside final : public tinyobj::MaterialReader {
 public:
  explicit MaterialsBeside(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                  std::map<std::string, int>* ids, std::string* warning, std::string* error) override {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(folder_ / name, missing)) return false;
    std::istringstream text(read_obj_text(folder_ / name));
    tinyobj::LoadMtl(ids, materials, &text, warning, error);
    return true;
  }

 private:
  std::filesystem::path folder_;
};

using ObjKey = std::array<int, 4>;

struct ObjKeyHash {
  std::size_t operator()(const ObjKey& key) const {
    std::size_t hash = 0;
    for (const int part : key) hash = hash * 1'000'003 + static_cast<unsigned>(part);
    return hash;
  }
};

class ObjBuilder {
 public:
  explicit ObjBuilder(const std::filesystem::path& path) : name_(path.string()) {
    std::istringstream text(read_obj_text(path));
    MaterialsBeside library(path.parent_path());
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&data_, &shapes_, &materials_, &warning, &error, &text, &library)) {
      fail("{}: {}", name_, error.substr(0, error.find('\n')));
    }
    // The library drops a polygon whose corners it cannot find, and only warns.
    if (warning.contains("Vertex indices out of bounds") || warning.contains("invalid vertex")) {
      refuse_index();
    }
  }

  Model build() && {
    // A file without smoothing groups is smooth throughout, as most viewers show it.
    for (const tinyobj::shape_t& shape : shapes_) {
      for (const unsigned group : shape.mesh.smoothing_group_ids) has_groups_ = has_groups_ || group != 0;
    }
    for (const tinyobj::shape_t& shape : shapes_) {
      for (std::size_t face = 0; face < shape.mesh.indices.size() / 3; ++face) add_triangle(shape.mesh, face);
    }
    if (model_.indices.empty()) fail("{} has no faces; is it a Wavefront OBJ file?", name_);
    for (const Corner& corner : without_normals_) smooth(corner);
    return std::move(model_);
  }

 private:
  struct Corner {
    std::size_t index;  // into the model's indices
    ObjKey key;
    int group;
  };

  [[noreturn]] void refuse_index() const {
    fail("{}: a face names a vertex that the file does not have", name_);
  }

  template <std::size_t N>
  [[nodiscard]] std::array<float, N> element(const std::vector<float>& values, int index) const {
    if (index < 0 || (index + std::size_t{1}) * N > values.size()) refuse_index();
    std::array<float, N> result{};
    std::copy_n(&values[index * N], N, result.begin());
    for (const float x : result) {
      if (!std::isfinite(x)) fail("{}: a vertex holds a number that is not finite", name_);
    }
    return result;
  }

  void add_triangle(const tinyobj::mesh_t& mesh, std::size_t face) {
    const auto position = [&](int c) {
      return element<3>(data_.vertices, mesh.indices[3 * face + c].vertex_index);
    };
    const Float3 area = cross(position(1) - position(0), position(2) - position(0));
    const auto group = static_cast<int>(has_groups_ ? mesh.smoothing_group_ids[face] : 1);
    for (int c = 0; c < 3; ++c) {
      const tinyobj::index_t& index = mesh.indices[3 * face + c];
      // Some files have had their normals or coordinates stripped, but not the faces' references to them.
      const ObjKey key = {index.vertex_index, data_.texcoords.empty() ? -1 : index.texcoord_index,
                          data_.normals.empty() ? -1 : index.normal_index, mesh.material_ids[face]};
      if (key[2] == -1) {
        if (group != 0) areas_[{index.vertex_index, group}].push_back(area);
        without_normals_.push_back({model_.indices.size(), key, group});
        face_normals_.push_back(normalize_or(area, {0, 1, 0}));
        model_.indices.push_back(0);
      } else {
        model_.indices.push_back(
            vertex(key, normalize_or(element<3>(data_.normals, index.normal_index), {0, 1, 0})));
      }
    }
  }

  // Sums the faces around the corner by area. Without groups to say otherwise, edges past 60 degrees stay
  // sharp.
  void smooth(const Corner& corner) {
    constexpr std::size_t most_compared = 64;
    const Float3 own = face_normals_[&corner - without_normals_.data()];
    const std::vector<Float3>& around = areas_[{corner.key[0], corner.group}];
    Float3 sum{};
    if (around.size() <= most_compared) {
      for (const Float3& area : around) {
        if (has_groups_ || dot(area, own) > 0.5F * length(area)) sum = sum + area;
      }
    }
    model_.indices[corner.index] = vertex(corner.key, normalize_or(sum, own));
  }

  std::uint32_t vertex(const ObjKey& key, const Float3& normal) {
    const auto next = static_cast<std::uint32_t>(model_.vertices.size());
    std::uint32_t& known = vertices_.try_emplace(key, next).first->second;
    if (known != next && model_.vertices[known].normal == normal) return known;

    ModelVertex made{element<3>(data_.vertices, key[0]), normal, {0, 1}, element<3>(data_.colors, key[0])};
    if (key[1] != -1) made.uv = element<2>(data_.texcoords, key[1]);
    made.uv[1] = 1 - made.uv[1];  // OBJ counts v from the bottom
    if (key[3] >= 0) {
      for (int c = 0; c < 3; ++c) made.color[c] *= materials_[key[3]].diffuse[c];
    }
    model_.vertices.push_back(made);
    return known = next;
  }

  std::string name_;
  tinyobj::attrib_t data_;
  std::vector<tinyobj::shape_t> shapes_;
  std::vector<tinyobj::material_t> materials_;
  bool has_groups_ = false;

  Model model_;
  /// By {position, texture coordinate, normal, material}.
  std::unordered_map<ObjKey, std::uint32_t, ObjKeyHash> vertices_;
  /// The faces at each {position, smoothing group}, as normals scaled by area.
  std::unordered_map<ObjKey, std::vector<Float3>, ObjKeyHash> areas_;
  std::vector<Corner> without_normals_;
  std::vector<Float3> face_normals_;
};

}  // namespace

Model read_obj(const std::filesystem::path& path) { return ObjBuilder(path).build(); }

}  // namespace assay
