#include "scene/parameter.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace assay {
namespace {

using Kind = Parameter::Kind;

Node number_node(double value) { return {.type = Node::Type::number, .number = value}; }

Parameter declare(Kind kind, std::string name, std::string help) {
  Parameter parameter{.kind = kind, .name = std::move(name), .help = std::move(help)};
  parameter.animated = parameter.is_numeric();
  return parameter;
}

Parameter declare_vector(Kind kind, int components, std::string name, std::string help) {
  Parameter parameter = declare(kind, std::move(name), std::move(help));
  parameter.components = components;
  return parameter;
}

Parameter declare_collection(Kind kind, std::string name, std::string help, Parameter element) {
  Parameter parameter = declare(kind, std::move(name), std::move(help)).optional();
  parameter.children.push_back(std::move(element));
  return parameter;
}

}  // namespace

Parameter&& Parameter::or_else(double value) && {
  fallback = number_node(value);
  if (kind == Kind::flag) fallback.type = Node::Type::flag;
  return std::move(*this).optional();
}

Parameter&& Parameter::or_else(std::initializer_list<double> values) && {
  fallback = {.type = Node::Type::list};
  for (const double value : values) fallback.children.push_back(number_node(value));
  return std::move(*this).optional();
}

Parameter&& Parameter::or_else(std::string_view value) && {
  fallback = {.type = Node::Type::text, .text = std::string(value)};
  if (kind == Kind::table) expand_shorthand(fallback, *this);
  return std::move(*this).optional();
}

Parameter&& Parameter::optional() && {
  required = false;
  return std::move(*this);
}

Parameter&& Parameter::fixed() && {
  animated = false;
  return std::move(*this);
}

Parameter&& Parameter::at_least(double bound) && { return std::move(*this).within(bound, high); }

Parameter&& Parameter::above(double bound) && {
  low_excluded = true;
  return std::move(*this).at_least(bound);
}

Parameter&& Parameter::at_most(double bound) && { return std::move(*this).within(low, bound); }

Parameter&& Parameter::within(double lowest, double highest) && {
  low = lowest;
  high = highest;
  return std::move(*this);
}

Parameter&& Parameter::short_for(std::string key) && {
  shorthand = std::move(key);
  return std::move(*this);
}

Parameter&& Parameter::named_type(std::string type) && {
  type_name = std::move(type);
  return std::move(*this);
}

const Parameter* Parameter::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(children, [&](const Parameter& child) { return child.name == key; });
  return found == children.end() ? nullptr : &*found;
}

std::vector<std::string> Parameter::names() const {
  std::vector<std::string> result;
  result.reserve(children.size());
  for (const Parameter& child : children) result.push_back(child.name);
  return result;
}

const Parameter& Parameter::for_node(const Node& node) const {
  const Node* choice = kind == Kind::variant ? node.find(selector) : nullptr;
  const Parameter* chosen = choice != nullptr ? find(choice->text) : nullptr;
  return chosen != nullptr ? *chosen : *this;
}

bool Parameter::allows(double value) const {
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) return false;
  // A stage gets a float, so it is the float that must be in range.
  const auto as_read = [&](double x) { return kind == Kind::integer ? x : static_cast<float>(x); };
  const double x = as_read(value);
  return (low_excluded ? x > as_read(low) : x >= as_read(low)) && x <= as_read(high) &&
         (kind != Kind::integer || std::abs(x) <= std::numeric_limits<int>::max());
}

std::string Parameter::range() const {
  std::string lower = fmt::format("{} {}", low_excluded ? "above" : "at least", low);
  if (std::isinf(high)) return std::isinf(low) ? "" : lower;
  if (std::isinf(low)) return fmt::format("at most {}", high);
  return low_excluded ? fmt::format("{} and at most {}", lower, high)
                      : fmt::format("from {} to {}", low, high);
}

namespace param {

Parameter number(std::string name, std::string help) {
  return declare(Kind::number, std::move(name), std::move(help));
}
Parameter integer(std::string name, std::string help) {
  return declare(Kind::integer, std::move(name), std::move(help));
}
Parameter vec2(std::string name, std::string help) {
  return declare_vector(Kind::vector, 2, std::move(name), std::move(help));
}
Parameter vec3(std::string name, std::string help) {
  return declare_vector(Kind::vector, 3, std::move(name), std::move(help));
}
Parameter vec4(std::string name, std::string help) {
  return declare_vector(Kind::vector, 4, std::move(name), std::move(help));
}
Parameter color(std::string name, std::string help) {
  return declare_vector(Kind::color, 4, std::move(name), std::move(help));
}
Parameter flag(std::string name, std::string help) {
  return declare(Kind::flag, std::move(name), std::move(help)).or_else(0);
}
Parameter text(std::string name, std::string help) {
  return declare(Kind::text, std::move(name), std::move(help));
}
Parameter any(std::string name, std::string help) {
  return declare(Kind::any, std::move(name), std::move(help));
}

Parameter choice(std::string name, std::string help, std::vector<std::string> choices) {
  Parameter parameter = declare(Kind::choice, std::move(name), std::move(help));
  parameter.choices = std::move(choices);
  return parameter;
}

Parameter table(std::string name, std::string help, std::vector<Parameter> keys) {
  Parameter parameter = declare(Kind::table, std::move(name), std::move(help));
  parameter.required = std::ranges::any_of(keys, [](const Parameter& key) { return key.required; });
  parameter.children = std::move(keys);
  return parameter;
}

Parameter list(std::string name, std::string help, Parameter element) {
  return declare_collection(Kind::list, std::move(name), std::move(help), std::move(element));
}

Parameter tables(std::string name, std::string help, std::vector<Parameter> keys) {
  return list(std::move(name), std::move(help), table("", "", std::move(keys)));
}

Parameter map(std::string name, std::string help, Parameter element) {
  return declare_collection(Kind::map, std::move(name), std::move(help), std::move(element));
}

}  // namespace param
}  // namespace assay
