// What the CPU renderer and the GPU drivers have in common. Tools that watch a frame being drawn,
// such as validate and trace, wrap one backend in another.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "frame/draw.hpp"

namespace assay {

struct ImageInfo {
  std::string name;
  Size size;
  Format format = Format::rgba8;
  /// A depth buffer: r32f, and never a texture or a colour target.
  bool depth = false;
  /// Set for a file or a generated pattern, which no draw writes.
  std::shared_ptr<const Image> content;
};

/// What becomes of the depth images that some draws used. A spent one is undefined until it is cleared.
enum class DepthAfter : std::uint8_t { kept, spent };

/// Calls take effect in order. All may throw Error.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Replaces all images. A target's pixels are undefined until it is cleared or written.
  virtual void create(std::span<const ImageInfo> images) = 0;
  /// A depth image takes color[0].
  virtual void clear(ImageId image, const Color& color) = 0;
  virtual void draw(const Draw& draw) = 0;
  /// The same as drawing each in turn, which a backend may have a faster way to do.
  virtual void draw_all(std::span<const Draw> draws, DepthAfter /*after*/) {
    for (const Draw& each : draws) draw(each);
  }
  /// Exchanges the pixels of two targets of the same size and format.
  virtual void swap(ImageId a, ImageId b) = 0;
  /// Replaces an image's pixels with ones of the same size and format.
  virtual void write(ImageId image, const Image& pixels) = 0;
  /// Top row first. The reference holds until the next call that changes that image.
  virtual const Image& read(ImageId image) = 0;
  /// Returns when all earlier calls are done.
  virtual void finish() = 0;
};

}  // namespace assay
