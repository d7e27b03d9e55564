#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace assay::test {
namespace {

std::string shell_quoted(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

TempFolder::TempFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("assay-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::filesystem::path test_data() {
  const char* folder = std::getenv("ASSAY_TEST_DATA");
  return folder != nullptr ? folder : "";
}

std::string assay_program() {
  const char* program = std::getenv("ASSAY_PROGRAM");
  return program != nullptr ? program : std::filesystem::absolute("build/assay").string();
}

Outcome run_assay(const std::vector<std::string>& arguments, std::string_view prefix) {
  const TempFolder folder;
  const auto file = [&](const char* name) { return shell_quoted((folder / name).string()); };
  std::string line = "(" + std::string(prefix) + " ";
  line += shell_quoted(assay_program());
  for (const std::string& argument : arguments) line += " " + shell_quoted(argument);
  line += ") >" + file("out") + " 2>" + file("err") + "; echo $? >" + file("status");
  if (std::system(line.c_str()) != 0) throw Error("cannot run " + line);
  return {std::stoi(contents_of(folder / "status")), contents_of(folder / "out"),
          contents_of(folder / "err")};
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace assay::test
