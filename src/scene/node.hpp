// A scene file as a plain tree, each part with its place in the file. Value is the way to read one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scene/curve.hpp"

namespace assay {

/// Where some TOML came from: a file, or a command-line option.
struct Origin {
  std::string name;
  /// Relative paths start here.
  std::filesystem::path folder;
};

struct Place {
  std::shared_ptr<const Origin> origin;
  std::uint32_t line = 0;  // from 1; 0 in an option
  std::uint32_t column = 0;

  /// `file:line:column`
  [[nodiscard]] std::string text() const;
};

struct Node {
  enum class Type : std::uint8_t { absent, flag, number, text, list, table };

  Type type = Type::absent;
  bool floating = false;  // a number written as 2.0, not 2
  double number = 0;      // a flag is 0 or 1
  std::string text;
  /// A list's items, or a table's members in the order of the file.
  std::vector<Node> children;
  /// For a table's member.
  std::string key;
  Place place;
  /// Where the key starts, if it is on the value's line.
  std::uint32_t key_column = 0;
  /// One for each component, once check() has found this table to be a curve.
  std::vector<Curve> curves;

  [[nodiscard]] const Node* find(std::string_view member) const;
  Node* find(std::string_view member);
  [[nodiscard]] Place key_place() const;
};

/// Such as "a number", for messages.
std::string_view name_of(Node::Type type);

/// Throws an Error with `file:line:column`.
Node parse_toml(std::string_view text, const std::shared_ptr<const Origin>& origin);

}  // namespace assay
