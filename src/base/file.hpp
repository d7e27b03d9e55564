// Whole files in and out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace assay {

/// All bytes of a file or a pipe. Throws, naming the path and the cause, if it cannot be read or holds
/// more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// Replaces the file whole or not at all, and makes its folders. A symbolic link is followed; a pipe or
/// a device such as /dev/stdout is written in place. Throws, naming the path and the cause.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// With its dot: ".png" for "Shot.PNG".
std::string lowercase_extension(const std::filesystem::path& path);

}  // namespace assay
