#include "cpu/kernels/native_parts.hpp"
#include "cpu/render_kernels.hpp"
#include "pipeline/renderer.hpp"

namespace assay {
namespace {

class NativeRunner final : public DrawRunner {
 public:
  void draw(std::span<const DrawJob> jobs) override {
    std::vector<std::vector<Texture<Native>>> textures;
    textures.reserve(jobs.size());
    for (const DrawJob& job : jobs) textures.push_back(make_native_textures(job));
    renderer_.draw(jobs, [&](std::size_t draw) {
      const DrawJob& job = jobs[draw];
      NativeShading shading{make_native_program(job.draw, textures[draw].data()), textures[draw].data()};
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
