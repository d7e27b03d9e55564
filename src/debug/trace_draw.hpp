// What one draw does to one pixel, or to one vertex. The draw's images are left as they were.
#pragma once

#include "debug/invocation.hpp"
#include "debug/probing_backend.hpp"

namespace assay::debug {

struct StoredPixel {
  /// As a shader would read it.
  Color color{};
  /// Each channel's bits in the image's format.
  std::array<std::uint32_t, 4> codes{};

  static StoredPixel at(const Image& image, Pixel pixel);
};

enum class Fate : std::uint8_t { written, failed_depth_test, discarded };

struct DepthTest {
  float fragment = 0;
  float stored = 0;
};

struct FragmentTrace {
  std::string pass;
  /// Counts all of the scene's draws, from 1, earlier steps included.
  std::int64_t draw = 0;
  /// Empty for a draw that covers its target.
  std::optional<CoveringTriangle> triangle;
  std::array<std::uint32_t, 3> vertices{};
  std::optional<DepthTest> depth;
  Fate fate = Fate::failed_depth_test;
  /// The shader's colour, and how it met the target's.
  Color source{};
  Blend blend;
  StoredPixel before;
  StoredPixel after;
  /// Empty if the fragment failed the depth test before it was shaded.
  std::optional<Invocation> invocation;
};

/// In drawing order. Without `explained`, which takes most of the time, none has an invocation.
std::vector<FragmentTrace> trace_draw(ProbingBackend& backend, DrawJob job, Pixel pixel,
                                      bool explained = true);

/// Empty if the draw has no such vertex.
std::optional<Invocation> trace_draw(ProbingBackend& backend, DrawJob job, Vertex vertex);

}  // namespace assay::debug
