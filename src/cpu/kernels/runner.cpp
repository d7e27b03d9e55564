#include "cpu/kernels/native_parts.hpp"
#include "cpu/render_kernels.hpp"
#include "pipeline/renderer.hpp"

namespace assay {
namespace {

class NativeRunner final : public DrawRunner {
 public:
  void draw(const DrawJob& job) override {
    const std::vector<Texture<Native>> textures = make_native_textures(job);
    renderer_.draw(job, [&] {
      NativeShading shading{make_native_program(job.draw, textures.data()), textures.data()};
      if (job.replace_program) job.replace_program(shading);
      return std::move(shading.program);
    });
  }

  void finish_clear(Image& image, PendingClear& clear, int threads) override {
    assay::finish_clear<Native>(image, clear, threads);
  }

 private:
  Renderer<Native> renderer_;
};

}  // namespace

extern "C" const RenderKernels* ASSAY_KERNEL_ENTRY() {
  static constexpr RenderKernels kernels{
      []() -> std::unique_ptr<DrawRunner> { return std::make_unique<NativeRunner>(); }};
  return &kernels;
}

}  // namespace assay
