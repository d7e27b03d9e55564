// TOML text to a Node, through toml++.
#include <toml++/toml.h>

#include <algorithm>

#include "base/fail.hpp"
#include "scene/node.hpp"

namespace assay {
namespace {

Place place_at(const toml::source_region& region, const std::shared_ptr<const Origin>& origin) {
  return {origin, std::max(region.begin.line, 1U), std::max(region.begin.column, 1U)};
}

// toml++ bounds the nesting of brackets, but recurses once for each part of a dotted key.
void refuse_deep_keys(std::string_view text, const std::shared_ptr<const Origin>& origin) {
  constexpr int most_parts = 1000;
  Place place{origin, 1, 1};
  int parts = 0;
  for (const char c : text) {
    if (c == '\n') ++place.line;
    if (c == '\n' || c == ',') parts = 0;
    if (c == '.' && ++parts > most_parts) fail("{}: a key has more than {} parts", place.text(), most_parts);
  }
}

Node to_node(const toml::node& source, const std::shared_ptr<const Origin>& origin) {
  Node node;
  node.place = place_at(source.source(), origin);
  if (const toml::table* table = source.as_table()) {
    node.type = Node::Type::table;
    node.children.reserve(table->size());
    for (const auto& [key, value] : *table) {
      Node& member = node.children.emplace_back(to_node(value, origin));
      member.key = key.str();
      if (key.source().begin.line == member.place.line) member.key_column = key.source().begin.column;
    }
    std::ranges::stable_sort(node.children, [](const Node& a, const Node& b) {
      return std::pair(a.place.line, a.place.column) < std::pair(b.place.line, b.place.column);
    });
  } else if (const toml::array* array = source.as_array()) {
    node.type = Node::Type::list;
    node.children.reserve(array->size());
    for (const toml::node& item : *array) node.children.push_back(to_node(item, origin));
  } else if (const auto* text = source.as_string()) {
    node.type = Node::Type::text;
    node.text = text->get();
  } else if (const auto* flag = source.as_boolean()) {
    node.type = Node::Type::flag;
    node.number = flag->get() ? 1 : 0;
  } else if (source.is_number()) {
    node.type = Node::Type::number;
    node.floating = source.is_floating_point();
    node.number = source.is_integer() ? static_cast<double>(source.as_integer()->get())
                                      : source.as_floating_point()->get();
  } else {
    fail("{}: a scene has no use for a date or a time of day", node.place.text());
  }
  return node;
}

// The cause behind the parser's message, for the slips that people make most.
std::string_view toml_hint(std::string_view message) {
  const auto says = [&](std::string_view words) { return message.contains(words); };
  if (says("escape sequence") || says("unicode scalar")) {
    return "; write a path with forward slashes, or put one with backslashes in single quotes";
  }
  if (says("key-value pair") && says("saw ','")) return "; a decimal has a point, not a comma";
  if (says("utf-8")) return "; save the file as UTF-8";
  if (says("u00A0") || says("\u00A0")) return "; that is a no-break space";
  return "";
}

}  // namespace

Node parse_toml(std::string_view text, const std::shared_ptr<const Origin>& origin) {
  refuse_deep_keys(text, origin);
  try {
    return to_node(toml::parse(text), origin);
  } catch (const toml::parse_error& error) {
    fail("{}: {}{}", place_at(error.source(), origin).text(), error.description(),
         toml_hint(error.description()));
  }
}

}  // namespace assay
