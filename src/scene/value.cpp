#include "scene/value.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

bool holds_curve(const Node& node) {
  return !node.curves.empty() || std::ranges::any_of(node.children, holds_curve);
}

template <class Take>
void each_number(const Node& node, const Parameter& parameter, float time, const Take& take) {
  if (node.type == Node::Type::number || node.type == Node::Type::flag) return take(node.number);
  if (node.type == Node::Type::list) {
    for (const Node& item : node.children) each_number(item, parameter, time, take);
    return;
  }
  if (node.curves.empty())
    fail("{}: expected a number or a curve, not {}", node.place.text(), name_of(node.type));
  for (const Curve& curve : node.curves) {
    const double x = parameter.kind == Parameter::Kind::integer ? std::round(curve.at(time)) : curve.at(time);
    if (!parameter.allows(x)) {
      const std::string range = parameter.range();
      fail("{}: {} must be {}, but its curve gives {} at time {}", node.place.text(),
           parameter.name.empty() ? "this value" : parameter.name, range.empty() ? "finite" : range,
           static_cast<float>(x), time);
    }
    take(x);
  }
}

}  // namespace

Value Value::operator[](std::string_view key) const {
  const Parameter* declared = parameter_;
  if (parameter_->kind == Parameter::Kind::map) declared = parameter_->children.data();
  if (parameter_->kind == Parameter::Kind::table) declared = parameter_->find(key);
  if (declared == nullptr) fail("there is no key \"{}\" here", key);

  const Node* member = node_->find(key);
  Value result(member != nullptr ? *member : declared->fallback, *declared);
  if (member == nullptr || !given()) result.nearest_given_ = nearest_given_;
  return result;
}

std::vector<Value> Value::items() const {
  std::vector<Value> result;
  result.reserve(node_->children.size());
  for (const Node& child : node_->children) {
    const bool is_list = parameter_->kind == Parameter::Kind::list;
    const Parameter* declared = parameter_;
    if (is_list || parameter_->kind == Parameter::Kind::map) declared = parameter_->children.data();
    if (parameter_->kind == Parameter::Kind::table) declared = parameter_->find(child.key);
    Value& item = result.emplace_back(child, *declared);
    if (!given()) item.nearest_given_ = nearest_given_;
  }
  return result;
}

const std::string& Value::key() const { return node_->key.empty() ? parameter_->name : node_->key; }

bool Value::varies() const { return holds_curve(*node_); }

std::vector<double> Value::numbers(float time) const {
  if (type() == Node::Type::absent) expect(Node::Type::number);
  std::vector<double> result;
  each_number(*node_, *parameter_, time, [&](double x) { result.push_back(x); });
  return result;
}

double Value::scalar(float time) const {
  if (type() == Node::Type::number) return node_->number;
  const std::vector<double> all = numbers(time);
  if (all.size() != 1) fail("expected one number, not {}", all.size());
  return all[0];
}

Color Value::components(float time, std::size_t count) const {
  if (type() == Node::Type::absent) expect(Node::Type::list);
  Color result{0, 0, 0, 1};
  std::size_t found = 0;
  each_number(*node_, *parameter_, time, [&](double x) {
    if (found < result.size()) result[found] = static_cast<float>(x);
    ++found;
  });
  if (found == 1) std::fill_n(result.begin(), count, result[0]);
  if (found != 1 && (found < count || found > 4)) fail("expected {} numbers, not {}", count, found);
  return result;
}

float Value::number(float time) const { return static_cast<float>(scalar(time)); }

int Value::integer(float time) const {
  const double x = std::round(scalar(time));
  if (std::abs(x) > std::numeric_limits<int>::max()) fail("{} does not fit in 32 bits", x);
  return static_cast<int>(x);
}

Float2 Value::vec2(float time) const {
  const Color all = components(time, 2);
  return {all[0], all[1]};
}

Float3 Value::vec3(float time) const {
  const Color all = components(time, 3);
  return {all[0], all[1], all[2]};
}

Float4 Value::vec4(float time) const { return components(time, 4); }

Color Value::color(float time) const { return components(time, 3); }

bool Value::flag() const {
  expect(Node::Type::flag);
  return node_->number != 0;
}

const std::string& Value::text() const {
  expect(Node::Type::text);
  return node_->text;
}

std::filesystem::path Value::path() const {
  std::string name = text();
  if (name.empty()) fail("the path is empty");
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    fail("a backslash in this path was read as an escape; use forward slashes, or single quotes");
  }
  std::ranges::replace(name, '\\', '/');
  return place().origin->folder / std::u8string(name.begin(), name.end());
}

void Value::expect(Node::Type wanted) const {
  if (type() == Node::Type::absent) fail("the key \"{}\" is needed here", key());
  if (type() != wanted) fail("expected {}, not {}", name_of(wanted), name_of(type()));
}

std::size_t Value::choice_index() const {
  const std::vector<std::string>& choices = parameter_->choices;
  return std::ranges::find(choices, text()) - choices.begin();
}

}  // namespace assay
