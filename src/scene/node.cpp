#include "scene/node.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/fail.hpp"

namespace assay {

std::string Place::text() const {
  if (!origin) return "a default";
  return line == 0 ? origin->name : fmt::format("{}:{}:{}", origin->name, line, column);
}

const Node* Node::find(std::string_view member) const {
  if (type != Type::table) return nullptr;
  const auto found = std::ranges::find_if(children, [&](const Node& child) { return child.key == member; });
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view member) { return const_cast<Node*>(std::as_const(*this).find(member)); }

Place Node::key_place() const {
  return {place.origin, place.line, key_column != 0 ? key_column : place.column};
}

std::string_view name_of(Node::Type type) {
  constexpr std::array names = {"nothing", "true or false", "a number", "text", "a list", "a table"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace assay
