// Pixels on their way in and out of the library.
#pragma once

#include <array>
#include <assay/export.hpp>
#include <assay/format.hpp>
#include <cstddef>
#include <filesystem>
#include <vector>

namespace assay {

/// Vulkan, Direct3D and Metal read back the top row first; OpenGL the bottom row.
enum class RowOrder : std::uint8_t { top_first, bottom_first };
/// Swap chains often hold blue first.
enum class ChannelOrder : std::uint8_t { rgba, bgra };

/// The caller's own pixels, such as a mapped read-back buffer. They need no alignment, and are copied by
/// the call that takes the view.
struct FrameView {
  /// The first row in memory.
  const void* pixels = nullptr;
  int width = 0;
  int height = 0;
  Format format = Format::rgba8;
  /// Bytes from one row to the next. 0 means that rows have no padding.
  std::size_t row_pitch = 0;
  RowOrder rows = RowOrder::top_first;
  /// `bgra` is for rgba8, rgba8_srgb and rgb10a2.
  ChannelOrder channels = ChannelOrder::rgba;
};

/// Pixels in their target's own format, top row first, with no padding.
struct ASSAY_API Frame {
  int width = 0;
  int height = 0;
  Format format = Format::rgba8;
  std::vector<std::byte> bytes;

  [[nodiscard]] FrameView view() const { return {bytes.data(), width, height, format}; }
  /// Red, green, blue and alpha as a shader reads them, counted from the top left. Throws outside the frame.
  [[nodiscard]] std::array<float, 4> pixel(int x, int y) const;
};

/// Reads PNG, EXR and the other files that scenes can, at the file's own depth.
ASSAY_API Frame read_frame(const std::filesystem::path& path);
/// Writes .png or .exr, whole or not at all. Returns whether a PNG had to clamp.
ASSAY_API bool write_frame(const std::filesystem::path& path, const FrameView& frame);

}  // namespace assay
