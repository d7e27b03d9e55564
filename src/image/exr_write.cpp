// EXR output. OpenEXR writes the container. Its ZIP blocks are packed here, on all cores and with
// libdeflate, which is several times faster than the zlib inside it.
#include <openexr.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "image/containers.hpp"
#include "image/file_form.hpp"

namespace assay {
namespace {

constexpr int exr_block_rows = 16;  // fixed by the ZIP method

struct ExrChannel {
  const char* name;
  int index;
};

/// In the file's order, which is alphabetical.
std::vector<ExrChannel> exr_channels(Format format) {
  const int count = info_of(format).channels;
  if (count == 1) return {{"Y", 0}};
  const std::array<ExrChannel, 4> all = {{{"A", 3}, {"B", 2}, {"G", 1}, {"R", 0}}};
  return {all.end() - count, all.end()};
}

Image values_as_rgba32f(const Image& image, int threads) {
  Image values(image.size(), Format::rgba32f);
  parallel_for(image.height(), threads, [&](int y, int) {
    for (int x = 0; x < image.width(); ++x) values.set_pixel(x, y, image.pixel(x, y));
  });
  return values;
}

/// The block's samples as 16-bit units: row by row, and in a row channel by channel.
std::vector<std::uint16_t> gather_exr_block(const Image& image, int first_row,
                                            const std::vector<ExrChannel>& channels) {
  const int rows = std::min(exr_block_rows, image.height() - first_row);
  const int width = image.width();
  const bool half = image.format() == Format::rgba16f;
  const std::size_t run = half ? width : 2 * width;
  std::vector<std::uint16_t> units(rows * channels.size() * run);
  std::uint16_t* to = units.data();
  for (int y = first_row; y < first_row + rows; ++y) {
    for (const ExrChannel& channel : channels) {
      if (half) {
        const std::uint32_t* from = image.row(y, channel.index / 2);
        const int shift = channel.index % 2 * 16;
        for (int x = 0; x < width; ++x) to[x] = static_cast<std::uint16_t>(from[x] >> shift);
      } else {
        std::memcpy(to, image.row(y, channel.index), 2 * run);
      }
      to += run;
    }
  }
  return units;
}

/// All low bytes and then all high bytes, each as its step from the one before, deflated.
/// A block that this does not shrink is stored as it is.
std::string zip_exr_block(const std::vector<std::uint16_t>& units) {
  const std::size_t count = units.size();
  std::vector<std::uint8_t> steps(2 * count);
  const std::uint16_t* from = units.data();
  std::uint8_t* low = steps.data();
  std::uint8_t* high = low + count;
  low[0] = static_cast<std::uint8_t>(from[0]);
  high[0] = static_cast<std::uint8_t>((from[0] >> 8) - from[count - 1] + 128);
  for (std::size_t i = 1; i < count; ++i) {
    low[i] = static_cast<std::uint8_t>(from[i] - from[i - 1] + 128);
    high[i] = static_cast<std::uint8_t>((from[i] >> 8) - (from[i - 1] >> 8) + 128);
  }
  std::string zipped = zlib_compress(steps.data(), steps.size());
  if (zipped.size() >= steps.size()) zipped.assign(reinterpret_cast<const char*>(from), steps.size());
  return zipped;
}

void check_exr(exr_result_t result) {
  if (result != EXR_ERR_SUCCESS) fail("cannot encode EXR: {}", exr_get_default_error_message(result));
}

/// From rgba16f or rgba32f.
std::string exr_of_floats(const Image& image, const std::vector<ExrChannel>& channels,
                          const WriteOptions& options) {
  std::vector<std::string> blocks((image.height() + exr_block_rows - 1) / exr_block_rows);
  parallel_for(static_cast<int>(blocks.size()), options.threads, [&](int block, int) {
    blocks[block] = zip_exr_block(gather_exr_block(image, block * exr_block_rows, channels));
  });

  std::string file;
  exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
  setup.user_data = &file;
  setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
  setup.write_fn = [](exr_const_context_t, void* user, const void* bytes, std::uint64_t size,
                      std::uint64_t offset, exr_stream_error_func_ptr_t) {
    std::string& to = *static_cast<std::string*>(user);
    to.resize(std::max<std::size_t>(to.size(), offset + size));
    std::copy_n(static_cast<const char*>(bytes), size, to.data() + offset);
    return static_cast<std::int64_t>(size);
  };
  exr_context_t context = nullptr;
  check_exr(exr_start_write(&context, "EXR", EXR_WRITE_FILE_DIRECTLY, &setup));
  std::unique_ptr<exr_context_t, exr_result_t (*)(exr_context_t*)> finisher(&context, exr_finish);
  int part = 0;
  check_exr(exr_add_part(context, nullptr, EXR_STORAGE_SCANLINE, &part));
  check_exr(
      exr_initialize_required_attr_simple(context, part, image.width(), image.height(), EXR_COMPRESSION_ZIP));
  const exr_pixel_type_t type = image.format() == Format::rgba16f ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
  for (const ExrChannel& channel : channels) {
    check_exr(exr_add_channel(context, part, channel.name, type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
  }
  for (const auto& [key, text] : options.metadata)
    check_exr(exr_attr_set_string(context, part, key.c_str(), text.c_str()));
  check_exr(exr_write_header(context));
  int y = 0;
  for (const std::string& block : blocks) {
    check_exr(exr_write_scanline_chunk(context, part, y, block.data(), block.size()));
    y += exr_block_rows;
  }
  check_exr(exr_finish(finisher.release()));
  return file;
}

}  // namespace

std::string encode_exr(const Image& image, const WriteOptions& options) {
  const std::vector<ExrChannel> channels = exr_channels(image.format());
  if (is_float(image.format())) return exr_of_floats(*FileForm(image, options.threads), channels, options);
  return exr_of_floats(values_as_rgba32f(image, options.threads), channels, options);
}

}  // namespace assay
