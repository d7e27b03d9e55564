// The readers and writers behind image/file.hpp. Their errors do not name the file; the caller does.
#pragma once

#include <bit>

#include "image/file.hpp"

namespace assay {

static_assert(std::endian::native == std::endian::little, "files are read straight into words");

ImageFile decode_png(std::string_view bytes);
ImageFile decode_exr(std::string_view bytes, int threads);
Image decode_netpbm(std::string_view bytes);
Image decode_with_stb(std::string_view bytes);

EncodedImage encode_png(const Image& image, const WriteOptions& options);
std::string encode_exr(const Image& image, const WriteOptions& options);

/// A zlib stream, made for speed rather than size.
std::string zlib_compress(const std::uint8_t* bytes, std::size_t size);

}  // namespace assay
