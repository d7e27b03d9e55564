#include "spirv/compile/text/sources.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/fail.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace assay::spirv::front {

int Sources::add(const std::filesystem::path& path, std::string bytes) {
  const std::string shown = path.generic_string();
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    fail("{} is UTF-16; save it as UTF-8", shown);
  if (bytes.starts_with("DXBC")) {
    fail("{} is Direct3D bytecode; give the HLSL source, or SPIR-V from `dxc -spirv`", shown);
  }
  if (bytes.contains('\0')) fail("{} is neither UTF-8 text nor SPIR-V", shown);
  replace_all(bytes, byte_order_mark, "");
  replace_all(bytes, "\xE2\x80\x8B", "");  // zero-width space
  replace_all(bytes, "\xC2\xA0", " ");     // no-break space
  replace_all(bytes, "\r\n", "\n");
  replace_all(bytes, "\r", "\n");

  File file{path};
  std::istringstream lines(bytes);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t first = line.find_first_not_of(" \t");
    if (first != line.npos && line[first] == '#') edit_directive(line, file);
    file.text += line + '\n';
  }
  files_.push_back(std::move(file));
  return static_cast<int>(files_.size()) - 1;
}

void Sources::edit_directive(std::string& line, File& file) {
  const Tokens words = tokenize(std::string_view(line).substr(line.find('#') + 1));
  const std::string& directive = token_at(words, 0).text;
  const std::string& argument = token_at(words, 1).text;
  if (directive == "version" && !version_) {
    const int number = leading_integer(argument);
    version_ = {number, number == 100 || token_at(words, 2).text == "es"};
  }
  const bool once = directive == "pragma" && argument == "once";
  file.once = file.once || once;
  if (once || directive == "version" || directive == "line") line.clear();
  if (directive == "include") std::ranges::replace(line, '\\', '/');
  // Most extensions that old shaders ask for are part of GLSL 4.50, and unknown to glslang there.
  if (directive == "extension") replace_all(line, "require", "enable");
}

std::optional<int> Sources::find(const std::filesystem::path& requested, int includer) {
  std::vector<std::filesystem::path> folders{files_[includer].path.parent_path()};
  folders.insert(folders.end(), include_folders_.begin(), include_folders_.end());
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    const std::filesystem::path path = (folder / requested).lexically_normal();
    if (!std::filesystem::is_regular_file(path, error)) continue;
    const auto known = std::ranges::find_if(
        files_, [&](const File& file) { return std::filesystem::equivalent(file.path, path, error); });
    if (known != files_.end()) return static_cast<int>(known - files_.begin());
    return add(path, read_file(path, limits::shader_bytes));
  }
  return std::nullopt;
}

std::optional<SourceFile> Sources::include(const std::string& requested, const std::string& includer) {
  const int from = leading_integer(includer);
  const std::optional<int> index =
      from == SourceLine::generated ? leading_integer(requested) : find(requested, from);
  if (!index) return std::nullopt;
  File& file = files_[*index];
  const bool repeated = std::exchange(file.included, true);
  SourceFile source{std::to_string(*index), file.once && repeated ? "\n" : file.text + '\n'};
  included_bytes_ += source.text.size();
  if (included_bytes_ > limits::shader_bytes)
    fail("a shader and its includes may be {} bytes at most", limits::shader_bytes);
  if (version_) replace_all(source.text, "__VERSION__", std::to_string(version_->number));
  return source;
}

void Sources::fail_at(SourceLine place, std::string_view message) const {
  if (place.file < 0 || place.file >= std::ssize(files_) || place.line < 1) fail("{}: {}", name(0), message);
  std::istringstream lines(text(place.file));
  std::string line;
  for (int n = 0; n < place.line; ++n) std::getline(lines, line);
  line.erase(0, line.find_first_not_of(" \t"));
  constexpr std::size_t longest_shown = 200;
  const bool shown = !line.empty() && line.size() <= longest_shown;
  fail("{}:{}: {}{}", name(place.file), place.line, message, shown ? "\n    " + line : "");
}

}  // namespace assay::spirv::front
