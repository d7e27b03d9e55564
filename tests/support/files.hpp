// Files and processes for tests. Link `test_support`.
#pragma once

#include <assay/error.hpp>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::test {

/// A new, empty folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Makes the folders on the way, and returns the file's whole path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::filesystem::path& file);

/// The folder of public test files; empty if there is none, and the test should skip.
std::filesystem::path test_data();

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// The path of the built program.
std::string assay_program();

/// Runs the built program. `prefix` is shell text put before it, such as "ulimit -v 1000000; LANG=C".
Outcome run_assay(const std::vector<std::string>& arguments, std::string_view prefix = "");

/// The message of the Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace assay::test
