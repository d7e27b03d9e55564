// Holds a tree to its declaration. `label` is always the key that messages name.
#include <algorithm>
#include <cmath>

#include "scene/keys.hpp"
#include "scene/value.hpp"

namespace assay {
namespace {

using Type = Node::Type;

void check_node(Node& node, const Parameter& parameter, std::string_view label);

void expect_type(const Node& node, Type type, std::string_view label) {
  if (node.type != type)
    fail("{}: {} must be {}, not {}", node.place.text(), label, name_of(type), name_of(node.type));
}

void check_number(const Node& node, const Parameter& parameter, std::string_view label) {
  expect_type(node, Type::number, label);
  const double x = node.number;
  if (parameter.kind == Parameter::Kind::integer && std::isfinite(x) && x != std::floor(x)) {
    fail("{}: {} must be a whole number, not {}", node.place.text(), label, x);
  }
  if (parameter.allows(x)) return;
  if (!std::isfinite(x))
    fail("{}: {} must be finite, not {}", node.place.text(), label, std::isnan(x) ? "NaN" : "infinite");
  if (x <= parameter.low || x > parameter.high || (parameter.low_excluded && std::abs(x) < 1)) {
    fail("{}: {} must be {}, not {}", node.place.text(), label, parameter.range(), x);
  }
  fail("{}: {} does not fit in 32 bits: {}", node.place.text(), label, x);
}

void check_length(const Node& node, const Parameter& parameter, std::string_view label) {
  const bool color = parameter.kind == Parameter::Kind::color;
  const std::string wanted = color ? "3 or 4" : std::to_string(parameter.components);
  if (node.type != Type::list) {
    fail("{}: {} must be a list of {} numbers, not {}", node.place.text(), label, wanted, name_of(node.type));
  }
  const std::size_t count = node.children.size();
  if (count != static_cast<std::size_t>(parameter.components) && (!color || count != 3)) {
    fail("{}: {} must have {} numbers, not {}", node.place.text(), label, wanted, count);
  }
}

// Computed outer tangents are 0, which would make CurveLoop::linear the same as constant.
void continue_end_slopes(std::vector<CurveKey>& keys) {
  if (keys.size() < 2) return;
  const float first_span = keys[1].position - keys[0].position;
  const float last_span = keys.back().position - keys[keys.size() - 2].position;
  if (first_span > 0) keys.front().tangent_in = keys.front().tangent_out / first_span;
  if (last_span > 0) keys.back().tangent_out = keys.back().tangent_in / last_span;
}

// Keys are held to the shape of the parameter. Its range applies to the curve's value, each frame.
void check_curve(Node& node, const Parameter& parameter, std::string_view label) {
  static const Parameter declaration = curve_parameter();
  check_node(node, declaration, "a curve");
  const Value curve(node, declaration);
  Node& keys = *node.find("keys");
  if (keys.children.empty()) curve["keys"].fail("a curve needs at least one key");

  const bool free_form = parameter.kind == Parameter::Kind::any;
  const Parameter shape{
      .kind = parameter.kind == Parameter::Kind::integer ? Parameter::Kind::number : parameter.kind,
      .components = parameter.components};
  const bool steps = curve["tangents"].text() == "step";
  std::vector<Curve> curves;
  for (Node& key : keys.children) {
    if (key.type != Type::list || key.children.size() != 2 || key.children[0].type != Type::number) {
      fail("{}: a curve's key must be [time, value]", key.place.text());
    }
    const Value value(key.children[1], shape);
    check_node(key.children[1], shape, label);
    if (value.varies()) value.fail("a curve's key cannot hold another curve");
    std::vector<double> numbers = value.numbers(0);
    if (!free_form) numbers.resize(parameter.components, numbers.size() == 1 ? numbers[0] : 1);
    if (curves.empty())
      curves.resize(numbers.size(),
                    {{}, curve["before"].choice<CurveLoop>(), curve["after"].choice<CurveLoop>()});
    if (numbers.empty() || numbers.size() != curves.size())
      value.fail("each key of a curve must have as many numbers as the first");

    const auto time = static_cast<float>(key.children[0].number);
    if (!curves[0].keys.empty() && time < curves[0].keys.back().position) {
      fail("{}: a curve's keys must be in order of time", key.place.text());
    }
    for (std::size_t c = 0; c < curves.size(); ++c) {
      curves[c].keys.push_back({.position = time, .value = static_cast<float>(numbers[c]), .step = steps});
    }
  }
  for (Curve& component : curves) {
    component.compute_tangents(steps ? Tangents::flat : curve["tangents"].choice<Tangents>());
    continue_end_slopes(component.keys);
  }
  node.curves = std::move(curves);
}

void check_numeric(Node& node, const Parameter& parameter, std::string_view label) {
  if (node.type == Type::table) {
    if (!parameter.animated) fail("{}: {} cannot be a curve or any other table", node.place.text(), label);
    return check_curve(node, parameter, label);
  }
  if (parameter.components == 1 || (node.type == Type::number && parameter.kind != Parameter::Kind::color)) {
    return check_number(node, parameter, label);
  }
  check_length(node, parameter, label);
  const Parameter one{.kind = Parameter::Kind::number, .animated = parameter.animated};
  for (Node& component : node.children) {
    component.type == Type::table ? check_numeric(component, one, label)
                                  : check_number(component, parameter, label);
  }
}

void check_choice(const Node& node, const std::vector<std::string>& choices, std::string_view label) {
  expect_type(node, Type::text, label);
  if (!std::ranges::contains(choices, node.text)) {
    fail("{}: unknown {} \"{}\"{}", node.place.text(), label, node.text, suggestion(node.text, choices));
  }
}

void check_table(Node& node, const Parameter& table, std::string_view label) {
  expand_shorthand(node, table);
  expect_type(node, Type::table, label);
  for (Node& member : node.children) {
    const Parameter* declared = table.find(member.key);
    if (declared == nullptr) {
      fail("{}: unknown key \"{}\" in {}{}", member.key_place().text(), member.key, label,
           suggestion(member.key, table.names()));
    }
    // A shorthand's key is not in the file, so a message names the one that is.
    check_node(member, *declared,
               member.key == table.shorthand && member.key_column == 0 ? label : member.key);
  }
  for (const Parameter& key : table.children) {
    if (key.required && node.find(key.name) == nullptr)
      fail("{}: {} needs the key \"{}\"", node.place.text(), label, key.name);
  }
}

void check_variant(Node& node, const Parameter& variant, std::string_view label) {
  expect_type(node, Type::table, label);
  const Node* selector = node.find(variant.selector);
  if (selector == nullptr) fail("{}: {} needs the key \"{}\"", node.place.text(), label, variant.selector);
  check_choice(*selector, variant.names(), variant.selector);
  check_table(node, variant.for_node(node), fmt::format("a {} {}", selector->text, label));
}

void check_free_form(Node& node, const Parameter& any, std::string_view label) {
  if (node.find("keys") != nullptr) return check_curve(node, any, label);
  if (node.type == Type::number) check_number(node, any, label);
  for (Node& child : node.children) check_free_form(child, any, label);
}

void check_node(Node& node, const Parameter& parameter, std::string_view label) {
  switch (parameter.kind) {
    case Parameter::Kind::flag: return expect_type(node, Type::flag, label);
    case Parameter::Kind::text: return expect_type(node, Type::text, label);
    case Parameter::Kind::choice: return check_choice(node, parameter.choices, label);
    case Parameter::Kind::table: return check_table(node, parameter, label);
    case Parameter::Kind::variant: return check_variant(node, parameter, label);
    case Parameter::Kind::any: return check_free_form(node, parameter, label);
    case Parameter::Kind::list:
      if (node.type == Type::table && !parameter.children[0].is_numeric()) {
        fail("{}: {} must be a list, not a table; a header for it has double brackets", node.place.text(),
             label);
      }
      expect_type(node, Type::list, label);
      for (Node& item : node.children) check_node(item, parameter.children[0], label);
      return;
    case Parameter::Kind::map:
      expect_type(node, Type::table, label);
      for (Node& member : node.children) {
        check_node(member, parameter.children[0], fmt::format("{}.{}", label, member.key));
      }
      return;
    default: return check_numeric(node, parameter, label);
  }
}

}  // namespace

void expand_shorthand(Node& node, const Parameter& table) {
  if (table.shorthand.empty() || node.type == Type::table) return;
  Node expanded{.type = Type::table, .key = node.key, .place = node.place, .key_column = node.key_column};
  node.key = table.shorthand;
  node.key_column = 0;
  expanded.children.push_back(std::move(node));
  node = std::move(expanded);
}

void check(Node& node, const Parameter& parameter) { check_node(node, parameter, parameter.name); }

}  // namespace assay
