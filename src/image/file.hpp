// Image files. Samples are kept as stored: gamma and ICC chunks are ignored.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace assay {

/// PNG text chunks, or EXR string attributes.
using Metadata = std::map<std::string, std::string>;

struct ImageFile {
  /// At the file's own depth: rgba8, rgba16, rgba16f or rgba32f. Grey fills red, green and blue.
  Image image;
  Metadata metadata;
};

/// Reads PNG, EXR, PPM, PGM, BMP, TGA, JPEG, GIF or Radiance HDR, known by content and not by name.
/// Throws, naming the path, if the file is missing, damaged, cut short or past limits::image_side.
ImageFile read_image_file(const std::filesystem::path& path, int threads = 0);
inline Image read_image(const std::filesystem::path& path) { return read_image_file(path).image; }
/// The same for bytes in memory.
ImageFile decode_image(std::string_view bytes, int threads = 0);
/// Whether the extension is one that such files have.
bool has_image_extension(const std::filesystem::path& path);

enum class Container : std::uint8_t { png, exr };

/// From the extension. Throws unless it is .png or .exr; a device or a pipe, such as /dev/stdout, takes PNG.
Container container_of(const std::filesystem::path& path);
/// ".exr" for a float format and ".png" for the others: the file that loses nothing.
constexpr std::string_view lossless_extension(Format format) { return is_float(format) ? ".exr" : ".png"; }

struct WriteOptions {
  Metadata metadata;
  int threads = 0;  // 0 means every core. The bytes do not depend on it
};

struct EncodedImage {
  std::string bytes;
  /// A float image went into a PNG, and had NaN or values outside 0 to 1.
  bool clamped = false;
};

/// PNG holds codes as stored, in 8 bits, or 16 for rgb10a2 and rgba16; floats are rounded to 8 bits.
/// EXR holds the values that a shader reads, exactly. In both, a format with one channel is grey.
EncodedImage encode_image(const Image& image, Container container, const WriteOptions& options = {});

/// Replaces the file whole or not at all, and makes its folders. Returns whether a PNG clamped.
bool write_image(const std::filesystem::path& path, const Image& image, const WriteOptions& options = {});

}  // namespace assay
