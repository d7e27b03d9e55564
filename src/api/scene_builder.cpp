#include <fmt/core.h>

#include <assay/scene_builder.hpp>

#include "base/float_environment.hpp"

namespace assay {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool escaped = c == '"' || c == '\\' || c == '\x7f' || static_cast<unsigned char>(c) < ' ';
    quoted += escaped ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_key(std::string_view key) {
  const std::string_view part = key.substr(0, key.find('.'));
  const bool bare = !part.empty() &&
                    part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
  const std::string text = bare ? std::string(part) : toml_string(part);
  return part == key ? text : text + "." + toml_key(key.substr(part.size() + 1));
}

}  // namespace

SceneValue::SceneValue(bool flag) : toml_(flag ? "true" : "false") {}
SceneValue::SceneValue(const char* text) : toml_(toml_string(text)) {}
SceneValue::SceneValue(const std::string& text) : toml_(toml_string(text)) {}

SceneValue::SceneValue(std::initializer_list<SceneValue> items) {
  for (const SceneValue& item : items) toml_ += (toml_.empty() ? "" : ", ") + item.toml_;
  toml_ = "[" + toml_ + "]";
}

std::string SceneValue::number_text(double number) {
  const DefaultFloatEnvironment environment;
  const std::string text = fmt::format("{}", number);
  return text == "-0" ? "-0.0" : text;
}

SceneBuilder& SceneBuilder::set(std::string_view key, const SceneValue& value) {
  values_[toml_key(key)] = value.toml();
  return *this;
}

SceneBuilder& SceneBuilder::add(std::string_view key) {
  SceneBuilder& table = tables_.emplace_back();
  table.list_ = toml_key(key);
  return table;
}

std::string SceneBuilder::toml_under(const std::string& prefix) const {
  std::string text;
  for (const auto& [key, value] : values_) text += fmt::format("{} = {}\n", key, value);
  for (const SceneBuilder& table : tables_) {
    text += fmt::format("\n[[{}{}]]\n{}", prefix, table.list_, table.toml_under(prefix + table.list_ + "."));
  }
  return text;
}

}  // namespace assay
