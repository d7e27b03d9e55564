// A scene key, declared once. Checking, errors, --set, the reference page and the JSON Schema follow:
//
//   param::list("wave", "The rings.", param::table("", "", {
//       param::vec3("position", "The centre, in the world.").optional(),
//       param::number("width", "Half the ring's thickness.").above(0).or_else(0.8)}))
//
// A key is required unless it has or_else() or optional(). Lists and maps default to empty.
// Any number, vector or colour may be a curve over time unless it is fixed().
#pragma once

#include <initializer_list>
#include <limits>

#include "scene/node.hpp"

namespace assay {

struct Parameter {
  enum class Kind : std::uint8_t {
    number,
    integer,
    vector,
    color,
    flag,
    text,
    choice,
    table,
    list,
    map,
    any,
    variant
  };

  Kind kind = Kind::any;
  std::string name;
  std::string help;
  bool required = true;
  bool animated = false;
  Node fallback;
  /// Of a number, or of each component.
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool low_excluded = false;
  int components = 1;
  std::vector<std::string> choices;
  /// A table's keys, the one element of a list or map, or a variant's tables.
  std::vector<Parameter> children;
  /// For a table: anything else stands for a table with this one key.
  std::string shorthand;
  /// For a variant: the key whose text names one of the tables.
  std::string selector;
  /// For a group of keys that several stages share: the reference page describes it once, under this name.
  std::string type_name;

  Parameter&& or_else(double value) &&;
  Parameter&& or_else(std::initializer_list<double> values) &&;
  Parameter&& or_else(std::string_view value) &&;
  /// May be left out, with no default. Ask Value::given().
  Parameter&& optional() &&;
  /// Never a curve.
  Parameter&& fixed() &&;
  Parameter&& at_least(double bound) &&;
  Parameter&& above(double bound) &&;
  Parameter&& at_most(double bound) &&;
  Parameter&& within(double lowest, double highest) &&;
  Parameter&& short_for(std::string key) &&;
  Parameter&& named_type(std::string type) &&;

  [[nodiscard]] const Parameter* find(std::string_view key) const;
  /// The names of the children.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The table of a variant that `node` selects, if any; otherwise this parameter.
  [[nodiscard]] const Parameter& for_node(const Node& node) const;
  [[nodiscard]] bool is_numeric() const { return kind <= Kind::color; }
  [[nodiscard]] bool allows(double value) const;
  /// Such as "from 0 to 1"; empty if there are no bounds.
  [[nodiscard]] std::string range() const;
};

namespace param {

Parameter number(std::string name, std::string help);
/// A whole number that fits an int. A curve's value is rounded to the nearest.
Parameter integer(std::string name, std::string help);
/// One number stands for all components.
Parameter vec2(std::string name, std::string help);
Parameter vec3(std::string name, std::string help);
Parameter vec4(std::string name, std::string help);
/// [r, g, b] or [r, g, b, a]; alpha defaults to 1.
Parameter color(std::string name, std::string help);
/// Defaults to false; or_else(true) changes that.
Parameter flag(std::string name, std::string help);
/// Also for paths, which Value::path() resolves.
Parameter text(std::string name, std::string help);
/// List the choices in the order of the enum that Value::choice() will give.
Parameter choice(std::string name, std::string help, std::vector<std::string> choices);
/// If left out, it reads as all defaults. It is required if one of its keys is, unless it is optional().
Parameter table(std::string name, std::string help, std::vector<Parameter> keys);
/// The element's name is unused.
Parameter list(std::string name, std::string help, Parameter element);
/// A list of tables, written [[pass.NAME]].
Parameter tables(std::string name, std::string help, std::vector<Parameter> keys);
/// A table whose keys the user chooses.
Parameter map(std::string name, std::string help, Parameter element);
/// Free-form: its reader checks it. Numbers inside are finite, and a table with `keys` is a curve.
Parameter any(std::string name, std::string help);
/// An image's name, or { image, filter, mip_filter, wrap, border, previous }. Read it with
/// PassSetup::texture(). `more` adds keys to the table.
Parameter texture(std::string name, std::string help, std::string_view wrap = "clamp",
                  std::vector<Parameter> more = {});

}  // namespace param

/// Holds a tree to a declaration, expands shorthands and builds curves. Throws an Error with the place.
void check(Node& node, const Parameter& parameter);

/// Turns a shorthand into the table that it stands for.
void expand_shorthand(Node& node, const Parameter& table);

/// `; did you mean "x"?` if a name is close to `wrong`, and otherwise `; expected one of: ...`.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace assay
