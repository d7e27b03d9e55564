// The fixed-function state of a draw, with the meanings that Vulkan and Direct3D give it.
#pragma once

#include <cstdint>

#include "image/image.hpp"

namespace assay {

enum class Filter : std::uint8_t { nearest, linear };
enum class Wrap : std::uint8_t { clamp, repeat, mirror, border };

struct Sampler {
  Filter filter = Filter::linear;
  Filter mip_filter = Filter::linear;
  Wrap wrap = Wrap::clamp;
  Color border = {0, 0, 0, 0};  // transparent black, opaque black or opaque white: what every GPU has
  bool operator==(const Sampler&) const = default;
};

enum class BlendFactor : std::uint8_t {
  zero,
  one,
  source_color,
  one_minus_source_color,
  source_alpha,
  one_minus_source_alpha,
  target_color,
  one_minus_target_color,
  target_alpha,
  one_minus_target_alpha,
};

/// `min` and `max` ignore the factors.
enum class BlendOperation : std::uint8_t { add, subtract, reverse_subtract, min, max };

struct BlendEquation {
  BlendFactor source = BlendFactor::one;
  BlendFactor target = BlendFactor::zero;
  BlendOperation operation = BlendOperation::add;
  bool operator==(const BlendEquation&) const = default;
};

struct Blend {
  BlendEquation color;
  BlendEquation alpha;
  bool operator==(const Blend&) const = default;
  /// Blending is off: the target is not read.
  [[nodiscard]] bool replaces() const { return *this == Blend{}; }
};

/// In the order of a scene's `blend.mode`.
inline constexpr std::array<Blend, 5> named_blends = [] {
  using enum BlendFactor;
  constexpr BlendEquation over{one, one_minus_source_alpha};
  constexpr BlendEquation greater{one, one, BlendOperation::max};
  return std::array<Blend, 5>{{{},
                               {{source_alpha, one_minus_source_alpha}, over},
                               {over, over},
                               {{source_alpha, one}, {zero, one}},
                               {greater, greater}}};
}();

/// A front face runs counter-clockwise as seen in the image.
enum class Cull : std::uint8_t { none, back, front };

}  // namespace assay
