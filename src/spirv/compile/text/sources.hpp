// The files of one shader stage. glslang knows them by index, so that no path needs escaping.
#pragma once

#include <filesystem>

#include "spirv/compile/glsl.hpp"
#include "spirv/compile/text/tokens.hpp"

namespace assay::spirv::front {

struct GlslVersion {
  int number = 110;
  bool es = false;
};

class Sources {
 public:
  explicit Sources(std::vector<std::filesystem::path> include_folders)
      : include_folders_(std::move(include_folders)) {}

  /// Takes a file as it was saved, and gives its index. #version and #line are taken out of it.
  int add(const std::filesystem::path& path, std::string bytes);
  [[nodiscard]] const std::string& text(int file) const { return files_[file].text; }
  [[nodiscard]] std::string name(int file) const { return files_[file].path.generic_string(); }
  /// The first #version seen.
  [[nodiscard]] std::optional<GlslVersion> version() const { return version_; }

  /// A FindInclude. Generated text includes files by index.
  std::optional<SourceFile> include(const std::string& requested, const std::string& includer);

  /// Throws an Error that shows the line.
  [[noreturn]] void fail_at(SourceLine place, std::string_view message) const;

 private:
  struct File {
    std::filesystem::path path;
    std::string text;
    bool once = false;
    bool included = false;
  };

  [[nodiscard]] std::optional<int> find(const std::filesystem::path& requested, int includer);
  void edit_directive(std::string& line, File& file);

  std::vector<std::filesystem::path> include_folders_;
  std::vector<File> files_;
  std::optional<GlslVersion> version_;
  std::uint64_t included_bytes_ = 0;
};

}  // namespace assay::spirv::front
