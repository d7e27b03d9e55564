#include "base/file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/fail.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

namespace assay {

std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
  const auto refuse_past_limit = [&](std::uint64_t bytes) {
    if (bytes > max_bytes)
      fail("{}: the file is larger than the limit of {} bytes", path.string(), max_bytes);
  };
  std::error_code no_size;  // a pipe has none
  const std::uint64_t size = std::filesystem::file_size(path, no_size);
  if (!no_size) refuse_past_limit(size);

  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::size_t step = no_size ? 1 << 16 : size + 1; file; step = bytes.size()) {
    const std::size_t filled = bytes.size();
    bytes.resize(filled + step);
    file.read(bytes.data() + filled, static_cast<std::streamsize>(step));
    bytes.resize(filled + file.gcount());
    refuse_past_limit(bytes.size());
  }
  if (!file.eof()) fail("{}: cannot read: {}", path.string(), std::generic_category().message(errno));
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  try {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    replace_file(path, bytes);
  } catch (const std::system_error& error) {
    fail("{}: cannot write: {}", path.string(), error.code().message());
  }
}

std::string lowercase_extension(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

}  // namespace assay
