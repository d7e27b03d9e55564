// Picks a command, parses its options, and turns what it throws into exit status 2.
#define CXXOPTS_NO_REGEX
#include <algorithm>
#include <cstdio>
#include <cxxopts.hpp>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "cli/command.hpp"
#include "judge/report/escape.hpp"
#include "scene/parameter.hpp"

namespace assay::cli {
namespace {

void print_overview(std::FILE* to, const std::vector<Command>& commands) {
  fmt::print(to, "Assay {}: a deterministic CPU reference renderer\n\nUsage: assay COMMAND [OPTION...]\n\n",
             ASSAY_VERSION);
  for (const Command& command : commands) fmt::print(to, "  {:<10}{}\n", command.name, command.summary);
  fmt::print(to,
             "\nExit status: 0 pass, 1 a difference or a finding, 2 could not run.\n"
             "`assay COMMAND --help` lists a command's options.\n\nExample:\n  {}\n",
             commands.front().examples.front());
}

std::vector<OptionGroup> groups_of(const Command& command) {
  std::vector<OptionGroup> groups = command.groups;
  groups.push_back(
      {"General",
       {{"json", "", "Print one JSON object instead of text"}, {"h,help", "", "Print this help"}}});
  return groups;
}

void print_command_help(const Command& command) {
  fmt::print("{}\n\nUsage: assay {} {}{}[OPTION...]\n", command.summary, command.name, command.operands,
             command.operands.empty() ? "" : " ");
  for (const OptionGroup& group : groups_of(command)) {
    fmt::print("\n{}:\n", group.title);
    for (const Option& option : group.options) {
      const std::size_t comma = option.name.find(',');
      const std::string names = comma == std::string::npos
                                    ? "--" + option.name
                                    : fmt::format("-{}, --{}", option.name[0], option.name.substr(comma + 1));
      fmt::print("  {:<24} {}\n", names + " " + option.value, option.help);
    }
  }
  fmt::print("\n{}:\n", command.examples.size() == 1 ? "Example" : "Examples");
  for (const std::string& example : command.examples) fmt::print("  {}\n", example);
}

Arguments parse_arguments(const Command& command, int argc, const char* const* argv) {
  cxxopts::Options parser(command.name);
  parser.allow_unrecognised_options();
  std::map<std::string, const Option*> declared;
  const std::vector<OptionGroup> groups = groups_of(command);
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) {
      declared["--" + option.name.substr(option.name.find(',') + 1)] = &option;
      parser.add_options()(option.name, "",
                           option.value.empty() ? cxxopts::value<bool>() : cxxopts::value<std::string>());
    }
  }
  const cxxopts::ParseResult parsed = parser.parse(argc, argv);
  Arguments arguments{parsed.unmatched()};
  for (const cxxopts::KeyValue& given : parsed.arguments()) {
    const Option& option = *declared.at("--" + given.key());
    if (option.check != nullptr) option.check(given.key(), given.value());
    if (!option.value.empty() || given.as<bool>()) arguments.options[given.key()].push_back(given.value());
  }
  for (const std::string& operand : arguments.operands) {
    if (operand.size() < 2 || operand[0] != '-' || std::filesystem::exists(operand)) continue;
    std::vector<std::string> names;
    names.reserve(declared.size());
    for (const auto& entry : declared) names.push_back(entry.first);
    const std::string name = operand.substr(0, operand.find('='));
    fail("{} has no option {}{}", command.name, name, suggestion(name, names));
  }
  return arguments;
}

void check_operand_count(const Command& command, std::size_t count) {
  const std::string& form = command.operands;
  const std::size_t words = form.empty() ? 0 : std::ranges::count(form, ' ') + 1;
  const std::size_t optional = std::ranges::count(form, '[');
  if (count < words - optional || (count > words && !form.contains("..."))) {
    fail("{} takes {}, but was given {} operand{}. For example:\n  {}", command.name,
         form.empty() ? "no operands" : form, count, count == 1 ? "" : "s", command.examples.front());
  }
}

const Command& find_command(const std::vector<Command>& commands, std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  fail("unknown command \"{}\"{}", name, suggestion(name, names));
}

Exit dispatch(int argc, const char* const* argv) {
  const std::vector<Command> commands = all_commands();
  if (argc < 2) {
    print_overview(stderr, commands);
    return Exit::error;
  }
  const std::string_view first = argv[1];
  if (first == "--version") {
    fmt::print("assay {}\n", ASSAY_VERSION);
  } else if (first == "--help" || first == "-h" || first == "help") {
    argc > 2 ? print_command_help(find_command(commands, argv[2])) : print_overview(stdout, commands);
  } else {
    const Command& command = find_command(commands, first);
    Arguments arguments = parse_arguments(command, argc - 1, argv + 1);
    arguments.program = argv[0];
    if (!arguments.has("help")) {
      check_operand_count(command, arguments.operands.size());
      return command.run(arguments);
    }
    print_command_help(command);
  }
  return Exit::pass;
}

Exit report_failure(const char* message, bool json) {
  std::fflush(stdout);
  std::fprintf(stderr, "assay: %s\n", printable(message).c_str());
  if (json) print_json({{"error", message}});
  return Exit::error;
}

Exit run_guarded(int argc, const char* const* argv) {
  const bool json = std::ranges::contains(argv, argv + argc, std::string_view("--json"));
  try {
    const Exit status = dispatch(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc&) {
    return report_failure("out of memory", json);
  } catch (const std::exception& error) {
    return report_failure(error.what(), json);
  }
}

}  // namespace

std::string json_text(const Json& object) {
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void print_json(const Json& object) { std::fputs(json_text(object).c_str(), stdout); }

}  // namespace assay::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only if reporting an error runs out of memory
int main(int argc, char** argv) { return static_cast<int>(assay::cli::run_guarded(argc, argv)); }
