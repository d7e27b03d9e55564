// Builds a scene in code. The keys are those of a scene file, and are checked when the scene is parsed:
//
//   assay::SceneBuilder scene;
//   scene.set("size", {256, 256}).set("image.floor.checker.cells", 8);
//   auto& pass = scene.add("pass").set("stage", "shockwave").set("source", "floor");
//   pass.add("wave").set("center", {0.5, 0.5}).set("radius", 0.3).set("width", 0.1);
#pragma once

#include <assay/export.hpp>
#include <initializer_list>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>

namespace assay {

/// A number, true or false, text, or a list of these in braces.
class ASSAY_API SceneValue {
 public:
  SceneValue(bool flag);
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  SceneValue(Number number) : toml_(number_text(static_cast<double>(number))) {}
  SceneValue(const char* text);
  SceneValue(const std::string& text);
  SceneValue(std::initializer_list<SceneValue> items);

  [[nodiscard]] const std::string& toml() const { return toml_; }

 private:
  static std::string number_text(double number);

  std::string toml_;
};

/// The scene, or a table in one of its lists.
class ASSAY_API SceneBuilder {
 public:
  /// Dots in a key lead into tables, so a curve is `set("radius.keys", {{0, 0}, {1, 6}})`.
  /// A later value replaces an earlier one. Returns this table.
  SceneBuilder& set(std::string_view key, const SceneValue& value);
  /// Appends a table to a list, as `[[key]]` does. Returns the new table, which lives as long as this one.
  SceneBuilder& add(std::string_view key);

  /// The text of a scene file.
  [[nodiscard]] std::string toml() const { return toml_under(""); }

 private:
  [[nodiscard]] std::string toml_under(const std::string& prefix) const;

  std::string list_;  // the key of the list that this table is in
  std::map<std::string, std::string> values_;
  std::list<SceneBuilder> tables_;
};

}  // namespace assay
