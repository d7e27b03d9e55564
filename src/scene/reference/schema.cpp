#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/keys.hpp"
#include "scene/reference.hpp"

namespace assay {
namespace {

using Schema = nlohmann::ordered_json;

Schema schema_of(const Parameter& key);

Schema as_json(const Node& node) {
  switch (node.type) {
    case Node::Type::flag: return node.number != 0;
    case Node::Type::number:
      return node.number == std::floor(node.number) && std::abs(node.number) < 1e9
                 ? Schema(static_cast<int>(node.number))
                 : Schema(node.number);
    case Node::Type::text: return node.text;
    case Node::Type::table: return as_json(node.children.front());  // a shorthand
    default: break;
  }
  Schema items = Schema::array();
  for (const Node& item : node.children) items.push_back(as_json(item));
  return items;
}

Schema any_of(const std::vector<Schema>& forms) {
  return forms.size() == 1 ? forms.front() : Schema{{"anyOf", forms}};
}

Schema numeric_schema(const Parameter& key) {
  Schema number = {{"type", key.kind == Parameter::Kind::integer ? "integer" : "number"}};
  if (std::isfinite(key.low)) number[key.low_excluded ? "exclusiveMinimum" : "minimum"] = key.low;
  if (std::isfinite(key.high)) number["maximum"] = key.high;
  std::vector<Schema> forms = {number};
  if (key.animated) forms.push_back({{"$ref", "#/definitions/curve"}});
  if (key.components == 1) return any_of(forms);

  const bool color = key.kind == Parameter::Kind::color;
  forms.push_back({{"type", "array"},
                   {"items", any_of(forms)},
                   {"minItems", color ? 3 : key.components},
                   {"maxItems", key.components}});
  if (color) forms.erase(forms.begin());
  return any_of(forms);
}

Schema table_schema(const Parameter& table) {
  Schema schema = {{"type", "object"}, {"additionalProperties", false}};
  for (const Parameter& key : table.children) {
    schema["properties"][key.name] = schema_of(key);
    if (key.required) schema["required"].push_back(key.name);
  }
  return table.shorthand.empty() ? schema : any_of({schema_of(*table.find(table.shorthand)), schema});
}

Schema shape_schema(const Parameter& key) {
  std::vector<Schema> tables;
  switch (key.kind) {
    case Parameter::Kind::flag: return {{"type", "boolean"}};
    case Parameter::Kind::text: return {{"type", "string"}};
    case Parameter::Kind::choice: return {{"type", "string"}, {"enum", key.choices}};
    case Parameter::Kind::any: return Schema::object();
    case Parameter::Kind::table: return table_schema(key);
    case Parameter::Kind::list: return {{"type", "array"}, {"items", schema_of(key.children.front())}};
    case Parameter::Kind::map:
      return {{"type", "object"}, {"additionalProperties", schema_of(key.children.front())}};
    case Parameter::Kind::variant:
      for (const Parameter& table : key.children) tables.push_back(schema_of(table));
      return {{"oneOf", tables}};
    default: return numeric_schema(key);
  }
}

Schema schema_of(const Parameter& key) {
  Schema schema = shape_schema(key);
  if (!key.help.empty()) schema["description"] = key.help;
  if (key.fallback.type != Node::Type::absent) schema["default"] = as_json(key.fallback);
  return schema;
}

}  // namespace

std::string json_schema(std::span<const Stage> stages) {
  Schema schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}};
  schema.update(schema_of(scene_parameter(stages)));
  schema["definitions"]["curve"] = schema_of(curve_parameter());
  return schema.dump(1) + "\n";
}

}  // namespace assay
