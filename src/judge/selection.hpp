// Which pixels and channels are judged, and which way up: what an engine's screenshots need.
#pragma once

#include <memory>
#include <optional>

#include "image/image.hpp"

namespace assay {

/// In pixels, from the top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Region&) const = default;
};

/// The mask, the region and every reported position go by the reference's rows.
struct Selection {
  bool ignore_alpha = false;
  /// The candidate's rows run from the bottom up.
  bool flip_y = false;
  /// Pixels are ignored where this is black or fully transparent.
  std::shared_ptr<const Image> mask;
  std::optional<Region> region;

  [[nodiscard]] int channels() const { return ignore_alpha ? 3 : 4; }
  [[nodiscard]] bool includes(int x, int y) const;
  /// The pixels judged in an image of this size. Throws if the mask or the region does not fit it, or if
  /// they leave nothing.
  [[nodiscard]] std::int64_t count_in(Size size) const;
};

Image flipped_vertically(const Image& image);

}  // namespace assay
