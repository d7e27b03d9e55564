// A table for each group of keys. Nested keys are written with dots, as --set takes them.
#include <algorithm>

#include "base/text.hpp"
#include "scene/keys.hpp"
#include "scene/reference.hpp"

namespace assay {
namespace {

std::string as_toml(const Node& node) {
  switch (node.type) {
    case Node::Type::flag: return node.number != 0 ? "true" : "false";
    case Node::Type::number: return fmt::format("{}", static_cast<float>(node.number));
    case Node::Type::text: return "\"" + node.text + "\"";
    case Node::Type::table: return as_toml(node.children.front());  // a shorthand
    default: break;
  }
  std::string items;
  for (const Node& item : node.children) items += (items.empty() ? "" : ", ") + as_toml(item);
  return "[" + items + "]";
}

bool is_collection(const Parameter& key) {
  return key.kind == Parameter::Kind::list || key.kind == Parameter::Kind::map;
}

class Page {
 public:
  explicit Page(std::span<const Stage> stages) {
    const Parameter scene = scene_parameter(stages);
    types_.push_back(curve_parameter());
    text_ =
        "# Scene keys\n\n"
        "Every key of a [scene](scenes.md). `assay schema --markdown` writes this page from the keys' "
        "declarations.\n"
        "A number, vector or colour may be a [curve](#curve) unless it is marked *fixed*. One number fills a "
        "whole vector.\n"
        "In a key's name, `N` is a place in a list and `NAME` is yours to choose.\n";
    section("## The scene", "", scene.children);

    const std::vector<Parameter>& passes = scene.find("pass")->children.front().children;
    const auto own = static_cast<std::ptrdiff_t>(stages.front().parameters.size());
    std::vector<Parameter> common(passes.front().children.begin(), passes.front().children.end() - own);
    common.front().choices = scene.find("pass")->children.front().names();
    section("## Every pass", "", common);
    for (const Stage& stage : stages) {
      const std::string blend =
          stage.blend == "replace" ? "" : fmt::format(" Its blend defaults to `{}`.", stage.blend);
      const std::string size =
          stage.target_size ? fmt::format(", {}×{}", stage.target_size->width, stage.target_size->height)
                            : "";
      section(fmt::format("## `{}`", stage.name),
              fmt::format("{} Its target defaults to `{}`{}.{}", stage.help, name_of(stage.target_format),
                          size, blend),
              stage.parameters);
    }

    text_ += "\n## Shared types\n";
    // NOLINTNEXTLINE(modernize-loop-convert): a section may add types
    for (std::size_t t = 0; t < types_.size(); ++t) {
      const Parameter type = types_[t];
      section("### " + type.type_name,
              type.shorthand.empty()
                  ? ""
                  : fmt::format("A value alone stands for `{{ {} = ... }}`.", type.shorthand),
              type.children);
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void section(const std::string& heading, const std::string& introduction,
               const std::vector<Parameter>& keys) {
    text_ += fmt::format("\n{}\n\n{}{}| Key | Type | Default | Meaning |\n|---|---|---|---|\n", heading,
                         introduction, introduction.empty() ? "" : "\n\n");
    for (const Parameter& key : keys) row(key, key.name);
  }

  void row(const Parameter& key, const std::string& path) {
    std::string fallback = key.required ? "required" : "";
    if (key.fallback.type != Node::Type::absent) fallback = "`" + as_toml(key.fallback) + "`";
    std::string help = key.help;
    replace_all(help, "|", "\\|");
    text_ += fmt::format("| `{}` | {} | {} | {} |\n", path, type_of(key), fallback, help);

    const Parameter& table = is_collection(key) ? key.children.front() : key;
    if (table.kind != Parameter::Kind::table) return;
    std::string prefix = path + ".";
    if (is_collection(key)) prefix += key.kind == Parameter::Kind::list ? "N." : "NAME.";
    // Of a shared type, only the keys that this use adds or changes.
    const Parameter* shared = find_type(table.type_name);
    for (const Parameter& child : table.children) {
      const Parameter* usual = shared != nullptr ? shared->find(child.name) : nullptr;
      const bool same =
          usual != nullptr && (usual->required || as_toml(usual->fallback) == as_toml(child.fallback));
      if (!same) row(child, prefix + child.name);
    }
  }

  [[nodiscard]] const Parameter* find_type(const std::string& name) const {
    const auto found =
        std::ranges::find_if(types_, [&](const Parameter& type) { return type.type_name == name; });
    return found == types_.end() ? nullptr : &*found;
  }

  std::string type_of(const Parameter& key) {
    if (!key.type_name.empty()) {
      if (find_type(key.type_name) == nullptr) types_.push_back(key);
      return fmt::format("[{0}](#{0})", key.type_name);
    }
    std::string words;
    switch (key.kind) {
      case Parameter::Kind::flag: return "true or false";
      case Parameter::Kind::text: return "text";
      case Parameter::Kind::any: return "any";
      case Parameter::Kind::variant: return "[pass](#every-pass)";
      case Parameter::Kind::table:
        return key.shorthand.empty() ? "table" : fmt::format("table, or its `{}` alone", key.shorthand);
      case Parameter::Kind::list: return "list of " + type_of(key.children.front());
      case Parameter::Kind::map: return "table of " + type_of(key.children.front());
      case Parameter::Kind::choice:
        for (const std::string& choice : key.choices)
          words += fmt::format("{}`{}`", words.empty() ? "" : " ", choice);
        return words;
      case Parameter::Kind::color: words = "colour"; break;
      default:
        words = key.kind == Parameter::Kind::integer ? "integer" : "number";
        if (key.components > 1) words = fmt::format("{} {}s", key.components, words);
    }
    if (const std::string range = key.range(); !range.empty()) words += ", " + range;
    return key.animated ? words : words + ", *fixed*";
  }

  std::string text_;
  std::vector<Parameter> types_;
};

}  // namespace

std::string reference_page(std::span<const Stage> stages) { return Page(stages).text(); }

}  // namespace assay
