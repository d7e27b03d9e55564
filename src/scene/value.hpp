// Reading a checked scene. A Value is a cheap view that stays valid as long as its Scene, so a pass
// may keep one and read it each frame: `wave["radius"].number(now.time)`.
#pragma once

#include "base/fail.hpp"
#include "image/image.hpp"
#include "scene/geometry.hpp"
#include "scene/parameter.hpp"

namespace assay {

class Value {
 public:
  Value(const Node& node, const Parameter& parameter)
      : node_(&node), parameter_(&parameter.for_node(node)), nearest_given_(&node) {}

  /// A table's member, or its default. The key must be declared, except in a map or a free-form value.
  Value operator[](std::string_view key) const;
  /// A list's items, or the members that the file gives a table or map, in its order.
  [[nodiscard]] std::vector<Value> items() const;
  [[nodiscard]] const std::string& key() const;
  /// Written in the scene, as opposed to defaulted.
  [[nodiscard]] bool given() const { return node_ == nearest_given_; }
  /// `table` for a curve too.
  [[nodiscard]] Node::Type type() const { return node_->type; }
  /// A number written as 2.0, not 2.
  [[nodiscard]] bool is_floating() const { return node_->floating; }
  [[nodiscard]] bool is_curve() const { return !node_->curves.empty(); }
  /// Whether there is a curve anywhere inside.
  [[nodiscard]] bool varies() const;

  // These evaluate curves, and throw if the result is outside the key's range.
  // A fixed() key ignores `time`. On a free-form value of another shape, all readers throw with the place.
  [[nodiscard]] float number(float time) const;
  [[nodiscard]] int integer(float time) const;
  [[nodiscard]] Float2 vec2(float time) const;
  [[nodiscard]] Float3 vec3(float time) const;
  [[nodiscard]] Float4 vec4(float time) const;
  [[nodiscard]] Color color(float time) const;
  /// Every number inside, nested lists flattened, a flag as 0 or 1. Exact for 32-bit integers.
  [[nodiscard]] std::vector<double> numbers(float time) const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] const std::string& text() const;
  /// From the scene file's folder, with either kind of slash.
  [[nodiscard]] std::filesystem::path path() const;
  template <class Enum>
  [[nodiscard]] Enum choice() const {
    return static_cast<Enum>(choice_index());
  }

  /// Of this value, or of its table if it was left out.
  [[nodiscard]] const Place& place() const { return nearest_given_->place; }
  /// Throws an Error that starts with place().
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    assay::fail("{}: {}", place().text(), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  void expect(Node::Type wanted) const;
  [[nodiscard]] std::size_t choice_index() const;
  [[nodiscard]] Color components(float time, std::size_t count) const;
  [[nodiscard]] double scalar(float time) const;

  const Node* node_;
  const Parameter* parameter_;
  const Node* nearest_given_;
};

}  // namespace assay
