// A scene's frame as a list of calls, so that several renderers can go through it in step.
#pragma once

#include "scene/scene.hpp"

namespace assay {

struct Call {
  enum class Kind : std::uint8_t { clear, draws, swap };

  Kind kind = Kind::clear;
  ImageId image = 0;
  ImageId other = 0;  // of a swap
  Color color{};      // of a clear
  /// One pass's consecutive draws into `image`.
  std::vector<Draw> draws;

  [[nodiscard]] bool changes(ImageId id) const { return image == id || (kind == Kind::swap && other == id); }

  /// On a Backend or an EnvelopeRenderer.
  void replay(auto& renderer) const {
    if (kind == Kind::clear) renderer.clear(image, color);
    if (kind == Kind::swap) renderer.swap(image, other);
    if constexpr (std::derived_from<std::remove_reference_t<decltype(renderer)>, Backend>) {
      renderer.draw_all(draws, DepthAfter::kept);
    } else {
      for (const Draw& draw : draws) renderer.draw(draw);
    }
  }
};

/// Every step up to the scene's time, and the frame.
std::vector<Call> record_frame(const Scene& scene);

}  // namespace assay
