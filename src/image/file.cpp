#include "image/file.hpp"

#include <libdeflate.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "image/containers.hpp"

namespace assay {

ImageFile decode_image(std::string_view bytes, int threads) {
  if (bytes.empty()) fail("the file is empty");
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("v/1\x01")) return decode_exr(bytes, threads);
  for (const char* magic : {"P2", "P3", "P5", "P6"}) {
    if (bytes.starts_with(magic)) return {decode_netpbm(bytes)};
  }
  if (bytes.starts_with("version https://git-lfs")) fail("this is a Git LFS pointer: run `git lfs pull`");
  return {decode_with_stb(bytes)};
}

ImageFile read_image_file(const std::filesystem::path& path, int threads) {
  const std::string bytes = read_file(path, limits::frame_bytes);
  try {
    return decode_image(bytes, threads);
  } catch (const std::bad_alloc&) {
    fail("{}: not enough memory for an image of this size", path.string());
  } catch (const std::exception& error) {
    fail("{}: {}", path.string(), error.what());
  }
}

bool has_image_extension(const std::filesystem::path& path) {
  constexpr std::array known = {".png", ".exr", ".ppm", ".pgm",  ".pnm", ".bmp",
                                ".tga", ".jpg", ".gif", ".jpeg", ".hdr"};
  return std::ranges::contains(known, lowercase_extension(path));
}

Container container_of(const std::filesystem::path& path) {
  const std::string extension = lowercase_extension(path);
  if (extension == ".exr") return Container::exr;
  std::error_code ignored;
  if (extension == ".png" || path == "/dev/stdout" || std::filesystem::is_other(path, ignored)) {
    return Container::png;
  }
  fail("{}: an image is written as .png or .exr", path.string());
}

EncodedImage encode_image(const Image& image, Container container, const WriteOptions& options) {
  return container == Container::png ? encode_png(image, options) : EncodedImage{encode_exr(image, options)};
}

bool write_image(const std::filesystem::path& path, const Image& image, const WriteOptions& options) {
  const EncodedImage encoded = encode_image(image, container_of(path), options);
  write_file(path, encoded.bytes);
  return encoded.clamped;
}

std::string zlib_compress(const std::uint8_t* bytes, std::size_t size) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
  const auto stream = std::make_unique_for_overwrite<char[]>(bound);
  return {stream.get(), libdeflate_zlib_compress(compressor.get(), bytes, size, stream.get(), bound)};
}

}  // namespace assay
