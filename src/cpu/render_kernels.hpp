// The door from ordinary code to the pipeline, which is compiled once for each instruction set.
#pragma once

#include <memory>
#include <span>

#include "number/simd.hpp"
#include "pipeline/draw_job.hpp"

namespace assay {

/// Keeps its working memory from one draw to the next.
class DrawRunner {
 public:
  virtual ~DrawRunner() = default;
  /// Several jobs must all have meshes, the same images, blend and depth state, and no late depth test.
  virtual void draw(std::span<const DrawJob> jobs) = 0;
  virtual void finish_clear(Image& image, PendingClear& clear, int threads) = 0;
};

struct RenderKernels {
  std::unique_ptr<DrawRunner> (*make_runner)();
};

const RenderKernels* render_kernels(Simd simd);

}  // namespace assay
