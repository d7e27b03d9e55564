#include "scene/document.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "scene/keys.hpp"

namespace assay {
namespace {

// An item's `name`; for a pass without one, its stage, numbered where that is taken.
std::vector<std::string> item_names(const Node& list) {
  std::set<std::string> taken;
  for (const Node& item : list.children) {
    if (const Node* name = item.find("name")) taken.insert(name->text);
  }
  std::map<std::string, int> uses;
  std::vector<std::string> names;
  for (const Node& item : list.children) {
    const Node* stage = item.find("stage");
    if (const Node* name = item.find("name")) {
      names.push_back(name->text);
    } else if (stage == nullptr) {
      names.push_back(std::to_string(names.size()));
    } else {
      std::string numbered;
      do {
        const int use = ++uses[stage->text];
        numbered = use == 1 ? stage->text : fmt::format("{}#{}", stage->text, use);
      } while (taken.contains(numbered));
      names.push_back(numbered);
    }
  }
  return names;
}

void move_to(Node& node, const Place& place) {
  node.place = place;
  for (Node& child : node.children) move_to(child, place);
}

Node& list_item(Node& list, std::string_view name, const Place& place) {
  const std::vector<std::string> names = item_names(list);
  std::size_t index = std::ranges::find(names, name) - names.begin();
  if (index == names.size() && std::from_chars(name.begin(), name.end(), index).ptr != name.end())
    index = names.size();
  if (index >= names.size())
    fail("{}: {} has no item \"{}\"{}", place.text(), list.key, name, suggestion(name, names));
  return list.children[index];
}

// Shells eat quotes and brackets, so `1,2,3` is a list and a bare word is text.
Node setting_value(std::string_view text, const Parameter* declared, const Place& place) {
  const bool wants_text = declared != nullptr && declared->kind == Parameter::Kind::text;
  for (const std::string& toml : {fmt::format("v = {}", text), fmt::format("v = [{}]", text)}) {
    try {
      Node value = std::move(parse_toml(toml, place.origin).children.front());
      if (!wants_text || value.type == Node::Type::text) return value;
    } catch (const Error&) {
      continue;
    }
  }
  return {.type = Node::Type::text, .text = std::string(text)};
}

// Goes down one key, and makes it if the scene leaves it out. `declared` is null inside free-form values.
Node& descend(Node& node, const Parameter*& declared, std::string_view key, const Place& place) {
  const Parameter* parent = declared != nullptr ? &declared->for_node(node) : nullptr;
  const auto is = [&](Parameter::Kind kind) { return parent != nullptr && parent->kind == kind; };
  declared = is(Parameter::Kind::table) ? parent->find(key) : nullptr;
  if (is(Parameter::Kind::list) || is(Parameter::Kind::map)) declared = parent->children.data();

  if (node.type == Node::Type::absent)
    node.type = is(Parameter::Kind::list) ? Node::Type::list : Node::Type::table;
  if (parent != nullptr) expand_shorthand(node, *parent);
  if (node.type == Node::Type::list) return list_item(node, key, place);
  if (node.type != Node::Type::table)
    fail("{}: {} is {}, which has no \"{}\"", place.text(), node.key, name_of(node.type), key);
  if (Node* member = node.find(key)) return *member;
  Node& member = node.children.emplace_back(declared != nullptr ? declared->fallback : Node{});
  member.key = key;
  move_to(member, place);
  return member;
}

void apply_setting(Node& tree, const Parameter& declaration, std::string_view setting) {
  const Place place{
      std::make_shared<Origin>(Origin{fmt::format("--set {}", setting), tree.place.origin->folder})};
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) fail("{}: expected KEY=VALUE, such as camera.fov=60", place.text());

  Node* node = &tree;
  const Parameter* declared = &declaration;
  for (std::size_t start = 0; start <= equals;) {
    const std::size_t end = std::min(setting.find('.', start), equals);
    node = &descend(*node, declared, setting.substr(start, end - start), place);
    start = end + 1;
  }
  Node value = setting_value(setting.substr(equals + 1), declared, place);
  value.key = node->key;
  move_to(value, place);
  *node = std::move(value);
}

}  // namespace

SceneDocument::SceneDocument(std::string_view text, const std::filesystem::path& path,
                             std::span<const Stage> stages, std::span<const std::string> settings)
    : declaration(scene_parameter(stages)),
      tree(parse_toml(text, std::make_shared<Origin>(Origin{path.string(), path.parent_path()}))) {
  for (const std::string& setting : settings) apply_setting(tree, declaration, setting);
  check(tree, declaration);

  const Node* passes = tree.find("pass");
  if (passes == nullptr) return;
  pass_names = item_names(*passes);
  std::set<std::string_view> seen;
  for (std::size_t p = 0; p < pass_names.size(); ++p) {
    if (!seen.insert(pass_names[p]).second) {
      fail("{}: an earlier pass is also named \"{}\"", passes->children[p].find("name")->place.text(),
           pass_names[p]);
    }
  }
}

}  // namespace assay
