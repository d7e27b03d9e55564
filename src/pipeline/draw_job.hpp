// A draw with its images resolved: what the CPU pipeline is asked to do.
#pragma once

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

struct DrawJob {
  const Draw& draw;
  std::vector<std::vector<const Image*>> textures;  // the levels of each binding
  Image& target;
  Image* depth = nullptr;
  Rect scissor;  // inside the target; no other pixel is shaded or changed
  Profile profile = Profile::ideal;
  int threads = 0;
};

}  // namespace assay
