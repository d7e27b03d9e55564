// A draw with its images resolved: what the CPU pipeline is asked to do.
#pragma once

#include <functional>
#include <vector>

#include "frame/draw.hpp"

namespace assay {

/// Pixels from (left, top) up to, and without, (right, bottom).
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

/// A triangle, or a piece that clipping left of it, at the centre of one pixel.
struct CoveringTriangle {
  std::size_t instance = 0;
  std::size_t triangle = 0;
  bool front_facing = true;
  std::array<std::array<float, 2>, 3> corners{};  // in pixels, snapped
  std::array<float, 3> weights{};                 // of the corners, in perspective
  float depth = 0;
};

/// A thread's program and textures, which only kernels can look into.
struct NativeShading;

struct PendingClear;

struct DrawJob {
  const Draw& draw;
  std::vector<std::vector<const Image*>> textures;  // the levels of each binding
  Image& target;
  Image* depth = nullptr;
  Rect scissor;  // inside the target; no other pixel is shaded or changed
  Profile profile = Profile::ideal;
  int threads = 0;
  /// Only a mesh can clear as it goes, and its depth only if it tests that before shading.
  PendingClear* target_clear = nullptr;
  PendingClear* depth_clear = nullptr;
  /// Otherwise nothing reads the depth image before it is cleared again.
  bool keeps_depth = true;

  // For debuggers.
  /// Each thread calls it before shading. It must come from a kernel of the same instruction set.
  std::function<void(NativeShading&)> replace_program;
  /// With a scissor of one pixel: a triangle covers it, and all earlier ones have been written.
  std::function<void(const CoveringTriangle&)> on_triangle;
};

}  // namespace assay
