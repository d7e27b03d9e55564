// The history of a pixel, or the arithmetic of a vertex, in the frame at a scene's own time.
#pragma once

#include <span>

#include "debug/trace_draw.hpp"
#include "scene/scene.hpp"

namespace assay::debug {

struct PixelTrace {
  ImageId image = 0;
  Pixel pixel;
  /// What the pixel was cleared to, or what a constant image holds. Empty if a draw simply replaced it.
  std::optional<StoredPixel> start;
  std::vector<FragmentTrace> fragments;
  /// Where the traced fragments left it.
  StoredPixel traced;
  /// Where the ordinary renderer did. Anything but the same bits is a bug in Assay.
  StoredPixel rendered;

  [[nodiscard]] bool matches_render() const { return traced.codes == rendered.codes; }
  /// The index of the last shaded fragment of that pass, or of any; best one with a hazard, then one written.
  [[nodiscard]] std::optional<std::size_t> most_telling(std::string_view pass = "") const;
};

struct TraceOptions {
  DebugOptions debug;
  /// Stop after this draw.
  std::optional<std::int64_t> last_draw;
  /// Whether fragments get their invocations.
  bool explained = true;
};

/// Costs one render in all. Throws if a pixel is outside the image.
std::vector<PixelTrace> trace_pixels(const Scene& scene, ImageId image, std::span<const Pixel> pixels,
                                     const TraceOptions& options);

/// The texel that counts most in a fetch, as it was when the fragment read it. One that is not finite counts
/// most.
PixelTrace follow_fetch(const Scene& scene, const FragmentTrace& fragment, const Fetch& fetch,
                        const DebugOptions& options);

struct VertexTrace {
  std::string pass;
  std::int64_t draw = 0;
  Vertex vertex;
  Invocation invocation;
};

/// In the last draw, of that pass or of any, that has the vertex. Throws if none has.
VertexTrace trace_vertex(const Scene& scene, std::string_view pass, Vertex vertex,
                         const TraceOptions& options);

/// Throws an Error that suggests a name.
const ScenePass& find_pass(const Scene& scene, std::string_view name);

}  // namespace assay::debug
