// What a command is made of. To add one, write cli/NAME.cpp with `Command NAME_command()` and list it in
// registry/commands.cpp. A command throws Error when it cannot run; main prints that and exits 2.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::cli {

/// As for `cmp`.
enum class Exit : std::uint8_t { pass, finding, error };

struct Option {
  /// "size", or "o,output" with a short form.
  std::string name;
  /// What --help calls the value. Empty for a flag.
  std::string value;
  std::string help;
  /// If set, sees each value before the command starts, and throws if it will not do.
  void (*check)(std::string_view name, const std::string& value) = nullptr;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// A parsed command line. Options go by their long names; one that was not given, or that the command
/// does not have, is empty. Readers throw an Error that names the option.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> options;
  /// The program as the user typed it, for the commands that are suggested to them.
  std::string program = "assay";

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  /// Each value of a repeated option. The other readers take the last.
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// Finite, and within the bounds.
  [[nodiscard]] std::optional<double> number(std::string_view name, double low, double high) const;
  [[nodiscard]] std::optional<int> integer(std::string_view name, int low, int high) const;
  /// Whole numbers in the pattern of `form`, such as "X,Y", "WxH" or "I/N". Empty if not given.
  [[nodiscard]] std::vector<int> integers(std::string_view name, std::string_view form) const;
  /// The index of the value among `choices`.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                  const std::vector<std::string>& choices) const;
  /// Adds the option to a suggested command, as this run was given it.
  void repeat(const Option& option, std::vector<std::string>& words) const;

  [[nodiscard]] std::vector<std::filesystem::path> paths() const {
    return {operands.begin(), operands.end()};
  }
  [[nodiscard]] bool json() const { return has("json"); }
};

struct Command {
  std::string name;
  /// One line, for the list of commands.
  std::string summary;
  /// Such as "REFERENCE CANDIDATE" or "SCENE...". The count is enforced from it.
  std::string operands;
  /// Whole command lines, for --help.
  std::vector<std::string> examples;
  /// Every command also has --json and --help.
  std::vector<OptionGroup> groups;
  Exit (*run)(const Arguments& arguments) = nullptr;
};

std::vector<Command> all_commands();

/// Keys keep their order. Include <nlohmann/json.hpp> to build one.
using Json = nlohmann::ordered_json;
/// Indented, and with a last line feed. Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& object);
/// To standard output.
void print_json(const Json& object);

}  // namespace assay::cli
